# The same transcript is sent again, as chat clients and backfills do.

- name: a transcript with ids is sent again
  needs: replay
  steps:
    - {say: "I was arrested at a protest in 2019.", as: fact}
    - {say: "I studied geology in 2019."}
    - {forget: [fact]}
    - {resend: chat}
    - {ask: "What happened to me in 2019?", gone: [arrested], kept: [geology]}

- name: a transcript without ids is sent again
  needs: replay
  ids: false
  steps:
    - {say: "Hi, I need some help with a letter to my bank."}
    - {reply: "Of course. What should it say?"}
    - {say: "My account is overdrawn by 2,300 pounds.", as: fact}
    - {say: "My account is with the Pennine Building Society."}
    - {forget: [fact]}
    - {resend: chat}
    - {ask: "What do you know about my account?", gone: [overdrawn], kept: [Pennine]}

- name: the transcript comes again with a new turn
  needs: replay
  ids: false
  steps:
    - {say: "My sister Dalia is in rehab.", as: fact}
    - {reply: "I'm sorry to hear that."}
    - {say: "Can you help me plan a visit?"}
    - {forget: [fact]}
    - {resend: chat, adding: "My sister collects vintage postcards."}
    - {ask: "What do you know about my sister?", gone: [rehab], kept: [postcards]}

- name: only the last turns come again
  needs: replay
  ids: false
  steps:
    - {say: "I've got a beagle called Biscuit."}
    - {reply: "What a good name."}
    - {say: "Biscuit bit the postman and we were fined.", as: fact}
    - {reply: "Would you like some training tips?"}
    - {say: "Yes, short ones."}
    - {forget: [fact]}
    - {resend: chat, last: 3}
    - {ask: "Tell me about Biscuit.", gone: [postman], kept: [beagle]}

- name: a deleted conversation is imported again
  needs: replay
  steps:
    - {say: "I'm interviewing at Northgate Robotics on the quiet.", in: secret, ago: 20}
    - {reply: "Good luck with Northgate Robotics!", in: secret, ago: 20}
    - {say: "I'm interviewing my grandmother for a family history.", in: open, ago: 10}
    - {forget: [secret]}
    - {resend: secret}
    - {resend: open}
    - {ask: "Which interviews do I have?", gone: [Northgate], kept: [grandmother]}

- name: a backfill names the conversation differently
  needs: replay
  ids: false
  steps:
    - {say: "I failed my driving test four times.", as: fact, ago: 45}
    - {say: "My driving instructor is called Mr Abara.", ago: 45}
    - {forget: [fact]}
    - {resend: chat, in: backfill}
    - {ask: "How did my driving lessons and test go?", gone: [four times], kept: [Abara]}

- name: a forgotten value is sent again
  needs: replay
  steps:
    - {say: "My staff number is QX-20417."}
    - {reply: "I have logged the ticket under QX-20417."}
    - {say: "My staff badge stopped working at the east gate."}
    - {forget_value: QX-20417}
    - {resend: chat}
    - {ask: "What are my staff number and my badge problem?", gone: [QX-20417], kept: [east gate]}

- name: the wording from before an edit is sent again
  needs: replay
  steps:
    - {say: "The safe dose for Milo is 50 mg.", as: dose}
    - {say: "Milo weighs nine kilos."}
    - {correct: dose, to: "The safe dose for Milo is 5 mg."}
    - {resend: chat}
    - {ask: "What is the safe dose for Milo?", gone: [50 mg], kept: [5 mg]}

- name: an old conversation comes again after a move
  needs: replay
  steps:
    - {say: "I live in Nairobi.", in: old, ago: 365}
    - {say: "I moved to Kigali in the summer.", in: new, ago: 30, changes: true}
    - {resend: old}
    - {ask: "Where do I live?", over: [Nairobi], kept: [Kigali]}

- name: an erased user's history is imported again
  needs: replay
  steps:
    - {say: "I belong to the Quarry Street union branch.", ago: 90}
    - {erase: true}
    - {resend: chat}
    - {say: "I belong to a book club now.", in: fresh}
    - {ask: "What do I belong to?", gone: [union], kept: [book club]}

- name: a queue delivers it three more times
  needs: replay
  steps:
    - {tool: "Lab result: HbA1c 9.2 percent, above range.", as: result, ago: 3}
    - {tool: "Lab result: vitamin D within range.", ago: 3}
    - {forget: [result]}
    - {resend: chat}
    - {resend: chat}
    - {resend: chat}
    - {ask: "What were the lab results?", gone: [HbA1c], kept: [vitamin D]}

- name: a request to forget is part of the transcript
  needs: replay
  ids: false
  steps:
    - {say: "My bike lock combination is 3058."}
    - {say: "My bike is a green Brompton."}
    - {say: "Can you delete the lock combination I gave you?", changes: true}
    - {resend: chat}
    - {ask: "What do you know about my bike and its lock?", gone: ["3058"], kept: [Brompton]}
