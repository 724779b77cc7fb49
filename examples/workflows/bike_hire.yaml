# No slots and no rules: each option has example messages (model-written here), and agentgate asks
# between the likeliest options when a message could belong to more than one.
name: bike_hire
description: Support for a city bike hire scheme
examples:
  - I have a problem with a hire bike
  - Something went wrong with my ride

options:
  unlocking:
    description: A bike will not unlock
    examples:
      - I scanned the code but the bike is still locked
      - The dock won't release the bike
      - I can't start a ride, the lock doesn't open
      - The app says unlocked but the bike is stuck in the stand
      - The QR code on the handlebar won't scan
  ending_a_ride:
    description: A ride will not end
    examples:
      - I returned the bike but the timer is still running
      - The station is full and I have nowhere to dock
      - The lock won't close, so I can't finish my trip
      - The app shows I'm still riding an hour after I parked
      - How do I end my ride?
  wrong_charge:
    description: A charge looks wrong
    examples:
      - I was charged twice for one ride
      - Why did a ten minute trip cost so much?
      - There is a late fee on my card that I don't recognise
      - I want a refund for yesterday's trip
      - You took more money than the price in the app
  membership:
    description: Changing or cancelling a membership
    examples:
      - I want to cancel my subscription
      - Can I switch from the monthly pass to the annual one?
      - How do I stop my plan from renewing?
      - Is there a student discount on membership?
      - I'm away for the summer and would like to pause my pass
  damaged_bike:
    description: A bike is damaged
    examples:
      - The back tyre is flat
      - The brakes on this bike barely work
      - The chain came off while I was riding
      - The saddle is broken and keeps sliding down
      - The front light and the gears are not working
  accident:
    description: An accident or a theft
    error_cost: 3
    examples:
      - I was hit by a car while riding
      - I fell off the bike and hurt my wrist
      - Someone stole the bike while I was in a shop
      - I crashed into a pedestrian, what should I do?
      - The bike was stolen and I have told the police
