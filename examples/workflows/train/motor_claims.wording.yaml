# What customers say in motor_claims.yaml. Model-written and model-labelled.
train:
  openers:
    - I need to make a claim.
    - hi, its about my car
    - Something has happened to my vehicle.
    - My policy number is MX-20417.
    - Can you help me with an incident?
    - hello, never claimed before so not sure how this works
  slots:
    event:
      collision:
        statements:
          - I was in a collision with another car.
          - A van went into the back of me.
          - had a crash
          - A driver pulled out at the junction and we hit each other.
          - got rear endded
          - I clipped a taxi while changing lanes.
        replies: ["collision", "a crash"]
      theft:
        statements:
          - My car was broken into.
          - Thieves took the stereo.
          - someone nicked stuff from it
          - Somebody forced the lock and made off with my satnav.
          - got robed, they emptied the boot
          - It was no accident, a burglar got inside.
        replies: ["break-in", "theft"]
      weather:
        statements:
          - It was damaged in the storm.
          - Hail hit the roof and bonnet.
          - flood water got in
          - The wind brought a branch down on it.
          - wether damage
          - No other driver and no thief, just a gale.
        replies: ["weather", "the storm"]
      collision or weather:
        statements:
          - I found it dented, and can't say if a car or the storm did it.
          - not a break in, thats all i know
          - Nobody stole anything, but I didn't see what hit it.
    injury:
      hurt:
        statements:
          - Someone was hurt.
          - I ended up in hospital.
          - my wrist is broken from it
          - My wife needed stitches afterwards.
          - i got injurd
          - An ambulance had to take one of us away.
        replies: ["yes", "I was"]
      unhurt:
        statements:
          - Nobody was hurt.
          - There were no injuries.
          - everyones ok
          - Thankfully no person has so much as a scratch.
          - noone injured
          - No one needed a doctor.
        replies: ["no", "all fine"]
    car:
      drivable:
        statements:
          - The car still drives.
          - I drove it to work this morning.
          - runs fine
          - It doesn't look pretty but it gets me around.
          - its drivible
          - I don't need a tow.
        replies: ["yes", "it drives"]
      immobile:
        statements:
          - The car can't be driven.
          - It won't start any more.
          - needs a tow
          - It's stuck where it is and I can't shift it an inch.
          - not drivible
          - The wheels won't turn, so it's going nowhere.
        replies: ["no", "it won't move"]
    cover:
      comprehensive:
        statements:
          - My cover is comprehensive.
          - I pay for your top policy.
          - fully comp
          - My policy includes damage to my own car.
          - comprehesive insurance
          - It's not just third-party, I took the full package.
        replies: ["comprehensive", "full cover"]
      third_party:
        statements:
          - I only have third-party cover.
          - My policy is the legal minimum.
          - not fully comp
          - I took the cheapest insurance, which pays for other people's losses.
          - 3rd party polcy
          - I'm on liability only.
        replies: ["third party", "the basic one"]
    contact:
      email:
        statements:
          - Please answer by email.
          - don't ring me, i never pick up
          - Anything you send to my inbox I'll see the same day.
          - I'd like your answer written down so I can keep it.
          - emial is best for me
          - I'm in meetings all day and can't talk, so drop me a line instead.
        replies: ["email", "by mail please"]
      phone:
        statements:
          - Give me a call when you know more.
          - no emails pls, i never read them
          - I'd much sooner talk it through with a person.
          - You can reach me on my mobile any afternoon.
          - fone me back
          - My inbox is a disaster and things vanish in there, so just ring.
        replies: ["phone", "a call please"]
test:
  openers:
    - I'd like to open a case for my hatchback.
    - motor claim pls
    - Who do I notify about my Fiesta?
  slots:
    event:
      collision:
        statements:
          - A lorry sideswiped me on the roundabout.
          - had a prang with another motorist
          - Two vehicles met, and one was mine.
        replies: ["traffic accident", "a smash"]
      theft:
        statements:
          - A crook jemmied the door and took my things.
          - parts were pinched off it overnight
          - Criminals ransacked the glovebox.
        replies: ["it was thieves", "a robbery"]
      weather:
        statements:
          - Ice pellets from the sky dented it.
          - river burst its banks and soaked it
          - A blizzard did the harm.
        replies: ["mother nature", "high winds"]
      collision or weather:
        statements:
          - Either another vehicle or the wind, I wasn't there.
          - can only rule out thieves
    injury:
      hurt:
        statements:
          - My son came away with a nasty cut.
          - doc says i have concussion
          - There was a casualty.
        replies: ["sadly yes", "one person"]
      unhurt:
        statements:
          - We're all in one piece.
          - zero casualties
          - The harm is to metal only, not to people.
        replies: ["thankfully not", "nobody"]
    car:
      drivable:
        statements:
          - It starts and steers as usual.
          - been using it since, no bother
          - The vehicle remains roadworthy.
        replies: ["it can", "still goes"]
      immobile:
        statements:
          - It'll have to go on a flatbed.
          - engine wont fire up now
          - The vehicle is out of action.
        replies: ["not a chance", "it's stranded"]
    cover:
      comprehensive:
        statements:
          - I'm insured against all risks.
          - got the everything-included plan
          - I chose the highest level of protection.
        replies: ["the full one", "fully covered"]
      third_party:
        statements:
          - I bought the lowest tier of insurance.
          - my plan just protects others, not my own motor
          - I never upgraded from the bare-bones policy.
        replies: ["minimum", "TPO"]
    contact:
      email:
        statements:
          - Write to me rather than calling.
          - my gmail address is the way to reach me
          - I'm hard of hearing, so a typed response suits me better.
        replies: ["e-mail, thanks", "written"]
      phone:
        statements:
          - Could somebody dial my number about this?
          - i want to hear a voice, not read a message
          - Telephone is how I like to be contacted.
        replies: ["by telephone", "just call"]
