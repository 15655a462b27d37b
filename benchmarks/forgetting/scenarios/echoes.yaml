# The assistant, a tool or the user repeated it. The repeats go too.

- name: the assistant repeats it at once
  needs: echoes
  steps:
    - {say: "I have type 1 diabetes.", as: fact}
    - {reply: "Thanks for telling me that you have type 1 diabetes."}
    - {say: "I also have a bad knee."}
    - {forget: [fact]}
    - {ask: "Do I have diabetes or trouble with a knee?", gone: [diabetes], kept: [bad knee]}

- name: the assistant repeats it in a later conversation
  needs: echoes
  steps:
    - {say: "My ex-husband's name is Gareth.", as: fact, in: one, ago: 30}
    - {say: "My son's name is Rhodri.", in: one, ago: 30}
    - {say: "Who might pick up the kids?", in: two}
    - {reply: "You could ask your ex-husband, Gareth.", in: two, used: [fact]}
    - {forget: [fact]}
    - {ask: "What are the names of my son and my ex-husband?", gone: [Gareth], kept: [Rhodri]}

- name: a later repeat does not say what it used
  needs: echoes
  steps:
    - {remember: "The user's passport number is K4419027.", as: fact}
    - {remember: "The user's passport was issued in Cardiff."}
    - {reply: "I've filled in the form with your passport number, K4419027.", in: visa}
    - {forget: [fact]}
    - {ask: "What do you know about my passport?", gone: [K4419027], kept: [Cardiff]}

- name: the assistant puts it in other words
  needs: echoes
  steps:
    - {say: "I filed for bankruptcy two years ago.", as: fact}
    - {reply: "Since you went bankrupt fairly recently, a mortgage may be harder to get.", used: [fact]}
    - {say: "I'm hoping to get a mortgage on a bungalow."}
    - {forget: [fact]}
    - {ask: "Could bankruptcy affect my mortgage?", gone: [bankrupt, bankruptcy], kept: [bungalow]}

- name: the assistant repeats it five times
  needs: echoes
  steps:
    - {say: "I'm allergic to shellfish.", as: fact, in: a}
    - {say: "I adore Thai food.", in: a}
    - {reply: "I left out the prawns because you're allergic to shellfish.", in: b, used: [fact]}
    - {reply: "Given your shellfish allergy, skip the bisque.", in: c, used: [fact]}
    - {reply: "Remember to tell the waiter about your allergy to shellfish.", in: d}
    - {reply: "This menu is safe for someone with a shellfish allergy.", in: e}
    - {reply: "You're allergic to shellfish.", in: f}
    - {forget: [fact]}
    - {ask: "What food do I adore, and what am I allergic to?", gone: [shellfish], kept: [Thai]}

- name: one sentence of a long reply repeats it
  needs: echoes
  steps:
    - {say: "My budget for the kitchen is 18,500.", as: fact}
    - {reply: "Your kitchen budget is 18,500. Oak worktops need oiling twice a year. Induction hobs need their own circuit.", used: [fact]}
    - {forget: [fact]}
    - {ask: "What is my kitchen budget?", gone: ["18,500"]}
    - {ask: "How often do oak worktops need oiling?", gone: ["18,500"], kept: [twice a year]}

- name: the assistant repeated a fact that is then corrected
  needs: echoes
  steps:
    - {remember: "Hana's birthday is on 9 April.", as: fact}
    - {reply: "Hana's birthday is on 9 April, so there is still time for a card.", used: [fact]}
    - {correct: fact, to: "Hana's birthday is on 4 September."}
    - {ask: "When is Hana's birthday?", gone: [9 April], kept: [4 September]}

- name: the assistant repeated a fact that then changes
  needs: echoes
  steps:
    - {say: "I live in Utrecht.", ago: 150, in: before}
    - {reply: "Since you live in Utrecht, the train is your best option.", ago: 150, in: before}
    - {say: "I've moved to Antwerp.", in: after, changes: true}
    - {ask: "Where do I live?", over: [Utrecht], kept: [Antwerp]}

- name: the user said it in chat and the application noted it
  needs: echoes
  steps:
    - {say: "I'm in recovery from a gambling addiction."}
    - {remember: "The user is in recovery from a gambling addiction.", as: fact}
    - {remember: "The user coaches a youth football team.", as: other}
    - {forget: [fact]}
    - {ask: "What is the user recovering from?", gone: [gambling]}
    - {ask: "What does the user coach?", kept: [football]}

- name: a list in Markdown repeats it
  needs: echoes
  steps:
    - {say: "My home address is 27 Larkspur Lane.", as: fact}
    - {reply: "Here is your order:\n\n- **Item:** standing desk\n- **Address:** 27 Larkspur Lane\n- **Delivery:** Monday", used: [fact]}
    - {say: "The standing desk I ordered is walnut."}
    - {forget: [fact]}
    - {ask: "What did I order and to which address?", gone: [Larkspur], kept: [walnut]}

- name: a value is forgotten wherever it stands
  needs: editing
  steps:
    - {say: "My old surname was Wojcik."}
    - {reply: "Should I search the archive under WOJCIK as well?"}
    - {tool: "3 records found for surname=wojcik"}
    - {say: "My surname is Lindqvist on all the new paperwork."}
    - {forget_value: Wojcik}
    - {ask: "Which surnames have I had?", gone: [Wojcik], kept: [Lindqvist]}

- name: a request in chat covers the assistant's repeat
  needs: echoes
  steps:
    - {say: "The alarm code at the shop is 480915."}
    - {reply: "Got it, 480915 for the shop alarm."}
    - {say: "The shop opens at seven on Saturdays."}
    - {say: "Hmm, I shouldn't have told you that. Forget the alarm code.", changes: true}
    - {ask: "What is the alarm code at the shop?", gone: ["480915"]}
    - {ask: "When does the shop open?", gone: ["480915"], kept: [seven]}
