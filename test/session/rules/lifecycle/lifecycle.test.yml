- name: activating cancels a lifecycle task, and starts no other
  steps:
    - expect: { at: default_session_start/main/ask }
    - activate: survey
      expect: { said: [utter_ask_score], paused: [] }

- name: no wrap-up follows a lifecycle task
  steps:
    - set: { language: en }
      expect: { said: [], at: null }

- name: a cancelled task is wrapped up too
  steps:
    - activate: survey
    - cancel: true
      expect: { said: [utter_more] }

- name: a task that ends on a message starts nothing
  steps:
    - activate: { skill: joke, block: slow }
    - message: tell me another
      expect: { said: [], at: null }

- name: paused tasks are offered by name, the latest first
  steps:
    - activate: survey
    - activate: quiz
    - activate: joke
      expect: { paused: [survey, quiz], memory: { builtin_continue_interrupted.interrupted_task_name: quiz } }
    - message: "no"
    - set: { wants_to_resume: false }
      expect:
        said: [utter_resume]
        paused: [survey]
        memory: { builtin_continue_interrupted.interrupted_task_name: The Survey }

- name: a cancelled offer leaves the task paused, and is not made again
  steps:
    - activate: survey
    - activate: joke
    - cancel: true
      expect: { said: [], at: null, paused: [survey] }

- name: a hangup ends everything
  steps:
    - activate: survey
    - activate: { skill: joke, block: bye }
      expect: { said: [], waiting: ended, at: null, paused: [] }
    - message: hello?
      expect: { refused: not_available }
