name: rental_repairs
description: Repairs that a tenant asks of a letting agency
examples:
  - Something in my flat needs fixing
  - I want to report a repair
  - Can you send someone to my rented home?
options:
  emergency: Faults that put people in danger
  building_manager: Faults in shared parts of the building
  recharge: Repairs that the tenant must pay for
  plumber: Leaks and blocked drains
  electrician: Sockets, lights and wiring
  heating_engineer: Boilers and radiators
slots:
  fault:
    description: What is faulty
    question: Is it the plumbing, the electrics or the heating?
    values: {water: 0.4, power: 0.3, heating: 0.3}
    synonyms:
      water: [plumbing, leak, blocked drain]
      power: [electrics, sockets, lights]
      heating: [boiler, radiators, no heat]
  danger:
    description: Whether anyone is in danger
    question: Is anyone in danger because of it?
    values: {dangerous: 0.14, safe: 0.86}
    synonyms:
      dangerous: [unsafe, emergency, hazard]
      safe: [no danger, not an emergency, harmless]
  location:
    description: Where the fault is
    question: Is it inside your home or in a shared part of the building?
    values: {home: 0.8, communal: 0.2}
    synonyms:
      home: [my flat, my apartment, inside]
      communal: [shared area, hallway, stairwell]
  cause:
    description: What caused the fault
    question: Did it fail by itself, or did someone in your household cause it?
    values: {wear: 0.76, tenant: 0.24}
    synonyms:
      wear: [by itself, wear and tear, old age]
      tenant: [my fault, I broke it, accident]
  visit:
    description: When a visit would suit
    question: Would a morning or an afternoon visit suit you better?
    values: {morning: 0.5, afternoon: 0.5}
    synonyms:
      morning: [before noon, early, a.m.]
      afternoon: [after lunch, later in the day, p.m.]
rules:
  - {when: {danger: dangerous}, then: emergency}
  - {when: {location: communal}, then: building_manager}
  - {when: {cause: tenant}, then: recharge}
  - {when: {fault: water}, then: plumber}
  - {when: {fault: power}, then: electrician}
  - {then: heating_engineer}
