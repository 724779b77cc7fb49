name: motor_claims
description: New claims on a car insurance policy
examples:
  - I need to make a claim on my car insurance
  - Something has happened to my car
  - How do I report an incident with my vehicle?
options:
  injury_claims: Any incident in which someone was hurt
  theft_unit: Break-ins and theft
  recovery: Collecting a car that cannot be driven
  liability: Collisions with another driver
  repairs: Repairs under comprehensive cover
  cover_advice: Damage that third-party cover leaves out
slots:
  event:
    description: What happened to the car
    question: Was it a collision, a break-in, or weather damage?
    values: {collision: 0.4, theft: 0.18, weather: 0.42}
    synonyms:
      collision: [crash, accident, hit by a car]
      theft: [break-in, stolen, thieves]
      weather: [storm, hail, flood]
  injury:
    description: Whether anyone was hurt
    question: Was anyone hurt?
    values: {hurt: 0.15, unhurt: 0.85}
    synonyms:
      hurt: [injured, hospital, whiplash]
      unhurt: [no injuries, nobody hurt, everyone is fine]
  car:
    description: Whether the car can be driven
    question: Can the car still be driven?
    values: {drivable: 0.72, immobile: 0.28}
    synonyms:
      drivable: [still drives, roadworthy, runs fine]
      immobile: [won't start, needs towing, undrivable]
  cover:
    description: The level of cover
    question: Is your cover comprehensive or third-party only?
    values: {comprehensive: 0.58, third_party: 0.42}
    synonyms:
      comprehensive: [fully comp, full cover, all risks]
      third_party: [third party, liability only, minimum cover]
  contact:
    description: How the customer prefers to hear back
    question: Should we get back to you by email or by phone?
    values: {email: 0.6, phone: 0.4}
    synonyms:
      email: [e-mail, in writing, mail me]
      phone: [call me, telephone, ring me]
rules:
  - {when: {injury: hurt}, then: injury_claims}
  - {when: {event: theft}, then: theft_unit}
  - {when: {car: immobile}, then: recovery}
  - {when: {event: collision}, then: liability}
  - {when: {cover: comprehensive}, then: repairs}
  - {then: cover_advice}
