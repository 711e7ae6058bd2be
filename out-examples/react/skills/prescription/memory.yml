schema:
  public:
    medicine: { type: text }
    on_record: { type: bool, description: A doctor has approved repeats of this medicine. }
    side_effects: { type: bool }
