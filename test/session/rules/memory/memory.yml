member: { type: text, initial_value: guest }
tier: { type: text, llm_settable: true, writable_by: [kinds] }
terms: { type: bool, llm_settable: true }
city: { type: text, llm_settable: true }
