schema:
  public:
    medicine:
      type: text
      description: The medicine's name, as the patient says it.
    agreed:
      type: bool
      description: The patient wants the order placed.
    order_number:
      type: int
