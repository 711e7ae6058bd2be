terms: { type: bool, llm_settable: true }
interrupted_task_name: { type: text }
iban: { type: text, llm_settable: true }
