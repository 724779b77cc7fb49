# What customers say in shop_returns.yaml. Model-written and model-labelled.
train:
  openers:
    - Hi, I need help with something I ordered.
    - hello, got a question about a purchase
    - I'm writing about order 48213.
    - Can someone look at my recent order?
    - Good morning. It's about the lamp I bought.
    - hey its about the blender i got
    - Good afternoon, I ordered from your site.
    - hey, order issue
    - The order number is 77120.
    - Is this customer service?
    - It concerns a pair of headphones.
    - Sorry to bother you about a purchase.
    - Hello there.
    - The account is under Lindqvist.
    - can u help with a return
    - I need to send something back.
    - Please could an adviser assist?
    - It's about the kettle.
    - Thanks for picking this up.
    - What's the procedure for returns?
  slots:
    seller:
      store:
        statements:
          - I bought it straight from you.
          - It wasn't a third party, it was your own shop.
          - the listing said sold by you guys
          - Your company is named as the seller on the invoice.
          - got it from ur own stock
          - I always avoid those outside vendors, so this was one of your own listings.
          - It was sold and dispatched by you.
          - It's your own-brand product, from your warehouse.
          - No other seller was involved.
          - I picked it up in one of your branches.
          - The receipt has only your name on it.
          - bought off u directly
          - It wasn't from the marketplace.
          - You were the retailer.
          - It came out of your own inventory.
          - I ordered from your main catalogue.
          - There was no independent trader in between.
          - My money went to your company itself.
          - It's a first-party item.
          - Your official shop supplied it.
          - from you lot
          - You sold it to me yourselves.
          - The page didn't mention any partner, only you.
          - It shipped from your depot under your name.
        replies: ["your store", "from you", "your own shop", "you", "direct", "not marketplace"]
      marketplace:
        statements:
          - It came from a marketplace seller.
          - Some other company sold it through your site.
          - wasnt sold by you, it was a reseller
          - The invoice has the name of a trader I'd never heard of.
          - "3rd party vendor sold it"
          - I only noticed afterwards that the listing belonged to an independent shop using your platform.
          - It was sold by a company called GadgetHub on your site.
          - An independent trader listed it.
          - A different seller was involved.
          - It came from one of your partner merchants.
          - The receipt has some other firm's name on it.
          - bought off a 3rd party
          - It wasn't from your own store.
          - You were only the platform.
          - It came from a reseller's inventory.
          - I ordered from a small business that uses your website.
          - A private individual was selling it.
          - My money went to an external supplier.
          - The vendor has its own storefront and ratings.
          - Some overseas dealer supplied it.
          - from some random seller
          - You didn't sell it yourselves.
          - The page said fulfilled by a partner.
          - It shipped from another shop's depot.
        replies: ["marketplace", "a third party", "an outside seller", "a reseller", "another vendor", "not your store"]
    problem:
      damaged:
        statements:
          - It arrived damaged.
          - When I opened the box it was already in pieces.
          - came smashed
          - The courier must have dropped it, there was a huge dent before I'd even unwrapped it.
          - it was craked right out of the packaging
          - I never got to use it because it didn't survive the trip.
          - It was in pieces when I opened the box.
          - The courier must have dropped it.
          - The parcel turned up crushed, and so did the contents.
          - It had a dent straight out of the packaging.
          - The glass was shattered on delivery.
          - It got wrecked in the post.
          - I unwrapped it and found a big scratch.
          - It was already chipped when it got here.
          - The carton was soaked and the item ruined.
          - It was bent before I ever used it.
          - Shipping destroyed it.
          - It showed up with the handle snapped off.
          - It didn't survive the journey.
          - arived cracked
          - It was torn when I unpacked it.
          - I heard it rattling as the driver handed it over.
          - It reached me in a broken state.
        replies: ["damaged", "broken on arrival", "came broken", "in the post", "on delivery", "out of the box"]
      broke:
        statements:
          - It broke after a few months.
          - Worked fine at first and now it won't turn on.
          - it was perfect on delivery but has since died
          - I used it daily since spring, and last night it just gave up.
          - stoped working after 6 weeks
          - Nothing wrong when it came, the fault developed later.
          - It worked for three weeks and then quit.
          - The motor burnt out after a few uses.
          - It was fine at first but won't switch on now.
          - It packed up yesterday.
          - The battery no longer holds a charge.
          - conked out after a month
          - The hinge gave way in normal use.
          - It developed a fault over time.
          - It arrived perfect and has since gone wrong.
          - The screen went black while I was using it.
          - The stitching came apart after a couple of washes.
          - It gave up the ghost.
          - It used to run well, but not any more.
          - It began leaking a fortnight in.
          - stoped working
          - It wore out far too soon.
          - Halfway through a job it cut out for good.
          - It lasted only until spring.
        replies: ["broke later", "failed in use", "after a while", "it quit", "in use"]
      unwanted:
        statements:
          - I've changed my mind about it.
          - Nothing's wrong with it, it's just not for me.
          - dont like the colour
          - It works perfectly but it looks awful in my kitchen.
          - ordered it by mistake tbh
          - It isn't faulty, I simply don't want it.
          - There's nothing wrong with it, I just don't like it.
          - The colour doesn't suit me.
          - I ordered it by mistake.
          - It's the wrong size for me.
          - I found a better one elsewhere.
          - not my thing
          - It was a gift and I already have one.
          - I've had second thoughts.
          - It works perfectly but I have no use for it.
          - It doesn't go with my room.
          - I regret buying it.
          - It's still sealed and surplus to requirements.
          - It was an impulse buy.
          - It isn't faulty, only not to my taste.
          - dont fancy it anymore
          - I've gone off it.
          - Turns out I can do without it.
          - It's not what I had in mind.
        replies: ["just unwanted", "don't want it", "don't like it", "not needed", "just not for me"]
      damaged or broke:
        statements:
          - It doesn't work, and I can't say whether it came like that.
          - its faulty, no idea since when
          - Something's wrong with it, maybe from shipping, maybe not.
          - It's defective, but I only just tried it so I can't say when it happened.
          - broken one way or another
          - I do want it, it just doesn't work.
          - It may have come like that or failed since.
          - There's a fault of some sort.
    wants:
      replacement:
        statements:
          - I'd like a replacement.
          - Just send me another one.
          - dont want the cash, want a swap
          - If you could ship a different unit out to me that would settle it.
          - exchnage it please
          - I'm not after a refund, I'd take another in its place.
          - Please send another.
          - I'd like to swap it.
          - Ship me the same model again.
          - I still want the product, only one that's right.
          - Keep the money and post a fresh one.
          - just swap it pls
          - I don't want a refund.
          - A like-for-like substitute would do.
          - Can I trade it for a different unit?
          - Get a working one out to me.
          - I'd rather have the item than the cash.
          - Could you resend it?
          - An identical one would make me happy.
          - Dispatch a second one.
          - replacment please
          - Switch it for another.
          - I need the thing, so deliver it again.
          - Take this one and give me a good one.
        replies: ["replacement", "a new one", "another one", "a swap", "send a new one", "not a refund"]
      refund:
        statements:
          - I want my money back.
          - Please put the amount back on my card.
          - no replacement, just refund me
          - I don't need another one sent, being paid back is enough.
          - refnd pls
          - All I ask is that the charge gets reversed.
          - Please credit my card.
          - I'd like the cash returned.
          - Reverse the payment.
          - I don't want another one.
          - Give me back what I paid.
          - just refund pls
          - No replacement, thanks.
          - Put the forty pounds back in my account.
          - I want to be paid back in full.
          - Cancel the sale and return the funds.
          - I'd rather have the cash than the item.
          - Could you undo the charge?
          - I expect the purchase price back.
          - Send the amount to my PayPal.
          - refnd please
          - I'll take the money and shop elsewhere.
          - Don't send anything, only my payment.
          - I want reimbursing.
        replies: ["refund", "money back", "cash", "my money", "credit my card", "not a replacement"]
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
    - Who do I talk to about an item I bought?
    - need a hand with my headphones order
    - Afternoon, this concerns a kettle I purchased.
  slots:
    seller:
      store:
        statements:
          - No other merchant was involved, only yourselves.
          - its one of the things you sell yourselves
          - The receipt shows your own store as the vendor.
        replies: ["you directly", "the store"]
      marketplace:
        statements:
          - The merchant was an outfit called BrightDeals, not you.
          - you only hosted the listing, someone else did the selling
          - I got it from one of your partner sellers.
        replies: ["an outside one", "marketplace seller"]
    problem:
      damaged:
        statements:
          - The parcel was crushed and so was the thing inside.
          - showed up with the side split open
          - It had been wrecked by the time it reached my door.
        replies: ["it came that way", "arrived in bits"]
      broke:
        statements:
          - It ran well for half a year before packing in.
          - was ok for a while, now its dead
          - After a good stretch of normal use the switch has gone.
        replies: ["it quit after a while", "later on"]
      unwanted:
        statements:
          - It's in flawless condition, I've just gone off it.
          - not my style after all
          - Turns out I have no use for this model.
        replies: ["second thoughts", "simply not keen"]
      damaged or broke:
        statements:
          - It's defective, though I couldn't tell you when that happened.
          - either it came bad or went bad
    wants:
      replacement:
        statements:
          - Can I trade it for another?
          - keep the money and post me a fresh one
          - A substitute is what I'm hoping for.
        replies: ["swap it", "another, please"]
      refund:
        statements:
          - I expect to be reimbursed in full.
          - dont bother sending another, return what i paid
          - Credit the price to my bank account.
        replies: ["the cash", "a refund, thanks"]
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
