patient_id:
  type: text
  description: Set once the patient has been identified.
phone:
  type: text
  description: The phone number on file.
  pii: true
