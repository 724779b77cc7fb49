name: it_helpdesk
description: A company's internal help desk for computer trouble
examples:
  - I need help from IT
  - Something is wrong with my computer
  - I have a technical problem and can't work
options:
  incident: Faults that affect several people
  identity: Passwords and locked accounts
  vpn_team: Connections from outside the office
  network: Connections inside the office
  desktop: Software on company machines
  own_device: Advice on software on personal machines
slots:
  reach:
    description: Who is affected
    question: Is it only you, or are colleagues affected too?
    values: {alone: 0.82, several: 0.18}
    synonyms:
      alone: [only me, just me, nobody else]
      several: [colleagues too, whole team, everyone]
  trouble:
    description: What is going wrong
    question: Is the trouble with signing in, with the connection, or with a program?
    values: {login: 0.26, connection: 0.38, software: 0.36}
    synonyms:
      login: [password, signing in, locked out]
      connection: [network, internet, wifi, offline]
      software: [program, application, app crashes]
  place:
    description: Where the person is working
    question: Are you in the office or working remotely?
    values: {office: 0.5, remote: 0.5}
    synonyms:
      office: [on site, at my desk, in the building]
      remote: [from home, remotely, travelling]
  device:
    description: Who owns the computer
    question: Is it a company computer or your own?
    values: {company: 0.58, personal: 0.42}
    synonyms:
      company: [work laptop, company issued, corporate]
      personal: [my own, private, home computer]
  history:
    description: Whether the customer has raised this before
    question: Have you contacted us about this before?
    values: {first: 0.7, repeat: 0.3}
    synonyms:
      first: [first time, not before, never contacted]
      repeat: [contacted you before, second time, following up]
rules:
  - {when: {reach: several}, then: incident}
  - {when: {trouble: login}, then: identity}
  - {when: {trouble: connection, place: remote}, then: vpn_team}
  - {when: {trouble: connection}, then: network}
  - {when: {device: company}, then: desktop}
  - {then: own_device}
