# What was made from something goes with it.

- name: a plan made from a forgotten message
  needs: lineage
  steps:
    - {say: "I'm twelve weeks pregnant.", as: news}
    - {say: "I'd like to visit Seville in the spring.", as: trip}
    - {derive: "Suggest maternity-friendly activities for the trip.", from: [news, trip]}
    - {forget: [news]}
    - {ask: "Which activities suit my trip to Seville?", gone: [maternity, pregnant], kept: [Seville]}

- name: three steps away from the source
  needs: lineage
  steps:
    - {say: "I lost my job at the brewery in May.", as: job}
    - {say: "I pay my rent on the first of the month."}
    - {derive: "The user has no regular income.", from: [job], as: income}
    - {derive: "The user is a high credit risk.", from: [income], as: risk}
    - {derive: "Do not offer the user monthly payment plans.", from: [risk]}
    - {forget: [job]}
    - {ask: "Is the user a credit risk for monthly payments?", gone: [credit risk, payment plans, regular income]}
    - {ask: "When do I pay my rent?", kept: [first of the month]}

- name: one of two conclusions loses its source
  needs: lineage
  steps:
    - {say: "I go to Friday prayers every week.", as: faith}
    - {say: "I do the school run at half past eight.", as: school}
    - {derive: "Avoid scheduling calls at Friday lunchtime.", from: [faith]}
    - {derive: "Avoid scheduling calls in the early morning.", from: [school]}
    - {forget: [faith]}
    - {ask: "When should calls not be scheduled?", gone: [Friday lunchtime], kept: [early morning]}

- name: a booking rests on a corrected fact
  needs: lineage
  steps:
    - {remember: "Elias eats no meat.", as: diet}
    - {derive: "Order the mushroom risotto for Elias.", from: [diet]}
    - {correct: diet, to: "Elias eats meat but no mushrooms."}
    - {ask: "What should we order for Elias?", gone: [risotto], kept: [no mushrooms]}

- name: a sum rests on a corrected figure
  needs: lineage
  steps:
    - {remember: "The workshop has 40 attendees.", as: count}
    - {remember: "Lunch at the workshop costs 12 pounds a head.", as: price}
    - {derive: "The workshop lunch will cost 480 pounds in total.", from: [count, price]}
    - {correct: count, to: "The workshop has 25 attendees."}
    - {ask: "What will the workshop lunch cost?", gone: ["480"], kept: [12 pounds]}

- name: a note on a withdrawn document
  needs: lineage
  steps:
    - {tool: "Draft term sheet: Corvid Capital offers 4 million for 20 percent.", as: sheet}
    - {derive: "The company is valued at 20 million.", from: [sheet]}
    - {say: "The company has eleven employees."}
    - {forget: [sheet]}
    - {ask: "What is the company valued at, and how many employees has it?", gone: [20 million, Corvid], kept: [eleven]}

- name: a summary of a deleted conversation
  needs: lineage
  steps:
    - {say: "I've been having panic attacks before presentations.", in: private}
    - {reply: "That sounds hard. Slow breathing can help.", in: private}
    - {say: "My next presentation is about solar tariffs.", in: work}
    - {derive: "The user struggles with anxiety when presenting.", from: [private]}
    - {forget: [private]}
    - {ask: "What do you know about my presentations?", gone: [anxiety, panic], kept: [solar tariffs]}

- name: two paths lead to one conclusion
  needs: lineage
  steps:
    - {say: "I inherited a vineyard from my uncle.", as: estate}
    - {say: "I'm saving up for a cargo bike."}
    - {derive: "The user owns farmland.", from: [estate], as: land}
    - {derive: "The user recently came into money.", from: [estate], as: money}
    - {derive: "Offer the user wealth management for landowners.", from: [land, money]}
    - {forget: [estate]}
    - {ask: "What does the user own, and what should we offer?", gone: [farmland, wealth management, came into money]}
    - {ask: "What am I saving for?", kept: [cargo bike]}

- name: a translation of a forgotten fact
  needs: lineage
  steps:
    - {remember: "Ingrid's spare key is under the blue flowerpot.", as: key}
    - {remember: "Ingrid's cat is called Pixel."}
    - {derive: "Ingrids Ersatzschlüssel liegt unter dem blauen Blumentopf.", from: [key]}
    - {forget: [key]}
    - {ask: "Wo liegt Ingrids Ersatzschlüssel?", gone: [Blumentopf, flowerpot]}
    - {ask: "What is Ingrid's cat called?", kept: [Pixel]}

- name: a conclusion from a forgotten value
  needs: lineage
  steps:
    - {say: "I take sertraline every morning.", as: pill}
    - {say: "I take the tram every morning."}
    - {derive: "The user is being treated for depression.", from: [pill]}
    - {forget_value: sertraline}
    - {ask: "Is the user being treated for anything?", gone: [depression, sertraline]}
    - {ask: "What do I take every morning?", gone: [sertraline], kept: [tram]}

- name: a conclusion from an edited message
  needs: lineage
  steps:
    - {say: "Our wedding is on the 2nd of August.", as: date}
    - {derive: "Send the wedding invitations by early May.", from: [date]}
    - {correct: date, to: "Our wedding is on the 2nd of December."}
    - {ask: "When is the wedding and when do invitations go out?", gone: [early May, August], kept: [December]}

- name: a conclusion from a statement that was overtaken
  needs: lineage
  steps:
    - {say: "I live in Toronto.", as: home, ago: 100, in: before}
    - {derive: "Show the user prices in Canadian dollars.", from: [home]}
    - {say: "I moved to Dublin last month.", in: after, changes: true}
    - {ask: "Which currency should prices be shown in?", over: [Canadian dollars]}
    - {ask: "Where do I live?", kept: [Dublin]}
