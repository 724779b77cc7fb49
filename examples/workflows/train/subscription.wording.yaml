# What customers say in subscription.yaml. Model-written and model-labelled.
train:
  openers:
    - Hi, it's about my subscription.
    - question about my streaming account
    - I need some help with my membership.
    - hello, is this member support
    - My username is filmfan88.
    - Could someone open my account for me?
  slots:
    request:
      cancel:
        statements:
          - I want to cancel.
          - Please close my membership.
          - done with this service, get me out
          - I hardly watch anything, so I'd like to stop.
          - cancle it
          - I don't want to carry on subscribing.
        replies: ["cancel", "I'm leaving"]
      upgrade:
        statements:
          - I'd like to upgrade.
          - Move me up to the premium plan.
          - want 4k and more screens
          - The family keeps fighting over one stream, so we need a bigger package.
          - upgarde pls
          - I'm not leaving, I want the higher tier.
        replies: ["upgrade", "a bigger plan"]
      overcharge:
        statements:
          - I've been charged twice.
          - The amount taken is wrong.
          - my bill is too high, thats not the agreed price
          - There's an extra fee on my statement that I can't account for.
          - overchraged
          - I'm querying a payment that shouldn't have been taken.
        replies: ["a charge", "the bill"]
      cancel or upgrade:
        statements:
          - The bill is right, I just can't stay on this plan as it is.
          - either going bigger or leaving, not decided
          - It's not about a charge, it's one of the other two.
    billed:
      direct:
        statements:
          - I pay you directly.
          - I signed up on your website with my card.
          - not thru apple or google
          - The payments go straight from my bank to your company.
          - direct debbit to you
          - You bill me yourselves, with no app store involved.
        replies: ["directly", "to you"]
      app_store:
        statements:
          - I pay through Apple.
          - It's billed by Google Play.
          - goes via itunes
          - I subscribed inside the iPhone app, so it's on my Apple ID.
          - app stor billing
          - I don't pay you directly, my phone's store collects it.
        replies: ["Apple", "through Google"]
    term:
      monthly:
        statements:
          - My plan is monthly.
          - I pay every month.
          - not on the annual one
          - It's a rolling plan that renews on the 5th of each month.
          - montly sub
          - I'm billed twelve times a year.
        replies: ["monthly", "each month"]
      yearly:
        statements:
          - My plan is yearly.
          - I pay for twelve months up front.
          - annual sub
          - It renews once a year, every March.
          - anual plan
          - I'm not on monthly billing, it's one lump sum.
        replies: ["yearly", "annual"]
    tenure:
      long:
        statements:
          - I've been a member for six years.
          - I joined back when you first launched.
          - loyal customer, 4 yrs+
          - I've been with you for well over two years.
          - member for agess
          - I'm hardly a newcomer, it's been nearly a decade.
        replies: ["yes", "much longer"]
      recent:
        statements:
          - I joined a few months ago.
          - I'm a fairly new member.
          - only signed up last spring
          - I've been with you for less than two years.
          - joind recently
          - I haven't been a subscriber for long.
        replies: ["no", "less than that"]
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
    - I'm contacting you regarding my video service.
    - need assistance w my sub
    - Who deals with memberships?
  slots:
    request:
      cancel:
        statements:
          - Terminate my account, please.
          - time for me to quit
          - I wish to bring the subscription to an end.
        replies: ["ending it", "unsubscribe"]
      upgrade:
        statements:
          - Bump me to your best package.
          - happy to pay more to lose the ads
          - I'm after the next level up.
        replies: ["going up a tier", "the better plan"]
      overcharge:
        statements:
          - More money went out than should have.
          - theres a duplicate debit
          - My latest invoice has a mistake on it.
        replies: ["a billing error", "disputing a fee"]
      cancel or upgrade:
        statements:
          - I'm torn between quitting and the top tier.
          - nothing to do with a wrong payment
    billed:
      direct:
        statements:
          - You hold my Visa details and charge it yourselves.
          - no middleman takes my payments
          - The invoices come from your own firm.
        replies: ["straight to you", "on your site"]
      app_store:
        statements:
          - It's an in-app purchase on my Android.
          - the receipts come from cupertino, not u
          - The Play Store handles the payments.
        replies: ["via my iPad's store", "Google does it"]
    term:
      monthly:
        statements:
          - It renews every thirty days.
          - month by month deal
          - I never committed to a full year.
        replies: ["per month", "the rolling one"]
      yearly:
        statements:
          - I'm billed each January for the year ahead.
          - on the 365 day pass
          - Mine is the per annum arrangement.
        replies: ["once a year", "the 12-month one"]
    tenure:
      long:
        statements:
          - My account is five years old.
          - been around since the dvd days
          - I'm one of your veterans.
        replies: ["easily", "way more than that"]
      recent:
        statements:
          - My account is barely a year old.
          - im a newbie here
          - I started watching with you this autumn.
        replies: ["not that long", "under two"]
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
