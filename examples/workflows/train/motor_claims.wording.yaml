# What customers say in motor_claims.yaml. Model-written and model-labelled.
train:
  openers:
    - I need to make a claim.
    - hi, its about my car
    - Something has happened to my vehicle.
    - My policy number is MX-20417.
    - Can you help me with an incident?
    - hello, never claimed before so not sure how this works
    - Good afternoon, I'm insured with you.
    - hey, need to report something
    - The registration is LK19 XPD.
    - Is this the claims line?
    - I've had some bad luck with the car.
    - Sorry, I'm a bit flustered.
    - Hello there.
    - The policyholder is Mr Adeyemi.
    - can u start a claim for me
    - It's about my Ford Focus.
    - Please could an adviser assist?
    - It happened on Sunday.
    - Thanks for picking this up.
    - What do I do about damage to my vehicle?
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
          - A lorry sideswiped me on the motorway.
          - I reversed into another vehicle.
          - Someone ran a red light and struck us.
          - We had a prang at the roundabout.
          - I didn't brake in time and hit the car ahead.
          - got t-boned
          - It was a three-car pile-up.
          - A bus scraped along my side.
          - Another motorist ploughed into me.
          - We met head-on in a lane.
          - I was shunted in traffic.
          - There was a smash at the crossroads.
          - A motorbike collided with my door.
          - I swapped details with the driver who bumped me.
          - fender bender
          - Two vehicles made contact, and one was mine.
          - He cut me up and we crashed.
          - I had a road accident.
        replies: ["collision", "a crash", "an accident", "another car hit me", "a bump"]
      theft:
        statements:
          - My car was broken into.
          - Thieves took the stereo.
          - someone nicked stuff from it
          - Somebody forced the lock and made off with my satnav.
          - got robed, they emptied the boot
          - It was no accident, a burglar got inside.
          - Someone smashed the window and took my bag.
          - The lock was forced overnight.
          - The stereo has been ripped out.
          - They made off with the catalytic converter.
          - It was hot-wired.
          - got robbed
          - Burglars ransacked the glovebox.
          - My tools were nicked from the boot.
          - The door was jemmied open.
          - Joyriders took it from the drive.
          - My satnav was pinched.
          - A thief got in.
          - Somebody stole the wheels.
          - The police gave me a crime number for the burglary.
          - it was broken in to
          - Criminals went through the car.
          - They prised it open and emptied it.
          - Valuables were taken from inside.
        replies: ["break-in", "theft", "a break-in", "robbed", "someone broke in", "a thief"]
      weather:
        statements:
          - It was damaged in the storm.
          - Hail hit the roof and bonnet.
          - flood water got in
          - The wind brought a branch down on it.
          - wether damage
          - No other driver and no thief, just a gale.
          - Hailstones dented the roof.
          - A tree came down on it in the gale.
          - The river burst its banks and swamped it.
          - High winds threw tiles onto the bonnet.
          - It was struck by lightning.
          - got flooded
          - Snow slid off the house and crushed it.
          - The frost cracked the windscreen.
          - Torrential rain filled the footwells.
          - A branch blew onto it.
          - The hurricane battered it.
          - It sat in rising water all night.
          - Falling ice hit the glass.
          - A gust sent the fence into it.
          - strom damage
          - It was the elements, no person was involved.
          - Mother nature did it.
          - The downpour got into everything.
        replies: ["weather", "the storm", "hail", "flooding", "the wind"]
      collision or weather:
        statements:
          - I found it dented, and can't say if a car or the storm did it.
          - not a break in, thats all i know
          - Nobody stole anything, but I didn't see what hit it.
          - Nothing was stolen, but I don't know what caused the dent.
          - either a car or a branch hit it
          - It wasn't thieves.
          - It could have been the wind or another driver.
          - I came back to a dent, and no sign of forced entry.
    injury:
      hurt:
        statements:
          - Someone was hurt.
          - I ended up in hospital.
          - my wrist is broken from it
          - My wife needed stitches afterwards.
          - i got injurd
          - An ambulance had to take one of us away.
          - An ambulance took my passenger away.
          - My neck has been aching ever since.
          - I broke my wrist.
          - Someone needed stitches.
          - We spent the night in A&E.
          - got concussion
          - My son was cut by the glass.
          - The paramedics treated me.
          - I'm badly bruised.
          - The doctor has signed me off with back pain.
          - One person was bleeding.
          - My wife cracked two ribs.
          - I didn't come out of it unharmed.
          - im on crutches now
          - A man was wounded.
          - I needed medical attention.
          - I've been having physio for my shoulder since.
        replies: ["yes", "I was", "yes, me", "my passenger was", "a few cuts"]
      unhurt:
        statements:
          - Nobody was hurt.
          - There were no injuries.
          - everyones ok
          - Thankfully no person has so much as a scratch.
          - noone injured
          - No one needed a doctor.
          - No ambulance was needed.
          - We all walked away without a scratch.
          - Thankfully we're all in one piece.
          - Nobody needed a doctor.
          - The car was empty at the time, so no one was harmed.
          - all ok physically
          - Only metal was damaged, not people.
          - There were no casualties.
          - Not so much as a bruise.
          - Everybody is safe and well.
          - I'm shaken but unharmed.
          - No one was injured.
          - We escaped unscathed.
          - I have no aches or pains.
          - no1 got hurt
          - Only my pride suffered.
          - None of us needed treatment.
          - The passengers are perfectly all right.
        replies: ["no", "all fine", "we're all ok"]
    car:
      drivable:
        statements:
          - The car still drives.
          - I drove it to work this morning.
          - runs fine
          - It doesn't look pretty but it gets me around.
          - its drivible
          - I don't need a tow.
          - I drove it home afterwards.
          - It starts and steers normally.
          - The damage is only cosmetic.
          - I'm still using it for work.
          - It doesn't need a tow.
          - I can bring it to the garage myself.
          - The engine and brakes are fine.
          - It gets me from A to B.
          - It's safe to take on the road.
          - I did the school run in it today.
          - It moves under its own power.
          - Mechanically it's sound.
          - It handles as it always did.
          - drives ok
          - I carried on with my journey in it.
          - No recovery truck is required.
          - It's usable.
        replies: ["yes", "it drives", "yep", "it runs", "yes it drives"]
      immobile:
        statements:
          - The car can't be driven.
          - It won't start any more.
          - needs a tow
          - It's stuck where it is and I can't shift it an inch.
          - not drivible
          - The wheels won't turn, so it's going nowhere.
          - It had to be left at the roadside.
          - The engine won't turn over.
          - The wheel is hanging off.
          - I can't use it at all.
          - It needs a tow truck.
          - wont go
          - It'll have to be collected on a flatbed.
          - The axle has snapped.
          - It's going nowhere.
          - It's not safe to take on the road.
          - It's stranded where it stopped.
          - It won't move under its own power.
          - The radiator has burst and it's dead.
          - The steering is locked solid.
          - not drivable
          - It looks like a write-off.
          - Please send recovery.
          - It won't budge.
        replies: ["no", "it won't move", "it can't", "no it's stuck"]
    cover:
      comprehensive:
        statements:
          - My cover is comprehensive.
          - I pay for your top policy.
          - fully comp
          - My policy includes damage to my own car.
          - comprehesive insurance
          - It's not just third-party, I took the full package.
          - I have the top level of insurance.
          - My policy covers my own car as well.
          - I pay for the works.
          - I'm insured for everything.
          - It's not just third party.
          - fully compp
          - I took the dearest plan, with own damage included.
          - I'm on the complete package.
          - The certificate says comp.
          - I'm protected whoever is at fault.
          - I chose the highest tier.
          - My own repairs are included in the policy.
          - It's the all-inclusive policy.
          - I upgraded to maximum protection.
          - got the full monty cover
          - I have gold cover.
          - Nothing is left out of my insurance.
          - I'm fully insured.
        replies: ["comprehensive", "full cover", "fully comp", "full", "the top one", "everything"]
      third_party:
        statements:
          - I only have third-party cover.
          - My policy is the legal minimum.
          - not fully comp
          - I took the cheapest insurance, which pays for other people's losses.
          - "3rd party polcy"
          - I'm on liability only.
          - I have the lowest level of insurance.
          - My policy only covers other people's cars.
          - I pay for the legal minimum.
          - I'm insured only for damage I do to others.
          - It's not comprehensive.
          - I took the cheapest plan, without own damage.
          - I'm on the basic package.
          - The certificate says 3rd party.
          - My own vehicle isn't protected.
          - I chose the bottom tier.
          - My own repairs are excluded from the policy.
          - It's the bare-bones policy.
          - I downgraded to save money on the premium.
          - just the basic cover
          - I have only what the law requires.
          - It pays the other side and not me.
          - I'm not fully insured.
        replies: ["third party", "the basic one", "3rd party", "basic", "the minimum", "liability"]
    contact:
      email:
        statements:
          - Please answer by email.
          - don't ring me, i never pick up
          - Anything you send to my inbox I'll see the same day.
          - I'd like your answer written down so I can keep it.
          - emial is best for me
          - I'm in meetings all day and can't talk, so drop me a line instead.
          - Drop me a line at my inbox.
          - I'd like the answer written down.
          - Please don't ring, write instead.
          - Use the gmail address on my account.
          - I never pick up calls, so send a message.
          - emial is best
          - I want a paper trail of your reply.
          - I'm hard of hearing, so calls are no good.
          - Reply to jo@example.com.
          - I'd rather read your response than talk.
          - no phone calls pls
          - Type it out and send it over.
          - I'm in meetings all day and can't talk, but I can read.
          - My inbox is the surest way to reach me.
          - Send your reply electronically.
          - I hate talking on the telephone.
          - Something I can keep and reread would suit me.
          - just mail me back
          - I check my Outlook every hour.
          - Put it in black and white for me.
          - A written response, please.
          - Don't bother dialling, my mobile is off.
          - You have my e-mail address, use that.
          - I'll watch my spam folder for your answer.
        replies: ["email", "by mail please", "e-mail please", "by mail", "inbox", "email is fine", "not by phone"]
      phone:
        statements:
          - Give me a call when you know more.
          - no emails pls, i never read them
          - I'd much sooner talk it through with a person.
          - You can reach me on my mobile any afternoon.
          - fone me back
          - My inbox is a disaster and things vanish in there, so just ring.
          - Give me a ring when you know.
          - I'd rather talk to a person than read a message.
          - Please don't write, call instead.
          - My mobile is the best way to reach me.
          - I never check my inbox, so dial my number.
          - fone me
          - I want to hear a human voice.
          - Try my landline after six.
          - You can reach me on 07700 900123.
          - I'd like a callback.
          - no emails pls
          - It's easier to explain out loud.
          - Leave a voicemail if I don't pick up.
          - Give me a bell this afternoon.
          - Let's speak rather than type.
          - Emails get lost with me, so a quick chat is better.
          - I'll keep my cell beside me for your call.
          - just buzz me
          - I prefer a spoken conversation.
          - You have my number, use that.
          - I struggle with reading, so tell me verbally.
          - Have someone telephone me.
          - I'll answer if you ring.
          - Don't put it in writing, talk me through it.
        replies: ["phone", "a call please", "ring", "mobile", "phone is fine", "not by email"]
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
