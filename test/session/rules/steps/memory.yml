phone: { type: text, pii: true }
