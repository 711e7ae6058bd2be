schema:
  public:
    wants_to_resume: { type: bool }
    interrupted_task_name: { type: text }
