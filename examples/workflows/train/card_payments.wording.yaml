# What customers say in card_payments.yaml. Model-written and model-labelled.
train:
  openers:
    - Hi, I have a question about a card payment.
    - need help with a transaction
    - It's about a charge of 64.20.
    - Could you look at something on my account?
    - hello, querying a payment
    - Good evening, there's an entry in my banking app I'd like to discuss.
    - Good morning, I've been going through my statement.
    - hi, card query
    - It concerns an amount of 129.99.
    - Is this the card team?
    - Something on my account needs looking at.
    - Sorry to bother you about a transaction.
    - Hello there.
    - My card ends in 4471.
    - can u check a debit for me
    - I'm not happy about one item.
    - Please could an adviser assist?
    - I want to raise a dispute.
    - Thanks for picking this up.
    - It's about a payment to an online shop.
  slots:
    payer:
      me:
        statements:
          - I made the payment myself.
          - It's not fraud, that was me.
          - yeah i did buy that
          - I remember typing in my details and pressing pay.
          - its my own purchse
          - Nobody else was involved, I authorised it.
          - I tapped the card at the till myself.
          - I placed that order.
          - That purchase is mine.
          - I entered my PIN for it.
          - I recognise it, I booked it.
          - it was def me who paid
          - I agreed to the charge at the time.
          - I was the one at the checkout.
          - No one stole anything, I spent it.
          - I approved it in the app.
          - I've got the receipt from when I bought it.
          - It's a genuine transaction of mine.
          - I clicked buy.
          - I handed over the money willingly.
          - I don't deny making it.
          - I treated myself to it.
          - I knowingly signed for it.
        replies: ["yes", "it was me", "yep, mine", "myself", "yes I paid"]
      stranger:
        statements:
          - I never made this payment.
          - Someone else has been spending my money.
          - wasnt me!!
          - I was asleep when it happened and I certainly didn't approve it.
          - i dont reconise it at all
          - This looks like a thief's doing, because I bought nothing.
          - I've never heard of that shop.
          - Somebody else has been spending my money.
          - I didn't buy anything there.
          - That purchase isn't mine.
          - I was asleep when it was made.
          - I never agreed to this charge.
          - It was made in a country I've never visited.
          - My details must have been cloned.
          - I gave no one permission for it.
          - A scammer has used my account.
          - It's a bogus transaction.
          - I have no idea who made it, certainly not I.
          - Some crook went shopping with it.
          - I had nothing to do with that payment.
          - No one in my family ordered this.
          - looks fraudulent
          - I never authorised it.
        replies: ["no", "not me", "nope, not mine", "someone else", "no I never"]
    card:
      held:
        statements:
          - I still have my card.
          - The card is right here in my hand.
          - card isnt lost
          - I just checked my purse and the card's where it always is.
          - got the crad on me
          - My card has never left my possession.
          - It's safe in my purse.
          - I'm looking at the card now.
          - It has never left my pocket.
          - I haven't lost the card.
          - still got the plastic
          - The card is in my possession.
          - It's sitting on the kitchen table.
          - I keep it locked in a drawer, and it's there.
          - Nobody has taken my card.
          - I used the card at lunch and put it back in my bag.
          - I can read you the number off it.
          - The card isn't missing.
          - I checked and the card is where it should be.
          - It's tucked in my phone case.
          - card is on me
          - I have it in front of me.
          - The physical card is accounted for.
        replies: ["yes", "got it here", "yep, got it", "right here", "yes still have it"]
      missing:
        statements:
          - I've lost my card.
          - My wallet was taken on the bus with the card inside.
          - cant find the card anywhere
          - I've turned the house upside down and the card is gone.
          - card got stollen
          - I don't have the card any more.
          - My wallet was pinched on the train.
          - The card has vanished.
          - I've looked everywhere and it hasn't turned up.
          - I left it in a cash machine.
          - I no longer have the card.
          - card got nicked
          - It's not in my purse any more.
          - I must have dropped it somewhere.
          - A pickpocket took it.
          - I've mislaid the plastic.
          - My bag was snatched with the card inside.
          - I haven't seen the card since Saturday.
          - It's gone.
          - I left it in a taxi and never got it back.
          - I was mugged and they got the card.
          - no sign of my card anywhere
          - It's out of my possession.
          - The card has been misplaced.
        replies: ["no", "it's gone", "I don't", "nope, gone", "lost it", "no it was taken"]
    status:
      pending:
        statements:
          - It still shows as pending.
          - The payment hasn't cleared yet.
          - its greyed out and says processing
          - The amount is reserved but hasn't actually left my account.
          - still pendng
          - According to the app it's only a hold so far.
          - It's greyed out in the app.
          - The money is reserved but not taken yet.
          - It hasn't gone through so far.
          - It shows as an authorisation only.
          - still says awaiting
          - The funds are ring-fenced for now.
          - It isn't on the statement proper yet.
          - There's a little clock icon beside it.
          - It's yet to be finalised.
          - It's in limbo.
          - My available balance is down but the real balance isn't.
          - It's listed under upcoming transactions.
          - The charge hasn't posted.
          - It's only a temporary hold.
          - not completed yet
          - The payment is in progress.
          - The cash has not actually left.
          - It's waiting to clear.
        replies: ["pending", "not through yet", "still pending", "not yet", "hasn't cleared"]
      settled:
        statements:
          - The payment has gone through.
          - It's on my final statement.
          - not pending anymore
          - The money has well and truly left my account.
          - it cleard on monday
          - The app marks it as completed.
          - The money has left my account.
          - It's printed on last month's statement.
          - It's been fully debited.
          - It shows as completed.
          - already taken
          - The funds are with the shop now.
          - It isn't pending any more.
          - It was finalised days ago.
          - It's in the list of booked transactions.
          - The amount has been deducted for good.
          - The hold turned into a real charge.
          - It went out on the third.
          - The payment is done and dusted.
          - They've collected the cash.
          - its been processed in full
          - It's no longer greyed out.
          - My closing balance includes it.
          - It has a posting date.
        replies: ["gone through", "it's cleared", "completed", "it cleared", "not pending"]
    merchant:
      contacted:
        statements:
          - I've already spoken to the merchant.
          - The shop refused to help.
          - msged the seller twice, nothing
          - I spent an hour with the retailer's support and got nowhere.
          - alredy asked the store
          - The company that took it told me to talk to my bank.
          - I rang the shop and they refused to help.
          - The retailer told me to go to my bank.
          - I've written to the company three times.
          - The seller is ignoring my messages.
          - I went back to the store and argued with the manager.
          - tried the vendor already, no luck
          - Their customer service fobbed me off.
          - I opened a complaint with the business.
          - They promised me a refund when I called them.
          - I've taken it up with the trader.
          - I used their live chat and got nowhere.
          - The firm said no.
          - I've had no reply to my letter to the supplier.
          - I did speak to the people who charged me.
          - been back and forth with the shop for weeks
          - The restaurant knows, I told them.
          - I approached the retailer first.
          - I've exhausted things with the seller.
        replies: ["yes", "I have", "yes they refused"]
      untried:
        statements:
          - I haven't contacted the merchant.
          - The shop doesn't know about this yet.
          - came to u before trying the seller
          - I thought I'd ask the bank first and leave the retailer for later.
          - havnt asked the store
          - It never occurred to me to approach the company that took it.
          - I haven't rung the shop.
          - The retailer doesn't know about it yet.
          - I've not written to the company.
          - I came straight to the bank.
          - Should I try the store first?
          - not tried the vendor
          - I've had no contact with their customer service.
          - I never complained to the business.
          - You're my first port of call, ahead of the seller.
          - I've yet to take it up with the trader.
          - I wouldn't know how to reach the firm, so I haven't.
          - I didn't think of asking them.
          - I've said nothing to the supplier.
          - I wanted your advice before approaching the retailer.
          - havent got round to the shop
          - No word has passed between me and the merchant.
          - I skipped the seller.
          - I'd prefer not to deal with them, and so far I haven't.
        replies: ["no", "not yet", "no, you first"]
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
    - I'm getting in touch over a debit of 31 pounds.
    - card transaction query
    - Can somebody go through a charge with me?
  slots:
    payer:
      me:
        statements:
          - I'm the one who spent it.
          - i recognise it, thats my shopping
          - The transaction had my approval.
        replies: ["I did", "my own doing"]
      stranger:
        statements:
          - Whoever did this had no permission from me.
          - some scammer ran it up
          - That purchase has nothing to do with me.
        replies: ["I didn't", "definitely not mine"]
    card:
      held:
        statements:
          - The plastic is sitting on my desk.
          - im looking at my card as i type
          - Nobody has taken the card itself.
        replies: ["I do", "safe and sound"]
      missing:
        statements:
          - My card has vanished.
          - left my card in a taxi n never got it back
          - A pickpocket has my card now.
        replies: ["afraid not", "mislaid it"]
    status:
      pending:
        statements:
          - The money is earmarked but not taken.
          - hasnt been finalised
          - It's listed as awaiting completion.
        replies: ["still waiting to clear", "on hold"]
      settled:
        statements:
          - The funds were taken for good days ago.
          - its fully booked, no longer a hold
          - The charge has been finalised.
        replies: ["all done and debited", "posted"]
    merchant:
      contacted:
        statements:
          - I complained to the vendor and they fobbed me off.
          - the business keeps ignoring my messages
          - I took it up with the trader first.
        replies: ["already tried them", "did that"]
      untried:
        statements:
          - I've had no dealings with the vendor over this.
          - yet to say a word to the business
          - Talking to the trader is still on my list.
        replies: ["I haven't", "never tried them"]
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
