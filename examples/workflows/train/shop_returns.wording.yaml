# What customers say in shop_returns.yaml. Model-written and model-labelled.
train:
  openers:
    - Hi, I need help with something I ordered.
    - hello, got a question about a purchase
    - I'm writing about order 48213.
    - Can someone look at my recent order?
    - Good morning. It's about the lamp I bought.
    - hey its about the blender i got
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
        replies: ["your store", "from you"]
      marketplace:
        statements:
          - It came from a marketplace seller.
          - Some other company sold it through your site.
          - wasnt sold by you, it was a reseller
          - The invoice has the name of a trader I'd never heard of.
          - 3rd party vendor sold it
          - I only noticed afterwards that the listing belonged to an independent shop using your platform.
        replies: ["marketplace", "a third party"]
    problem:
      damaged:
        statements:
          - It arrived damaged.
          - When I opened the box it was already in pieces.
          - came smashed
          - The courier must have dropped it, there was a huge dent before I'd even unwrapped it.
          - it was craked right out of the packaging
          - I never got to use it because it didn't survive the trip.
        replies: ["damaged", "broken on arrival"]
      broke:
        statements:
          - It broke after a few months.
          - Worked fine at first and now it won't turn on.
          - it was perfect on delivery but has since died
          - I used it daily since spring, and last night it just gave up.
          - stoped working after 6 weeks
          - Nothing wrong when it came, the fault developed later.
        replies: ["broke later", "failed in use"]
      unwanted:
        statements:
          - I've changed my mind about it.
          - Nothing's wrong with it, it's just not for me.
          - dont like the colour
          - It works perfectly but it looks awful in my kitchen.
          - ordered it by mistake tbh
          - It isn't faulty, I simply don't want it.
        replies: ["just unwanted", "don't want it"]
      damaged or broke:
        statements:
          - It doesn't work, and I can't say whether it came like that.
          - its faulty, no idea since when
          - Something's wrong with it, maybe from shipping, maybe not.
    wants:
      replacement:
        statements:
          - I'd like a replacement.
          - Just send me another one.
          - dont want the cash, want a swap
          - If you could ship a different unit out to me that would settle it.
          - exchnage it please
          - I'm not after a refund, I'd take another in its place.
        replies: ["replacement", "a new one"]
      refund:
        statements:
          - I want my money back.
          - Please put the amount back on my card.
          - no replacement, just refund me
          - I don't need another one sent, being paid back is enough.
          - refnd pls
          - All I ask is that the charge gets reversed.
        replies: ["refund", "money back"]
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
