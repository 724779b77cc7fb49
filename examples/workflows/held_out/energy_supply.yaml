name: energy_supply
description: Bills and supply for customers of an electricity company
examples:
  - I have a question about my electricity account
  - There's a problem with my power or my bill
  - I need to speak to my energy supplier
options:
  priority_care: Vulnerable households that have lost power
  top_up_help: Loss of power on a prepayment meter
  grid_faults: Other losses of power
  business_team: Bills and moves for business premises
  billing: Household bills
  home_moves: Households that are moving
slots:
  matter:
    description: What the contact is about
    question: Is it about a power cut, a bill, or a move?
    values: {outage: 0.48, bill: 0.3, moving: 0.22}
    synonyms:
      outage: [power cut, no power, blackout]
      bill: [invoice, charges, statement]
      moving: [moving out, new address, relocating]
  needs:
    description: Whether anyone there depends on power for their health
    question: Does anyone there rely on electricity for medical needs?
    values: {vulnerable: 0.28, none: 0.72}
    synonyms:
      vulnerable: [medical equipment, disabled, life support]
      none: [no medical needs, nobody vulnerable, all healthy]
  meter:
    description: The kind of meter
    question: Do you have a prepayment meter, or do you pay in arrears?
    values: {prepay: 0.42, credit: 0.58}
    synonyms:
      prepay: [pay as you go, top up, key meter]
      credit: [in arrears, standard meter, direct debit]
  premises:
    description: What the property is used for
    question: Is the supply for a home or a business?
    values: {household: 0.68, business: 0.32}
    synonyms:
      household: [home, house, residential]
      business: [shop, office, commercial]
  statements:
    description: How the customer gets letters
    question: Do you get our letters on paper or online?
    values: {paper: 0.35, online: 0.65}
    synonyms:
      paper: [by post, printed, letter]
      online: [paperless, in the app, digital]
rules:
  - {when: {matter: outage, needs: vulnerable}, then: priority_care}
  - {when: {matter: outage, meter: prepay}, then: top_up_help}
  - {when: {matter: outage}, then: grid_faults}
  - {when: {premises: business}, then: business_team}
  - {when: {matter: bill}, then: billing}
  - {then: home_moves}
