name: subscription
description: Plans and bills for a video streaming subscription
examples:
  - I have a question about my subscription
  - I want to cancel or change my plan
  - My streaming bill looks wrong
options:
  app_store: Subscriptions that Apple or Google bills
  billing: Wrong charges
  sales: Moving to a bigger plan
  contracts: Leaving or shrinking a yearly plan early
  retention: Offers for long-standing members who want to leave
  self_service: Simple cancellations and downgrades
slots:
  request:
    description: What the member wants
    question: Do you want to cancel, upgrade, or query a charge?
    values: {cancel: 0.58, upgrade: 0.19, overcharge: 0.23}
    synonyms:
      cancel: [unsubscribe, leave, end my plan]
      upgrade: [bigger plan, premium, more screens]
      overcharge: [charged twice, wrong amount, billing error]
  billed:
    description: Who takes the payments
    question: Do you pay us directly, or through Apple or Google?
    values: {direct: 0.8, app_store: 0.2}
    synonyms:
      direct: [your website, by card, direct debit]
      app_store: [Apple, Google Play, iTunes]
  term:
    description: How often the plan renews
    question: Is your plan monthly or yearly?
    values: {monthly: 0.66, yearly: 0.34}
    synonyms:
      monthly: [each month, month to month, rolling]
      yearly: [annual, twelve months, per year]
  tenure:
    description: How long the person has been a member
    question: Have you been a member for more than two years?
    values: {long: 0.5, recent: 0.5}
    synonyms:
      long: [for years, long-time member, over two years]
      recent: [new member, just joined, under two years]
  contact:
    description: How the customer prefers to hear back
    question: Should we get back to you by email or by phone?
    values: {email: 0.6, phone: 0.4}
    synonyms:
      email: [e-mail, in writing, mail me]
      phone: [call me, telephone, ring me]
rules:
  - {when: {billed: app_store}, then: app_store}
  - {when: {request: overcharge}, then: billing}
  - {when: {request: upgrade}, then: sales}
  - {when: {term: yearly}, then: contracts}
  - {when: {tenure: long}, then: retention}
  - {then: self_service}
