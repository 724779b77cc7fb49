name: card_payments
description: Questions about a payment made with a bank card
examples:
  - There's a payment on my card I want to query
  - I have a problem with a card transaction
  - Can you look at a charge on my statement?
options:
  fraud_desk: Payments by someone else while the customer still has the card
  lost_cards: Blocking and replacing a missing card that has been used
  authorisations: Payments that are still pending
  chargebacks: Claiming a settled payment back after the merchant was asked
  merchant_advice: Help with approaching the merchant first
slots:
  payer:
    description: Who made the payment
    question: Did you make this payment yourself?
    values: {me: 0.62, stranger: 0.38}
    synonyms:
      me: [I made it, my purchase, I paid]
      stranger: [not me, unauthorised, fraud, don't recognise]
  card:
    description: Where the card is
    question: Do you still have your card?
    values: {held: 0.6, missing: 0.4}
    synonyms:
      held: [have my card, in my wallet, with me]
      missing: [lost, stolen, can't find my card]
  status:
    description: Whether the payment has settled
    question: Is the payment still pending, or has it gone through?
    values: {pending: 0.35, settled: 0.65}
    synonyms:
      pending: [on hold, processing, not cleared]
      settled: [gone through, cleared, posted]
  merchant:
    description: Whether the customer has asked the merchant
    question: Have you already spoken to the merchant?
    values: {contacted: 0.5, untried: 0.5}
    synonyms:
      contacted: [spoke to the merchant, asked the shop, emailed the seller]
      untried: [haven't contacted the merchant, not asked the shop, came to you first]
  contact:
    description: How the customer prefers to hear back
    question: Should we get back to you by email or by phone?
    values: {email: 0.6, phone: 0.4}
    synonyms:
      email: [e-mail, in writing, mail me]
      phone: [call me, telephone, ring me]
rules:
  - {when: {payer: stranger, card: missing}, then: lost_cards}
  - {when: {payer: stranger}, then: fraud_desk}
  - {when: {status: pending}, then: authorisations}
  - {when: {merchant: contacted}, then: chargebacks}
  - {then: merchant_advice}
