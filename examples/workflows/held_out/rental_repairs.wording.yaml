# What customers say in rental_repairs.yaml. Model-written and model-labelled.
test:
  openers:
    - I rent from you and have a repair to report.
    - maintenance request
    - Hello, tenant at Alder Court here.
    - Could the agency get something fixed?
  slots:
    fault:
      water:
        statements:
          - A tap drips nonstop.
          - sink wont drain
          - There's a leak from a waste pipe.
          - The toilet doesn't flush.
        replies: ["plumbing", "the pipes"]
      power:
        statements:
          - The sockets have gone dead.
          - fuse keeps triping
          - None of the lights come on.
          - It's an electrical fault.
        replies: ["electrics", "the wiring"]
      heating:
        statements:
          - The radiators stay stone cold.
          - boiler wont ignite
          - Turning up the thermostat gives no warmth.
          - The heating has packed up.
        replies: ["heating", "the furnace"]
      water or heating:
        statements:
          - There's a gurgling from either the drains or the radiators.
          - not the electrics, one of the others
    danger:
      dangerous:
        statements:
          - Somebody could get seriously harmed by this.
          - its not safe, im scared
          - This is a real hazard to life.
          - We fear for our safety.
        replies: ["I think so, yes", "it's dangerous"]
      safe:
        statements:
          - Nobody is at risk.
          - annoying but harmless
          - It isn't dangerous.
          - There's no threat to anyone's safety.
        replies: ["no danger", "we're all safe"]
    location:
      home:
        statements:
          - It's inside my own flat.
          - in my ensuite
          - The fault is behind my front door, not in any common area.
          - It's in our private kitchen.
        replies: ["in my home", "my apartment"]
      communal:
        statements:
          - It's in the washroom that all the residents use.
          - down in the shared laundry
          - The fault is in a common area.
          - It's off the lobby, outside anyone's flat.
        replies: ["the shared part", "communal"]
    cause:
      wear:
        statements:
          - It went wrong all on its own.
          - none of us touched it
          - It's simply worn out with age.
          - We did nothing to cause this.
        replies: ["by itself", "wear and tear"]
      tenant:
        statements:
          - I'm afraid I caused it.
          - my kid whacked it with a bat
          - It happened when my DIY went wrong.
          - We're to blame for this one.
        replies: ["our fault", "that was us"]
    visit:
      morning:
        statements:
          - Any visit should be before lunch.
          - im around 8 til 11
          - Mornings suit me best.
        replies: ["morning", "first thing"]
      afternoon:
        statements:
          - Please come after two o'clock.
          - cant do mornings, im free from 1pm
          - Afternoons suit me best.
        replies: ["afternoon", "after midday"]
