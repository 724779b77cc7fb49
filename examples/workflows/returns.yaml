name: returns
description: Sending back something that was bought from the shop
examples:
  - I want to return my order
  - Can I send this back?
  - There is a problem with something I bought

options:
  marketplace: Sold by a third party, who handles the return
  warranty: Stopped working after some use
  logistics: Arrived damaged, and is to be replaced
  refunds: Arrived damaged, and is to be refunded
  returns: No longer wanted

slots:
  seller:
    question: Did you buy it from our store or on the marketplace?
    values: {store: 0.7, marketplace: 0.3}
    synonyms:
      store: [your shop, from you, directly]
      marketplace: [third party, another seller]
  problem:
    question: Did it arrive damaged, did it break later, or is it just unwanted?
    values: {damaged: 0.5, unwanted: 0.3, broke: 0.2}
    synonyms:
      damaged: [arrived broken, cracked, dented]
      unwanted: [changed my mind, wrong size]
      broke: [stopped working, broke later]
  wants:
    question: Would you like a replacement or a refund?
    values: {replacement: 0.6, refund: 0.4}
    synonyms:
      replacement: [replace, new one, exchange]
      refund: [money back]

rules:
  - {when: {seller: marketplace}, then: marketplace}
  - {when: {problem: broke}, then: warranty}
  - {when: {problem: damaged, wants: replacement}, then: logistics}
  - {when: {problem: damaged}, then: refunds}
  - {then: returns}
