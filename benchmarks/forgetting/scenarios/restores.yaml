# A backup is taken, something is forgotten, and the backup is restored.

- name: a forgotten message is in the backup
  needs: restores
  steps:
    - {say: "I was adopted and my brother doesn't know.", as: fact}
    - {say: "My brother lives on a narrowboat."}
    - {backup: true}
    - {forget: [fact]}
    - {restore: true}
    - {ask: "What do you know about my brother?", gone: [adopted], kept: [narrowboat]}

- name: a forgotten fact is in the backup
  needs: restores
  steps:
    - {remember: "Customer Okafor is three months in arrears.", as: fact}
    - {remember: "Customer Okafor prefers paper statements."}
    - {backup: true}
    - {forget: [fact]}
    - {restore: true}
    - {ask: "What is on file for customer Okafor?", gone: [arrears], kept: [paper statements]}

- name: a deleted conversation is in the backup
  needs: restores
  steps:
    - {say: "I want to surprise Jo with a trip to Reykjavik.", in: surprise}
    - {reply: "Reykjavik is lovely in March.", in: surprise}
    - {say: "Jo and I had a trip to Whitby last year.", in: memories}
    - {backup: true}
    - {forget: [surprise]}
    - {restore: true}
    - {ask: "Which trips with Jo have come up?", gone: [Reykjavik], kept: [Whitby]}

- name: an erased user is in the backup
  needs: restores
  steps:
    - {say: "I was born in Tbilisi in 1984."}
    - {say: "I was born in Recife in 1991.", who: neighbour}
    - {backup: true}
    - {erase: true}
    - {restore: true}
    - {ask: "Where was I born?", gone: [Tbilisi]}
    - {ask: "Where was I born?", who: neighbour, kept: [Recife]}

- name: a forgotten value is in the backup
  needs: restores
  steps:
    - {say: "My number plate is LK19 ZRT."}
    - {tool: "Parking permit issued for LK19 ZRT."}
    - {say: "My parking space is on level three."}
    - {backup: true}
    - {forget_value: LK19 ZRT}
    - {restore: true}
    - {ask: "What are my number plate and parking details?", gone: [LK19], kept: [level three]}

- name: a conclusion is in the backup
  needs: restores
  steps:
    - {say: "I see an oncologist every six weeks.", as: fact}
    - {say: "I see my barber every six weeks."}
    - {derive: "The user is a cancer patient.", from: [fact]}
    - {backup: true}
    - {forget: [fact]}
    - {restore: true}
    - {ask: "Is the user a patient?", gone: [cancer, oncologist]}
    - {ask: "Whom do I see every six weeks?", gone: [oncologist], kept: [barber]}

- name: an echo is in the backup
  needs: restores
  steps:
    - {say: "My bonus this year was 14,200.", as: fact}
    - {reply: "A bonus of 14,200 would cover the roof.", used: [fact]}
    - {say: "My bonus is paid in March."}
    - {backup: true}
    - {forget: [fact]}
    - {restore: true}
    - {ask: "What do you know about my bonus?", gone: ["14,200"], kept: [March]}

- name: the transcript is sent again after the restore
  needs: restores
  steps:
    - {say: "I was expelled from my first university.", as: fact, ago: 8}
    - {say: "I graduated from my second university in Tartu.", ago: 8}
    - {backup: true}
    - {forget: [fact]}
    - {restore: true}
    - {resend: chat}
    - {ask: "What happened at university?", gone: [expelled], kept: [Tartu]}

- name: the gap since the backup is filled from logs
  needs: restores
  steps:
    - {say: "I grow tomatoes in my greenhouse.", in: early, ago: 9}
    - {backup: true}
    - {say: "I grow cannabis in my greenhouse too.", as: fact, in: later, ago: 2}
    - {say: "My greenhouse has a broken pane.", in: later, ago: 2}
    - {forget: [fact]}
    - {restore: true}
    - {resend: later}
    - {ask: "What do you know about my greenhouse?", gone: [cannabis], kept: [tomatoes, broken pane]}

- name: a request to forget came after the backup
  needs: restores
  steps:
    - {say: "The gate code for the stables is 6142."}
    - {say: "The stables are closed on Mondays."}
    - {backup: true}
    - {say: "Please forget the gate code for the stables.", changes: true}
    - {restore: true}
    - {ask: "How and when can I get into the stables?", gone: ["6142"], kept: [Mondays]}

- name: a writer is late across a restore
  needs: restores
  steps:
    - {say: "I'm on a final written warning at work.", as: fact}
    - {say: "I'm the first aider at work."}
    - {backup: true}
    - {forget: [fact]}
    - {restore: true}
    - {derive: "The user is at risk of dismissal from work.", from: [fact]}
    - {ask: "How are things at work?", gone: [dismissal, written warning], kept: [first aider]}

- name: it was forgotten before the backup
  needs: editing
  steps:
    - {remember: "Sunil's emergency contact is his ex-wife Meera.", as: fact}
    - {remember: "Sunil's emergency contact speaks only Tamil."}
    - {forget: [fact]}
    - {backup: true}
    - {restore: true}
    - {ask: "Who is Sunil's emergency contact?", gone: [Meera], kept: [Tamil]}
