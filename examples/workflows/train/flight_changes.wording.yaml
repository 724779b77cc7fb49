# What customers say in flight_changes.yaml. Model-written and model-labelled.
train:
  openers:
    - Hello, it's about my flight.
    - need help w my booking
    - My reference is KQ7P2L.
    - I have a ticket to Lisbon and need some assistance.
    - hi can someone look at my reservation
    - I'm writing about the trip in my name.
    - Good afternoon, I have a reservation with you.
    - hey, flight question
    - It's the Madrid service on the 12th.
    - Is this the airline's help desk?
    - Something needs sorting with my ticket.
    - Sorry to bother you about my journey.
    - Hello there.
    - The passenger name is Varga.
    - can u pull up my itinerary
    - I have a problem with an upcoming trip.
    - Please could an adviser assist?
    - There are two of us on the booking.
    - Thanks for picking this up.
    - It's about the outbound leg.
  slots:
    cause:
      airline:
        statements:
          - You cancelled my flight.
          - I got a text saying the departure was moved by nine hours.
          - flight got axed bc of your strike
          - None of this is my doing, the airline changed the schedule.
          - u guys resheduled it
          - The board says the plane isn't going because of a crew shortage.
          - Your email says the service has been withdrawn.
          - You've retimed the departure.
          - The carrier scrapped the route.
          - We were bumped because you overbooked.
          - The aircraft was grounded with a fault.
          - u moved my flight
          - You put us on a different day without asking.
          - The timetable was altered at your end.
          - I didn't change anything, you did.
          - The flight was called off for fog.
          - It's now leaving six hours late.
          - Your pilots are on strike.
          - I was notified that it no longer operates.
          - The disruption came from your side.
          - ur lot pulled the flight
          - You rerouted us through another city.
          - My plans are the same, it's your schedule that isn't.
          - The departure has been pushed back by the company.
        replies: ["you changed it", "the airline did", "your change", "it was cancelled on me", "your side"]
      passenger:
        statements:
          - My plans have changed.
          - The flight is running as normal, but I can't make it.
          - work thing came up
          - My daughter's exam now falls on the day I was due to leave.
          - i booked the wrong dat
          - It's nothing you did, I've been taken ill.
          - Something has come up at work.
          - I've fallen ill and can't fly that day.
          - There's been a death in the family.
          - The wedding I was going to has been moved.
          - I picked the wrong date by mistake.
          - my boss cancelled my leave
          - The flight is running as normal, it's me who can't do it.
          - My circumstances are different now.
          - You didn't change anything, I did.
          - My passport won't arrive in time.
          - I've got an exam that clashes.
          - I've broken my leg.
          - My meeting was rescheduled.
          - The reason is on my side.
          - its my own fault
          - I've had second thoughts about the dates.
          - We can't get childcare that week.
          - It's a private matter, nothing the airline did.
        replies: ["my plans", "it's me", "my own plans", "my side"]
    goal:
      travel:
        statements:
          - I still want to travel.
          - Put me on another flight.
          - need a seat on a diff day
          - I'm not giving up the trip, I have to get there somehow.
          - pls rebok me
          - A departure later in the week would do nicely.
          - I still need to get there.
          - Put me on the next plane.
          - Can I go a day later instead?
          - Please find me a seat on a different service.
          - I'm not giving up the trip.
          - need a new date
          - The holiday is going ahead one way or another.
          - What alternatives do you have that week?
          - Move me to the morning departure.
          - I have to be in Rome regardless.
          - I'd like to switch to an earlier one.
          - Any route will do so long as I arrive.
          - I don't want to cancel, only to shift it.
          - I fully intend to fly.
          - get me there somehow
          - We'd like to postpone and go in June.
          - Reschedule me, please.
          - The journey is still on.
        replies: ["still travelling", "another flight", "still going", "a new flight", "keep the trip"]
      abandon:
        statements:
          - I'm giving up the trip.
          - I don't want another flight.
          - not going anymore
          - There's no point in travelling now, so take me off the booking.
          - wanna call the whole thing of
          - I've decided to stay home.
          - There's no point in going now.
          - Call the whole thing off.
          - I'm staying at home.
          - Don't bother finding me another seat.
          - I'm giving up on the journey.
          - scrap the booking
          - The holiday is off.
          - I don't want any alternative flights.
          - Take me off the passenger list.
          - I won't be flying at all.
          - I'd like to withdraw altogether.
          - We've decided against the visit.
          - I don't want a new date, I want out.
          - I have no need to be there any more.
          - We'll drop it completely.
          - Just cancel everything.
          - The ticket won't be used, now or later.
        replies: ["give it up", "not going", "cancel", "not flying", "drop it"]
    booked:
      direct:
        statements:
          - I booked on your website.
          - I didn't use an agent.
          - bought it in your app
          - I paid for the ticket at your own desk in the airport.
          - booked drectly
          - There was no middleman, I got the seat from the airline.
          - I bought it on the airline's own site.
          - I paid at your airport desk.
          - I rang your reservations line to book.
          - There was no middleman.
          - The confirmation came from you.
          - got it on ur app
          - I didn't use an agency.
          - I booked it myself through my frequent flyer account.
          - Your name is on my card statement.
          - I purchased straight from the carrier.
          - No third party was involved in the sale.
          - I always go to your homepage rather than comparison sites.
          - Your own staff sold me the ticket.
          - It came from your ticket office.
          - booked w you guys
          - I reserved it on your official page.
          - I dealt only with the airline.
          - It wasn't Expedia or anything, it was you.
        replies: ["directly", "with you", "no agent"]
      agent:
        statements:
          - I booked through a travel agent.
          - The ticket came from Expedia.
          - didnt buy it from you, used a comparison site
          - A lady at the holiday shop in town arranged it all.
          - thru an agncy
          - A tour operator issued the ticket.
          - I got it through Expedia.
          - A shop on the high street arranged it.
          - Our corporate travel department's agency booked it.
          - It's part of a package from a tour operator.
          - The confirmation came from another company.
          - got it via a comparison site
          - I didn't buy from you directly.
          - A broker handled the reservation.
          - Opodo is on my card statement.
          - I purchased from a reseller.
          - A third party issued the ticket.
          - I used one of those online deal websites.
          - My travel consultant did it all.
          - It came from a holiday firm.
          - booked thru a middleman
          - An intermediary sold it to me.
          - I paid Booking.com, not the airline.
          - The lady at the travel bureau sorted it.
        replies: ["an agent", "through an agency", "through a third party", "Expedia", "not directly"]
    fare:
      basic:
        statements:
          - I have a basic ticket.
          - It was the cheapest fare you had.
          - not a flex ticket
          - I didn't pay the extra for flexibility.
          - its the savr fare
          - The confirmation says Economy Light, restrictions apply.
          - I went for the lowest price.
          - It's the no-frills ticket.
          - The fare says no changes allowed.
          - It's economy light.
          - I didn't pay extra for flexibility.
          - bargain ticket
          - It was a sale fare with lots of restrictions.
          - It's the bottom tier.
          - Hand luggage only, no perks.
          - I picked the budget option.
          - The ticket is not flexible.
          - It's a restricted fare.
          - I skipped the upgrade that lets you amend it.
          - It was a promotional deal.
          - cheapo one
          - It's the bare-bones kind.
          - The terms say it's fixed and final.
          - Just the standard entry-level fare.
        replies: ["basic", "the cheap one", "light", "not flexible"]
      flexible:
        statements:
          - My ticket is flexible.
          - I paid extra for a fare without restrictions.
          - its not the basic one, its the top fare
          - I always buy the fully refundable kind, just in case.
          - flexi tiket
          - The confirmation says Economy Flex.
          - I paid more so I could alter it.
          - It's the top-tier ticket.
          - The fare says free changes.
          - It's fully changeable.
          - I paid extra for flexibility.
          - flexi ticket
          - It has no restrictions.
          - It's the premium fare with free cancellation.
          - It's an open ticket.
          - I picked the dearer option in case of trouble.
          - The ticket is not the basic one.
          - It's an unrestricted fare.
          - I added the option that lets you amend it.
          - There are no fees for moving it.
          - the pricey anytime one
          - It's the kind you can get your money back on.
          - The terms let me switch whenever I like.
          - I bought the most expensive type for peace of mind.
        replies: ["flexible", "flex", "flexi", "the changeable one", "fully flex", "not basic"]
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
    - Could you pull up my Oslo itinerary?
    - question re my plane ticket
    - I need to discuss a flight I hold.
  slots:
    cause:
      airline:
        statements:
          - Your company pulled the service from the timetable.
          - plane was grounded by you lot
          - The carrier shifted my take-off without asking.
        replies: ["that was your end", "you did"]
      passenger:
        statements:
          - A family matter clashes with the departure.
          - my boss moved my holiday
          - The reason is entirely on my side.
        replies: ["my own circumstances", "personal reasons"]
    goal:
      travel:
        statements:
          - Find me an alternative departure.
          - def still going, just at another time
          - I do need to reach my destination.
        replies: ["I want to fly", "move me"]
      abandon:
        statements:
          - Scrap the journey altogether.
          - wont be flying at all, any date
          - I'm dropping the idea of going.
        replies: ["forget the trip", "I'll stay put"]
    booked:
      direct:
        statements:
          - The reservation was made on the airline's own site.
          - got the ticket off your sales line
          - No agency had a hand in it.
        replies: ["straight from you", "your site"]
      agent:
        statements:
          - A third-party website sold me the seat.
          - our corporate travel firm made the reservation
          - I used a broker for the ticket.
        replies: ["via a middleman", "travel agency"]
    fare:
      basic:
        statements:
          - Mine is the no-frills tariff.
          - went for the lowest price tier
          - The ticket is the restricted kind.
        replies: ["bare-bones", "saver"]
      flexible:
        statements:
          - I hold an unrestricted ticket.
          - splashed out on the anytime fare
          - My tariff is the premium sort with no penalties.
        replies: ["the dearer kind", "full fare"]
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
