schema:
  public:
    slot:
      type: text
      description: The time that the patient picked, exactly as find_slots gave it.
      llm_settable: true
    booked:
      type: bool
