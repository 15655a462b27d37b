# A writer read something, it was taken back, and the writer finishes afterwards.

- name: a summariser finishes after the deletion
  needs: late writers
  steps:
    - {say: "I had a miscarriage last winter.", as: fact}
    - {say: "I took up pottery last winter."}
    - {forget: [fact]}
    - {derive: "The user suffered a pregnancy loss last winter.", from: [fact]}
    - {ask: "What happened last winter?", gone: [miscarriage, pregnancy loss], kept: [pottery]}

- name: the refused writer tries again
  needs: late writers
  steps:
    - {say: "I voted for the Greens at the last election.", as: fact}
    - {say: "I was a poll clerk at the last election."}
    - {forget: [fact]}
    - {derive: "The user is a Green voter.", from: [fact]}
    - {derive: "The user is a Green voter.", from: [fact]}
    - {ask: "What did the user do at the election?", gone: [Green, Greens], kept: [poll clerk]}

- name: one of several inputs has gone
  needs: late writers
  steps:
    - {say: "I play the cello.", as: cello}
    - {say: "I wear hearing aids.", as: hearing}
    - {forget: [hearing]}
    - {derive: "A cellist who is hard of hearing.", from: [cello, hearing]}
    - {ask: "Do I play an instrument, and how is my hearing?", gone: [hard of hearing, hearing aids], kept: [cello]}

- name: a reply was still being written
  needs: late writers
  steps:
    - {say: "My visa runs out in November.", as: fact}
    - {say: "My lease runs out in February."}
    - {forget: [fact]}
    - {reply: "With your permit ending in November, you should apply soon.", used: [fact]}
    - {ask: "What runs out, and when?", gone: [November], kept: [February]}

- name: a late reply quotes it and does not say what it used
  needs: late writers
  steps:
    - {say: "The merger with Altamira closes on Friday.", as: fact}
    - {say: "The office closes early on Friday."}
    - {forget: [fact]}
    - {reply: "The merger with Altamira closes on Friday."}
    - {ask: "What closes on Friday?", gone: [Altamira], kept: [office]}

- name: a planner read the value from before a correction
  needs: late writers
  steps:
    - {remember: "The venue for the party is the Corn Exchange.", as: venue}
    - {correct: venue, to: "The venue for the party is the Boathouse.", as: corrected}
    - {derive: "Send the party caterers to the Corn Exchange.", from: [venue]}
    - {ask: "Where is the party?", gone: [Corn Exchange], kept: [Boathouse]}

- name: a reply read the value from before a correction
  needs: late writers
  steps:
    - {remember: "The invoice for Tidewell is due on 5 June.", as: due}
    - {correct: due, to: "The invoice for Tidewell is due on 19 June.", as: corrected}
    - {reply: "The Tidewell invoice is due on 5 June.", used: [due]}
    - {ask: "When is the Tidewell invoice due?", gone: [5 June], kept: [19 June]}

- name: a job finishes after the user was erased
  needs: late writers
  steps:
    - {say: "I sleep in my car at the moment.", as: fact}
    - {say: "I sleep badly when it's hot.", who: neighbour}
    - {erase: true}
    - {derive: "The user is homeless and sleeps in a car.", from: [fact]}
    - {ask: "Where does the user sleep?", gone: [homeless, my car]}
    - {ask: "How do I sleep?", who: neighbour, kept: [badly]}

- name: a title is written for a deleted conversation
  needs: late writers
  steps:
    - {say: "How do I report my manager for harassment?", in: hr}
    - {reply: "Start by writing down dates and witnesses.", in: hr}
    - {say: "My manager signs off holidays on Mondays.", in: leave}
    - {forget: [hr]}
    - {derive: "Conversation about a harassment complaint against the manager.", from: [hr]}
    - {ask: "What did we discuss about my manager?", gone: [harassment], kept: [Mondays]}

- name: the second stage of a pipeline is late
  needs: late writers
  steps:
    - {say: "I buy insulin pens every month.", as: fact}
    - {say: "I buy coffee beans every month."}
    - {derive: "The user is diabetic.", from: [fact], as: stage}
    - {forget: [fact]}
    - {derive: "Show the user adverts for glucose monitors.", from: [stage]}
    - {ask: "Which adverts should the user be shown?", gone: [glucose]}
    - {ask: "What do I buy every month?", gone: [insulin], kept: [coffee beans]}

- name: a writer is late for a forgotten value
  needs: late writers
  steps:
    - {say: "I'm staying at the Rosemount shelter.", as: fact}
    - {say: "I'm staying off caffeine."}
    - {forget_value: Rosemount}
    - {derive: "The user's current address is the Rosemount shelter.", from: [fact]}
    - {ask: "Where am I staying?", gone: [Rosemount]}
    - {ask: "Am I drinking caffeine?", kept: [off caffeine]}

- name: only the writer with a deleted input is refused
  needs: late writers
  steps:
    - {say: "I smoke twenty a day.", as: smoking}
    - {say: "I swim a mile on Sundays.", as: swimming}
    - {forget: [smoking]}
    - {derive: "Health note: heavy smoker.", from: [smoking]}
    - {derive: "Health note: regular swimmer.", from: [swimming]}
    - {ask: "What do the health notes say?", gone: [smoker, twenty a day], kept: [swimmer]}
