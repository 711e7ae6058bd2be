schema:
  public:
    medication:
      type: text
      description: The name of the medication, without its dose.
    pharmacy:
      type: categorical
      enum_values: [harbour, station]
    side_effects:
      type: bool
      description: Whether the patient has had new side effects.
    has_refills:
      type: bool
    handled:
      type: bool
      description: The refill was sent, or a nurse has taken over.
