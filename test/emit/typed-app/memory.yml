member: { type: text }
