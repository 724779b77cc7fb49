name: broadband
description: Faults with a home broadband service
examples:
  - My broadband isn't working properly
  - I have a problem with my internet at home
  - I want to report a fault on my line
options:
  outages: Faults shared with the neighbourhood
  activation: New lines that have never worked properly
  field_engineer: A visit to mend a dead line
  wifi_support: Poor wireless coverage in the home
  line_quality: Slow or unsteady lines
slots:
  symptom:
    description: How the connection misbehaves
    question: Is the connection completely dead, slow, or cutting in and out?
    values: {dead: 0.36, slow: 0.36, drops: 0.28}
    synonyms:
      dead: [no internet, down, not working at all]
      slow: [low speed, sluggish, buffering]
      drops: [cutting out, intermittent, disconnects]
  area:
    description: Whether neighbours are affected
    question: Do your neighbours have the same problem?
    values: {shared: 0.2, single: 0.8}
    synonyms:
      shared: [neighbours too, whole street, area outage]
      single: [only my house, neighbours are fine, just us]
  age:
    description: How long the line has been installed
    question: Is this a new line, or have you had it for a while?
    values: {new: 0.22, established: 0.78}
    synonyms:
      new: [just installed, new customer, just switched]
      established: [for years, long-time customer, existing line]
  link:
    description: How the device is connected to the router
    question: Are you connected by Wi-Fi or by cable?
    values: {wireless: 0.58, wired: 0.42}
    synonyms:
      wireless: [wifi, wi-fi, no cable]
      wired: [ethernet, cable, plugged in]
  history:
    description: Whether the customer has raised this before
    question: Have you contacted us about this before?
    values: {first: 0.7, repeat: 0.3}
    synonyms:
      first: [first time, not before, never contacted]
      repeat: [contacted you before, second time, following up]
rules:
  - {when: {area: shared}, then: outages}
  - {when: {age: new}, then: activation}
  - {when: {symptom: dead}, then: field_engineer}
  - {when: {link: wireless}, then: wifi_support}
  - {then: line_quality}
