# "queries" in place of "answers" asks for a plan. A gift has no refund window, so it is left out.
goals: {store: 0.4, website: 0.3, marketplace: 0.2, gift: 0.1}
prior_source: synthetic
queries:
  refund window:
    outcomes: {store: 30 days, website: 30 days, marketplace: 14 days}
questions:
  in person:
    price: 1
    replies: {"yes": [store], "no": [website, marketplace, gift]}
  receipt from us:
    price: 2
    replies: {"yes": [store, website], "no": [marketplace, gift]}
  paid yourself:
    price: 1
    replies: {"yes": [store, website, marketplace], "no": [gift]}
  where from:
    price: 2.5
    replies: {us: [store, website], another seller: [marketplace], a friend: [gift]}
