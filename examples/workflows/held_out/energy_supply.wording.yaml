# What customers say in energy_supply.yaml. Model-written and model-labelled.
test:
  openers:
    - I get my electricity from you and need help.
    - question for my energy company
    - Customer number 30958 here.
    - Hello, is this my power supplier?
  slots:
    matter:
      outage:
        statements:
          - The electricity has gone off.
          - everythings gone dark, nothing switches on
          - We've had no supply since six.
          - There's a blackout here.
        replies: ["a power cut", "supply is out"]
      bill:
        statements:
          - The amount you've charged looks far too high.
          - dont understand my statment
          - I'm questioning the latest bill.
          - Your figures for last quarter don't add up.
        replies: ["billing", "what I owe"]
      moving:
        statements:
          - We're relocating next month.
          - handing back the keys on the 30th
          - I need the account transferred to a new address.
          - We are moving out soon.
        replies: ["a move", "changing address"]
      bill or moving:
        statements:
          - The supply is fine, it's paperwork of some sort.
          - no power cut, one of the other things
    needs:
      vulnerable:
        statements:
          - Someone here uses an oxygen machine.
          - theres a person on dialysis at this address
          - One of us depends on powered medical equipment.
          - We have insulin that must stay refrigerated.
        replies: ["yes, someone does", "a ventilator user"]
      none:
        statements:
          - Nobody here has medical needs.
          - were all fit and well
          - No one depends on any health equipment.
          - There are no vulnerable people at this address.
        replies: ["no one does", "none of us"]
    meter:
      prepay:
        statements:
          - I top up the meter with a key.
          - its pay as u go
          - We buy credit before we use it.
          - The meter is a prepayment one.
        replies: ["prepayment", "paid up front"]
      credit:
        statements:
          - We pay afterwards for what we've used.
          - ordinary meter, no topping up
          - The account is settled in arrears.
          - It isn't a prepayment meter.
        replies: ["in arrears", "after use"]
    premises:
      household:
        statements:
          - The supply is for my house.
          - its just a 2 bed flat
          - This is a residential address.
          - It's where we live, not a workplace.
        replies: ["a home", "residential"]
      business:
        statements:
          - The supply is for my bakery.
          - its a warehouse unit
          - This is a commercial property.
          - Nobody lives here, it's our firm's workshop.
        replies: ["a business", "commercial"]
    statements:
      paper:
        statements:
          - Your letters reach me by post.
          - i get everything printed
          - I never went paperless.
        replies: ["on paper", "through the letterbox"]
      online:
        statements:
          - I read your letters in the app.
          - went paperles ages ago
          - All my correspondence is digital.
        replies: ["online", "electronically"]
