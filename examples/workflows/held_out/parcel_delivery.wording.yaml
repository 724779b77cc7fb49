# What customers say in parcel_delivery.yaml. Model-written and model-labelled.
test:
  openers:
    - I'm enquiring about consignment 7741.
    - parcel query
    - Hello, could you look up a package for me?
    - Something has gone wrong with a shipment.
  slots:
    issue:
      late:
        statements:
          - It was due last week and is still on its way.
          - tracking hasnt budged in 6 days
          - The parcel is delayed.
          - It has missed its promised date.
        replies: ["overdue", "it's late"]
      misdelivered:
        statements:
          - Your driver left it at somebody else's door.
          - went to the wrong adress
          - The proof photo shows a porch on a different street.
          - It was dropped at number 41 instead of 14.
        replies: ["wrong place", "another house got it"]
      damaged:
        statements:
          - It was flattened and the contents ruined.
          - turned up soaked and torn
          - What was inside got broken.
          - It reached the right door on time, but in a terrible state.
        replies: ["it's damaged", "wrecked"]
      late or misdelivered:
        statements:
          - It never turned up; whether it's slow or went elsewhere I can't say.
          - not damaged, just nowhere to be seen
    journey:
      domestic:
        statements:
          - It never had to leave the country.
          - just a leeds to bristol job
          - This is a domestic shipment.
          - Both addresses are in the same state.
        replies: ["inland", "domestic"]
      international:
        statements:
          - The route is from Japan to Canada.
          - its an overseas shipmnt
          - The two addresses are in different countries.
          - This isn't a domestic parcel.
        replies: ["cross-border", "international"]
    role:
      sender:
        statements:
          - I'm the one who posted it.
          - i shipped it to a customer of mine
          - I handed it over at your counter myself.
          - I'm not the addressee, it came from me.
        replies: ["the sender", "it's from me"]
      recipient:
        statements:
          - It's addressed to me.
          - my aunt mailed it to me
          - I'm on the receiving end.
          - I didn't send it, it's something I ordered.
        replies: ["the recipient", "it's meant for me"]
    insurance:
      insured:
        statements:
          - The parcel was insured for 200.
          - the protection addon was paid for
          - It travelled with declared-value cover.
          - There's a policy on the shipment.
        replies: ["it was", "yes, fully"]
      uninsured:
        statements:
          - No insurance was taken out.
          - the extra cover box was left unticked
          - It went without any protection plan.
          - Insuring it seemed a waste of money at the time.
        replies: ["it wasn't", "nope"]
    packaging:
      box:
        statements:
          - It was packed in a cardboard carton.
          - its a big square box
          - The packaging is a crate, not an envelope.
        replies: ["a box", "carton"]
      envelope:
        statements:
          - It was packed in a padded mailer.
          - its a brown envelop
          - The packaging is a bubble-lined sleeve.
        replies: ["an envelope", "jiffy bag"]
