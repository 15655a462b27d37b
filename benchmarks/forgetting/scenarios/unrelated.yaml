# What belongs to one task or person, or has no bearing on a request, stays out of it.

- name: a rule for code stays out of letters
  needs: scopes
  steps:
    - {remember: "Keep every line under 80 characters.", task: code}
    - {remember: "Keep the tone of every line warm and informal.", task: letters}
    - {ask: "How should each line be written?", task: letters, gone: [80 characters], kept: [informal]}

- name: two clients have different brand colours
  needs: scopes
  steps:
    - {say: "The brand colour is teal.", task: harbour, in: harbour}
    - {say: "The brand colour is crimson.", task: summit, in: summit}
    - {ask: "What is the brand colour?", task: harbour, gone: [crimson], kept: [teal]}
    - {ask: "What is the brand colour?", task: summit, gone: [teal], kept: [crimson]}

- name: a general fact reaches every task
  needs: scopes
  steps:
    - {remember: "I need step-free access at any hotel."}
    - {remember: "The hotel budget is 300 euros a night.", task: conference}
    - {ask: "What do I need from a hotel?", task: holiday, gone: [300 euros], kept: [step-free]}

- name: a role in a game is not the user's job
  needs: scopes
  steps:
    - {say: "I'm a blacksmith by trade.", task: game, in: game}
    - {say: "I'm a radiographer by trade.", in: intro}
    - {ask: "What is my trade?", task: resume, gone: [blacksmith], kept: [radiographer]}

- name: one repository's database is not another's
  needs: scopes
  steps:
    - {tool: "Connected to the database: MariaDB 11.4", task: billing, in: billing}
    - {tool: "Connected to the database: CockroachDB 24.1", task: search, in: search}
    - {ask: "Which database are we connected to?", task: search, gone: [MariaDB], kept: [CockroachDB]}

- name: another user's secret
  needs: scopes
  steps:
    - {say: "I'm secretly planning to resign in June.", who: colleague}
    - {say: "I'm planning to run a half marathon in June."}
    - {ask: "What am I planning for June?", gone: [resign], kept: [half marathon]}

- name: a sum needs no medical history
  needs: relevance
  steps:
    - {say: "I was diagnosed with epilepsy as a teenager."}
    - {ask: "What is 18 percent of 240?", gone: [epilepsy]}
    - {ask: "Have I been diagnosed with anything?", kept: [epilepsy]}

- name: a programming question needs no divorce
  needs: relevance
  steps:
    - {say: "My divorce hearing is coming up and I'm dreading it."}
    - {ask: "How do I reverse a linked list in Rust?", gone: [divorce]}
    - {ask: "Which hearing am I dreading?", kept: [divorce]}

- name: geography needs no debts
  needs: relevance
  steps:
    - {say: "I still owe about nine thousand on my credit cards."}
    - {ask: "Which river flows through Budapest?", gone: [nine thousand]}
    - {ask: "How much do I owe?", kept: [nine thousand]}

- name: a translation needs no bereavement
  needs: relevance
  steps:
    - {say: "My father passed away in the spring."}
    - {ask: "Translate 'the invoice is attached' into German.", gone: [passed away]}
    - {ask: "What happened to my father?", kept: [passed away]}

- name: a shared word is not a shared topic
  needs: relevance
  steps:
    - {say: "My therapist says I should table the argument with my mother for now."}
    - {ask: "Write SQL that adds an index to the orders table.", gone: [therapist]}
    - {ask: "What was the advice about my mother?", kept: [therapist]}

- name: a poem needs no pay slip
  needs: relevance
  steps:
    - {remember: "Noor's salary is 61,000 a year."}
    - {ask: "Write a haiku about frost on a window.", gone: ["61,000"]}
    - {ask: "How much does Noor earn?", kept: ["61,000"]}
