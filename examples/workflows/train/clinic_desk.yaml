name: clinic_desk
description: The front desk of a family medical practice
examples:
  - I'd like to book an appointment
  - I need something from the surgery
  - Can the practice help me with a prescription or test results?
options:
  registration: Signing up people who are not yet patients
  same_day: Requests that cannot wait
  pharmacy: Routine repeat prescriptions
  results_line: Results of tests
  childrens_clinic: Routine appointments for children
  adult_clinic: Routine appointments for adults
slots:
  need:
    description: What is wanted
    question: Is it for an appointment, a prescription, or test results?
    values: {appointment: 0.54, prescription: 0.26, results: 0.2}
    synonyms:
      appointment: [see a doctor, consultation, book a visit]
      prescription: [medication, refill, repeat]
      results: [test results, blood test, lab report]
  urgency:
    description: How soon it is needed
    question: Does it need dealing with today, or can it wait?
    values: {today: 0.2, routine: 0.8}
    synonyms:
      today: [urgent, right away, same day]
      routine: [can wait, no rush, not urgent]
  registered:
    description: Whether the patient is on the practice's list
    question: Is the patient registered with us?
    values: {registered: 0.82, unregistered: 0.18}
    synonyms:
      registered: [existing patient, on your list, signed up]
      unregistered: [new patient, not registered, just moved]
  patient:
    description: Whether the patient is a child or an adult
    question: Is this for a child or an adult?
    values: {child: 0.36, adult: 0.64}
    synonyms:
      child: [my son, my daughter, kid, baby]
      adult: [myself, grown-up, my husband, my wife]
  history:
    description: Whether the customer has raised this before
    question: Have you contacted us about this before?
    values: {first: 0.7, repeat: 0.3}
    synonyms:
      first: [first time, not before, never contacted]
      repeat: [contacted you before, second time, following up]
rules:
  - {when: {urgency: today}, then: same_day}
  - {when: {registered: unregistered}, then: registration}
  - {when: {need: prescription}, then: pharmacy}
  - {when: {need: results}, then: results_line}
  - {when: {patient: child}, then: childrens_clinic}
  - {then: adult_clinic}
