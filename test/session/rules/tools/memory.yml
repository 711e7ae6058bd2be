open: { type: bool, mutable: true, initial_value: true }
