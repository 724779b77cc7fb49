name: flight_changes
description: Changes, cancellations and disruption to a flight booking
examples:
  - I need to sort out my flight
  - Can I change or cancel my booking?
  - Something has come up with my plane ticket
options:
  agency: Bookings that a travel agent must change
  rebooking: New flights after the airline changed the schedule
  refunds: Money back for disrupted or flexible tickets
  changes: Moving a flight at the passenger's wish
  vouchers: Travel credit for giving up a basic ticket
slots:
  cause:
    description: Whose plans changed
    question: Did we change the flight, or have your own plans changed?
    values: {airline: 0.35, passenger: 0.65}
    synonyms:
      airline: [you cancelled, delayed, schedule change]
      passenger: [my plans changed, personal reasons, can't make it]
  goal:
    description: Whether the passenger still wants to fly
    question: Do you still want to travel, or give up the trip?
    values: {travel: 0.55, abandon: 0.45}
    synonyms:
      travel: [rebook, another flight, still want to fly]
      abandon: [cancel the trip, not going, no longer travelling]
  booked:
    description: Where the ticket was bought
    question: Did you book with us directly or through a travel agent?
    values: {direct: 0.72, agent: 0.28}
    synonyms:
      direct: [your website, your app, with you]
      agent: [travel agent, agency, booking site]
  fare:
    description: The kind of ticket
    question: Is your ticket basic or flexible?
    values: {basic: 0.65, flexible: 0.35}
    synonyms:
      basic: [saver, cheapest fare, non-refundable]
      flexible: [flex, refundable, full fare]
  contact:
    description: How the customer prefers to hear back
    question: Should we get back to you by email or by phone?
    values: {email: 0.6, phone: 0.4}
    synonyms:
      email: [e-mail, in writing, mail me]
      phone: [call me, telephone, ring me]
rules:
  - {when: {cause: airline, goal: travel}, then: rebooking}
  - {when: {booked: agent}, then: agency}
  - {when: {cause: airline}, then: refunds}
  - {when: {goal: travel}, then: changes}
  - {when: {fare: flexible}, then: refunds}
  - {then: vouchers}
