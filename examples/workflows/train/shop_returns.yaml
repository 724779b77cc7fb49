name: shop_returns
description: Returns and faults with goods bought from an online shop
examples:
  - I want to return something I ordered
  - There's a problem with an item I bought
  - How do I send a product back?
options:
  marketplace: Disputes over goods sold by an outside seller
  warranty: Repairs of goods that failed in use
  logistics: Sending a replacement for goods damaged in delivery
  refunds: Money back for goods damaged in delivery
  returns: Taking back unwanted goods
slots:
  seller:
    description: Who sold the item
    question: Did you buy it from our own store or from a marketplace seller?
    values: {store: 0.75, marketplace: 0.25}
    synonyms:
      store: [your store, from you, directly]
      marketplace: [third party, another seller, outside vendor]
  problem:
    description: What is wrong with the item
    question: Did it arrive damaged, break later, or do you just not want it?
    values: {damaged: 0.45, broke: 0.22, unwanted: 0.33}
    synonyms:
      damaged: [arrived broken, cracked on arrival, damaged in transit]
      broke: [stopped working, failed, died]
      unwanted: [changed my mind, don't want it, don't need it]
  wants:
    description: What the customer wants in exchange
    question: Would you like a replacement or your money back?
    values: {replacement: 0.55, refund: 0.45}
    synonyms:
      replacement: [replace it, exchange, a new one]
      refund: [money back, reimburse, repay]
  contact:
    description: How the customer prefers to hear back
    question: Should we get back to you by email or by phone?
    values: {email: 0.6, phone: 0.4}
    synonyms:
      email: [e-mail, in writing, mail me]
      phone: [call me, telephone, ring me]
rules:
  - {when: {seller: marketplace}, then: marketplace}
  - {when: {problem: broke}, then: warranty}
  - {when: {problem: damaged, wants: replacement}, then: logistics}
  - {when: {problem: damaged}, then: refunds}
  - {then: returns}
