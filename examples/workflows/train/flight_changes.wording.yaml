# What customers say in flight_changes.yaml. Model-written and model-labelled.
train:
  openers:
    - Hello, it's about my flight.
    - need help w my booking
    - My reference is KQ7P2L.
    - I have a ticket to Lisbon and need some assistance.
    - hi can someone look at my reservation
    - I'm writing about the trip in my name.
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
        replies: ["you changed it", "the airline did"]
      passenger:
        statements:
          - My plans have changed.
          - The flight is running as normal, but I can't make it.
          - work thing came up
          - My daughter's exam now falls on the day I was due to leave.
          - i booked the wrong dat
          - It's nothing you did, I've been taken ill.
        replies: ["my plans", "it's me"]
    goal:
      travel:
        statements:
          - I still want to travel.
          - Put me on another flight.
          - need a seat on a diff day
          - I'm not giving up the trip, I have to get there somehow.
          - pls rebok me
          - A departure later in the week would do nicely.
        replies: ["still travelling", "another flight"]
      abandon:
        statements:
          - I'm giving up the trip.
          - I don't want another flight.
          - not going anymore
          - There's no point in travelling now, so take me off the booking.
          - wanna call the whole thing of
          - I've decided to stay home.
        replies: ["give it up", "not going"]
    booked:
      direct:
        statements:
          - I booked on your website.
          - I didn't use an agent.
          - bought it in your app
          - I paid for the ticket at your own desk in the airport.
          - booked drectly
          - There was no middleman, I got the seat from the airline.
        replies: ["directly", "with you"]
      agent:
        statements:
          - I booked through a travel agent.
          - The ticket came from Expedia.
          - didnt buy it from you, used a comparison site
          - A lady at the holiday shop in town arranged it all.
          - thru an agncy
          - A tour operator issued the ticket.
        replies: ["an agent", "through an agency"]
    fare:
      basic:
        statements:
          - I have a basic ticket.
          - It was the cheapest fare you had.
          - not a flex ticket
          - I didn't pay the extra for flexibility.
          - its the savr fare
          - The confirmation says Economy Light, restrictions apply.
        replies: ["basic", "the cheap one"]
      flexible:
        statements:
          - My ticket is flexible.
          - I paid extra for a fare without restrictions.
          - its not the basic one, its the top fare
          - I always buy the fully refundable kind, just in case.
          - flexi tiket
          - The confirmation says Economy Flex.
        replies: ["flexible", "flex"]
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
