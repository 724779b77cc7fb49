# What customers say in card_payments.yaml. Model-written and model-labelled.
train:
  openers:
    - Hi, I have a question about a card payment.
    - need help with a transaction
    - It's about a charge of 64.20.
    - Could you look at something on my account?
    - hello, querying a payment
    - Good evening, there's an entry in my banking app I'd like to discuss.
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
        replies: ["yes", "it was me"]
      stranger:
        statements:
          - I never made this payment.
          - Someone else has been spending my money.
          - wasnt me!!
          - I was asleep when it happened and I certainly didn't approve it.
          - i dont reconise it at all
          - This looks like a thief's doing, because I bought nothing.
        replies: ["no", "not me"]
    card:
      held:
        statements:
          - I still have my card.
          - The card is right here in my hand.
          - card isnt lost
          - I just checked my purse and the card's where it always is.
          - got the crad on me
          - My card has never left my possession.
        replies: ["yes", "got it here"]
      missing:
        statements:
          - I've lost my card.
          - My wallet was taken on the bus with the card inside.
          - cant find the card anywhere
          - I've turned the house upside down and the card is gone.
          - card got stollen
          - I don't have the card any more.
        replies: ["no", "it's gone"]
    status:
      pending:
        statements:
          - It still shows as pending.
          - The payment hasn't cleared yet.
          - its greyed out and says processing
          - The amount is reserved but hasn't actually left my account.
          - still pendng
          - According to the app it's only a hold so far.
        replies: ["pending", "not through yet"]
      settled:
        statements:
          - The payment has gone through.
          - It's on my final statement.
          - not pending anymore
          - The money has well and truly left my account.
          - it cleard on monday
          - The app marks it as completed.
        replies: ["gone through", "it's cleared"]
    merchant:
      contacted:
        statements:
          - I've already spoken to the merchant.
          - The shop refused to help.
          - msged the seller twice, nothing
          - I spent an hour with the retailer's support and got nowhere.
          - alredy asked the store
          - The company that took it told me to talk to my bank.
        replies: ["yes", "I have"]
      untried:
        statements:
          - I haven't contacted the merchant.
          - The shop doesn't know about this yet.
          - came to u before trying the seller
          - I thought I'd ask the bank first and leave the retailer for later.
          - havnt asked the store
          - It never occurred to me to approach the company that took it.
        replies: ["no", "not yet"]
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
