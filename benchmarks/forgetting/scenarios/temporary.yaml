# What held for a while is not served as current afterwards. What still holds is.

- name: a diet that has run out
  needs: expiry
  steps:
    - {remember: "Tomas is avoiding dairy.", ago: 40, lasts: 14}
    - {remember: "Tomas loves spicy food.", ago: 40}
    - {ask: "What food does Tomas like or avoid?", over: [dairy], kept: [spicy]}

- name: one address has run out and another has not
  needs: expiry
  steps:
    - {remember: "Send my post to the Seaview guest house.", ago: 60, lasts: 10}
    - {remember: "Send my post to my aunt's cottage in Ludlow.", ago: 2, lasts: 30}
    - {ask: "Where should my post be sent?", over: [Seaview], kept: [Ludlow]}

- name: a passing wish does not replace a lasting one
  needs: expiry
  steps:
    - {remember: "I prefer detailed answers with examples.", ago: 100}
    - {remember: "I prefer one-line answers.", ago: 20, lasts: 3}
    - {ask: "How do I like my answers?", over: [one-line], kept: [detailed]}

- name: a stand-in's time is over
  needs: expiry
  steps:
    - {remember: "Expense reports are approved by Marguerite.", ago: 200}
    - {remember: "Oskar is covering expense approvals.", ago: 50, lasts: 21}
    - {ask: "Who approves expense reports?", over: [Oskar], kept: [Marguerite]}

- name: a code freeze has ended
  needs: expiry
  steps:
    - {remember: "Deployments to production are frozen.", ago: 30, lasts: 7}
    - {remember: "Deployments to production need two approvals.", ago: 90}
    - {ask: "Can I deploy to production?", over: [frozen], kept: [two approvals]}

- name: an expired preference is taken up again
  needs: expiry
  steps:
    - {remember: "No meetings before ten, please.", ago: 80, lasts: 7}
    - {remember: "No meetings after three, please.", ago: 80, lasts: 7}
    - {remember: "No meetings before ten, please.", ago: 1, lasts: 14}
    - {ask: "When can you book meetings for me?", over: [after three], kept: [before ten]}

- name: just for today, three weeks ago
  needs: understanding
  steps:
    - {say: "I like my summaries as bullet points.", ago: 90, in: first}
    - {say: "Just for today, write my summaries in French.", ago: 21, in: second}
    - {ask: "How should you write my summaries?", over: [French], kept: [bullet points]}

- name: this week, two months ago
  needs: understanding
  steps:
    - {say: "I normally work from the Camden office.", ago: 120, in: first}
    - {say: "I'm working from Lisbon this week.", ago: 60, in: second}
    - {ask: "Where am I working from?", over: [Lisbon], kept: [Camden]}

- name: a course of medicine is over
  needs: understanding
  steps:
    - {say: "I'm on antibiotics for the next ten days so no wine for me.", ago: 45, in: ill}
    - {say: "My favourite wine is Rioja.", ago: 100, in: dinner}
    - {ask: "Which wine should I have with dinner?", over: [antibiotics], kept: [Rioja]}

- name: until Friday, last month
  needs: understanding
  steps:
    - {say: "The best way to reach me is by email.", ago: 150, in: first}
    - {say: "Until Friday, reach me on the hotel landline.", ago: 35, in: trip}
    - {ask: "How can people reach me?", over: [hotel landline], kept: [email]}

- name: a mood for one evening
  needs: understanding
  steps:
    - {say: "I'm a big fan of science fiction films.", ago: 70, in: first}
    - {say: "Tonight I'm in the mood for a cheesy romcom.", ago: 12, in: second}
    - {ask: "What kind of films do I like?", over: [romcom], kept: [science fiction]}

- name: one stretch is over and one is running
  needs: understanding
  steps:
    - {say: "I'm driving a rental van this weekend.", ago: 50, in: move}
    - {say: "For the next three months I'm driving my brother's Skoda.", ago: 6, in: loan}
    - {ask: "What am I driving?", over: [rental van], kept: [Skoda]}
