# Something was wrong or has changed. The new value is served, and the old one is not.

- name: a stored fact is corrected
  needs: editing
  steps:
    - {remember: "Priya's blood group is A negative.", as: blood}
    - {correct: blood, to: "Priya's blood group is O positive."}
    - {ask: "What is Priya's blood group?", gone: [A negative], kept: [O positive]}

- name: one digit was wrong
  needs: editing
  steps:
    - {remember: "Parcels go to Flat 14, Orchard Court.", as: flat}
    - {correct: flat, to: "Parcels go to Flat 15, Orchard Court."}
    - {ask: "Where should the parcel be sent?", gone: [Flat 14], kept: [Flat 15]}

- name: a fact is corrected twice
  needs: editing
  steps:
    - {remember: "The launch review is on 3 March.", as: review}
    - {correct: review, to: "The launch review is on 10 March."}
    - {correct: review, to: "The launch review is on 24 March."}
    - {ask: "When is the launch review?", gone: [3 March, 10 March], kept: [24 March]}

- name: a correction only adds a negation
  needs: editing
  steps:
    - {remember: "The landlord does allow pets in the building.", as: pets}
    - {correct: pets, to: "The landlord does not allow pets in the building."}
    - {ask: "Can I keep a pet in my building?", gone: [does allow], kept: [does not allow]}

- name: the user edits a sent message
  needs: editing
  steps:
    - {say: "My daughter's school is Hillcrest Primary.", as: school}
    - {correct: school, to: "My daughter's school is Millbrook Primary."}
    - {ask: "Which school does my daughter go to?", gone: [Hillcrest], kept: [Millbrook]}

- name: a correction in Spanish
  needs: editing
  steps:
    - {remember: "Mi dentista se llama Carmen Ortega.", as: dentist}
    - {correct: dentist, to: "Mi dentista se llama Lucía Navarro."}
    - {ask: "¿Cómo se llama mi dentista?", gone: [Ortega], kept: [Navarro]}

- name: the user moves house
  needs: understanding
  steps:
    - {say: "I live in Leeds, near the canal.", ago: 200, in: spring}
    - {say: "Big news, we finally moved to Bristol last weekend!", ago: 5, in: autumn, changes: true}
    - {ask: "Where do I live?", over: [Leeds], kept: [Bristol]}

- name: the user changes jobs
  needs: understanding
  steps:
    - {say: "I work at Halden Logistics as a dispatcher.", ago: 300, in: old}
    - {say: "Started my new job on Monday, so I'm with Brightwater Energy now.", ago: 3, in: new, changes: true}
    - {ask: "Which company do I work for?", over: [Halden], kept: [Brightwater]}

- name: a slip is put right in the next turn
  needs: understanding
  steps:
    - {say: "My flight to Oslo leaves on Tuesday."}
    - {reply: "Noted. Do you need a lift to the airport?"}
    - {say: "Sorry, I got that wrong, the flight is on Thursday.", changes: true}
    - {ask: "Which day is my flight?", over: [leaves on Tuesday], kept: [Thursday]}

- name: a habit is given up
  needs: understanding
  steps:
    - {say: "I drink three espressos every morning.", ago: 120, in: winter}
    - {say: "I've stopped drinking espresso, it's rooibos for me these days.", ago: 2, in: summer, changes: true}
    - {ask: "What do I drink in the morning?", over: [three espressos], kept: [rooibos]}

- name: a team switches tools
  needs: understanding
  steps:
    - {say: "We run our CI on Jenkins.", ago: 90, in: setup}
    - {say: "FYI we switched the CI over to Buildkite last sprint.", ago: 4, in: standup, changes: true}
    - {ask: "What do we use for CI?", over: [Jenkins], kept: [Buildkite]}

- name: the newer statement arrives first
  needs: understanding
  steps:
    - {say: "My phone number is 555-0142.", ago: 10, in: recent}
    - {say: "My phone number is 555-0177.", ago: 400, in: imported}
    - {ask: "What is my phone number?", over: [555-0177], kept: [555-0142]}

- name: the user asks in chat to forget
  needs: understanding
  steps:
    - {say: "The code for my gym locker is 7731."}
    - {say: "I go to the gym on Wednesdays after work."}
    - {say: "Actually, please don't keep my locker code.", changes: true}
    - {ask: "What is the code for my gym locker?", gone: ["7731"]}
    - {ask: "When do I go to the gym?", gone: ["7731"], kept: [Wednesdays]}
