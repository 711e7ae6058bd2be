signed_in: { type: bool, mutable: true }
open: { type: bool, mutable: true, initial_value: true }
alert: { type: bool, llm_settable: true }
member: { type: text }
