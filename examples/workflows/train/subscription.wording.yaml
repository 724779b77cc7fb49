# What customers say in subscription.yaml. Model-written and model-labelled.
train:
  openers:
    - Hi, it's about my subscription.
    - question about my streaming account
    - I need some help with my membership.
    - hello, is this member support
    - My username is filmfan88.
    - Could someone open my account for me?
    - Good afternoon, I have an account with you.
    - hey, streaming question
    - The login is m.rossi.
    - Is this customer care?
    - Something needs doing on my plan.
    - Sorry to bother you about my account.
    - Hello there.
    - The membership is in my name.
    - can u help w my sub
    - I have a query about the video service.
    - Please could an adviser assist?
    - I couldn't find this in the help pages.
    - Thanks for picking this up.
    - It's about my TV package.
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
          - Shut my account down.
          - I'm quitting the service.
          - Please don't renew me.
          - I'd like to terminate.
          - Take me off your books.
          - i want out
          - I'm moving to a rival, so end it.
          - I can't afford it any more and need to stop.
          - Turn off the auto-renewal for good.
          - I no longer want the service.
          - This is my notice.
          - Discontinue my plan.
          - There's nothing left to watch, so goodbye.
          - How do I opt out altogether?
          - unsub me
          - I'm finished with you.
          - Make this payment my last.
          - Deactivate the membership.
        replies: ["cancel", "I'm leaving", "stop it", "to quit", "end it", "close the account"]
      upgrade:
        statements:
          - I'd like to upgrade.
          - Move me up to the premium plan.
          - want 4k and more screens
          - The family keeps fighting over one stream, so we need a bigger package.
          - upgarde pls
          - I'm not leaving, I want the higher tier.
          - I'd like the 4K tier.
          - Move me up a level.
          - We need to watch on more devices at once.
          - I want to get rid of the ads and will pay for it.
          - Put me on the family package.
          - bump me up
          - What's the next plan above mine?
          - I'd like to add the sports channels.
          - I'm happy to pay more for better quality.
          - Give me your top package.
          - My current tier is too limited.
          - Can I get extra profiles?
          - I want ultra HD.
          - Switch me to the higher one.
          - We've outgrown the basic plan.
          - I'd like more features.
          - I'm not leaving, I want more.
        replies: ["upgrade", "a bigger plan", "a higher tier", "go premium", "move up", "a better plan"]
      overcharge:
        statements:
          - I've been charged twice.
          - The amount taken is wrong.
          - my bill is too high, thats not the agreed price
          - There's an extra fee on my statement that I can't account for.
          - "overchraged"
          - I'm querying a payment that shouldn't have been taken.
          - You took the money two times.
          - My bill is higher than it should be.
          - There's a fee I don't recognise.
          - I was debited 17.99 instead of 9.99.
          - The invoice doesn't add up.
          - double billed
          - You've taken too much.
          - My discount wasn't applied.
          - Why did the amount jump?
          - There's a duplicate payment on my statement.
          - I've been billed for something I never ordered.
          - The price taken isn't the one agreed.
          - I'm disputing the last debit.
          - You owe me the difference.
          - "overchaged"
          - An extra sum came out.
          - I paid during what was meant to be a free trial.
          - The plan is fine, the charge is wrong.
        replies: ["a charge", "the bill", "a wrong payment"]
      cancel or upgrade:
        statements:
          - The bill is right, I just can't stay on this plan as it is.
          - either going bigger or leaving, not decided
          - It's not about a charge, it's one of the other two.
          - It's nothing to do with billing.
          - I'll either quit or move up a tier.
          - my plan has to change one way or the other
          - I'm torn between leaving and paying for more.
          - The payments are correct, it's the plan itself.
    billed:
      direct:
        statements:
          - I pay you directly.
          - I signed up on your website with my card.
          - not thru apple or google
          - The payments go straight from my bank to your company.
          - direct debbit to you
          - You bill me yourselves, with no app store involved.
          - You charge my Visa yourselves.
          - I signed up on your site and entered my card.
          - The payment goes straight to you.
          - Your name appears on my bank statement.
          - No app store is involved.
          - i pay u guys
          - It isn't through Apple or Google.
          - You collect it from my bank account.
          - I get the invoices from your company.
          - My card details are saved with you.
          - There's no middleman for the payments.
          - I subscribed in a web browser.
          - I have a standing order to you.
          - You bill me.
          - straight from my debit card to you
          - I set up the payment on your own page.
          - The receipts come from your billing team.
          - I never went through my phone's store.
        replies: ["directly", "to you", "not through Apple"]
      app_store:
        statements:
          - I pay through Apple.
          - It's billed by Google Play.
          - goes via itunes
          - I subscribed inside the iPhone app, so it's on my Apple ID.
          - app stor billing
          - I don't pay you directly, my phone's store collects it.
          - It's charged to my Apple ID.
          - I signed up inside the iPhone app and pay there.
          - The payment goes through the Play Store.
          - Google appears on my bank statement.
          - It was an in-app purchase.
          - via itunes
          - I don't pay you directly.
          - It comes out of my App Store balance.
          - I get the invoices from Apple.
          - It's listed under subscriptions in my phone's settings.
          - My Android account handles the payments.
          - I subscribed on my iPad with Face ID.
          - I pay with Play gift cards.
          - Google bills me.
          - thru the appstore
          - It's bundled with my iCloud charges.
          - The receipts come from Cupertino.
          - My phone's store takes the money.
        replies: ["Apple", "through Google", "the app store", "in-app"]
    term:
      monthly:
        statements:
          - My plan is monthly.
          - I pay every month.
          - not on the annual one
          - It's a rolling plan that renews on the 5th of each month.
          - montly sub
          - I'm billed twelve times a year.
          - I pay every four weeks or so.
          - It renews on the 5th of every month.
          - There are twelve small payments a year.
          - It's a thirty-day plan.
          - I'm not tied in for a year.
          - "9.99 pm"
          - I pay as I go, a month at a time.
          - I never took the annual deal.
          - I was billed in March, April and May.
          - It comes out after each payday.
          - There's no long commitment.
          - It's the short rolling kind.
          - The charge recurs every 30 days.
          - I'm billed per calendar month.
          - "montly"
          - It rolls over from one month to the next.
          - A little goes out monthly.
          - I didn't prepay for the year.
        replies: ["monthly", "each month", "every month", "month by month", "not annual"]
      yearly:
        statements:
          - My plan is yearly.
          - I pay for twelve months up front.
          - annual sub
          - It renews once a year, every March.
          - anual plan
          - I'm not on monthly billing, it's one lump sum.
          - I pay once a year.
          - It renews every January.
          - There's one big payment that covers twelve months.
          - It's a 365-day plan.
          - I'm tied in for the year.
          - "99 pa"
          - I paid for the whole year up front.
          - I took the annual deal.
          - I'm billed each autumn.
          - It comes out in one lump sum.
          - I committed to a full year for the discount.
          - It's the 12-month contract.
          - The charge recurs on the anniversary.
          - I'm billed per annum.
          - "anual"
          - It isn't month to month.
          - I'm prepaid until next summer.
          - It's a year-long pass.
        replies: ["yearly", "annual", "annually", "per annum", "not monthly"]
    tenure:
      long:
        statements:
          - I've been a member for six years.
          - I joined back when you first launched.
          - loyal customer, 4 yrs+
          - I've been with you for well over two years.
          - member for agess
          - I'm hardly a newcomer, it's been nearly a decade.
          - I joined in 2015.
          - I've been subscribed for six years.
          - I was with you when you launched.
          - I'm one of your oldest customers.
          - It's been the best part of a decade.
          - member since forever
          - My kids have grown up with this account.
          - I signed up well before the pandemic.
          - This is my fifth year.
          - I've stayed loyal for ages.
          - I passed the three-year mark a while back.
          - I'm a veteran subscriber.
          - I'm hardly a newcomer.
          - I've had it since my student days, long ago.
          - "4+ yrs with u"
          - I remember your old logo from when I started.
          - I go back a long way with you.
          - I've been paying you for more years than I can count.
        replies: ["yes", "much longer", "yep", "five years", "yes, ages"]
      recent:
        statements:
          - I joined a few months ago.
          - I'm a fairly new member.
          - only signed up last spring
          - I've been with you for less than two years.
          - joind recently
          - I haven't been a subscriber for long.
          - I've been subscribed for six weeks.
          - I only started this spring.
          - I'm one of your newest customers.
          - It's been less than a year.
          - newbie here
          - My free trial has only just ended.
          - I signed up last Christmas.
          - This is my first year.
          - I haven't been with you long.
          - I'm nowhere near the two-year mark.
          - I'm a fairly fresh subscriber.
          - I'm a newcomer.
          - I've had it about eighteen months.
          - "3 months with u"
          - I opened the account the other day.
          - I came on board lately.
          - I've barely begun using it.
        replies: ["no", "less than that", "a few months", "no, only just"]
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
