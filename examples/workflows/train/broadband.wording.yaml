# What customers say in broadband.yaml. Model-written and model-labelled.
train:
  openers:
    - Hi, I'm having broadband trouble.
    - internet problem
    - I'd like to report a fault.
    - Can you check my line, please?
    - hello, account 552901, not happy with the service
    - Something is up with my home connection.
    - Good afternoon, could someone look into my internet?
    - hey, issue with the broadband
    - I'm writing about the service at 14 Mill Lane.
    - Is this technical support?
    - Our connection is giving us grief.
    - Sorry to be a pain, I need some help.
    - Hello there.
    - My account is under the name Okafor.
    - can u help with my fibre
    - I'm not getting what I pay for.
    - Please could an adviser assist?
    - Something's wrong and I work from home.
    - Thanks for picking this up.
    - I have a complaint about the line.
  slots:
    symptom:
      dead:
        statements:
          - The connection is completely dead.
          - Nothing loads at all.
          - zero internet
          - It isn't slow, there is simply no service.
          - totaly down
          - Not one page has opened all day, not even for a second.
          - We can't get online whatsoever.
          - The router shows a solid red light and nothing gets through.
          - no connection since last night
          - Every site says server not found.
          - It went off this morning and never came back.
          - There's no signal coming down the line.
          - Total blackout.
          - We're cut off entirely.
          - not a single byte
          - It's been offline for two days straight.
          - Nothing works, not even email.
          - The internet light is out and stays out.
          - It won't connect at all.
          - I can't even run a speed test.
          - It doesn't come and go, it's just gone.
          - Complete loss of service.
          - The line has packed up altogether.
        replies: ["dead", "nothing at all", "completely off", "no service", "it's gone entirely", "won't connect"]
      slow:
        statements:
          - It's painfully slow.
          - It stays connected but crawls.
          - getting 2mb instead of 100
          - A small download takes me most of the evening.
          - realy sluggish
          - It never drops, the speed is just dreadful.
          - Pages take forever to open.
          - It's like being on dial-up.
          - The speed test shows a fraction of what I pay for.
          - everything lags
          - It's steady but at a snail's pace.
          - Uploading one photo takes ten minutes.
          - Films only play in blurry low quality.
          - It works, eventually.
          - barely 1 meg
          - The loading wheel spins for ages before anything appears.
          - The bandwidth is pitiful.
          - Downloads trickle in.
          - It's like wading through treacle.
          - Always online, never fast.
          - I can make a cup of tea while a website loads.
          - It isn't cutting out, it's only crawling.
          - Throughput has fallen to a tenth.
          - not nearly as quick as it should be
        replies: ["slow", "just the speed", "very laggy", "it's the speed", "takes ages"]
      drops:
        statements:
          - It keeps cutting in and out.
          - The speed is fine, but it disconnects every half hour.
          - on off on off all day
          - It goes away for a minute and then comes back by itself.
          - keeps droping
          - My calls are cut short by brief disconnections.
          - It comes and goes.
          - I get kicked off several times an hour.
          - One minute it's there and the next it isn't.
          - keeps losing connection then reconnecting
          - The light flicks between green and red.
          - It's really unstable.
          - I'm thrown out of meetings and have to rejoin.
          - It vanishes at random and returns.
          - up and down like a yoyo
          - It won't hold for more than ten minutes.
          - The service is patchy and flaky.
          - Fast when it works, but it keeps falling over.
          - We get lots of short outages.
          - It resyncs constantly.
          - I lose it for a few seconds, over and over.
          - Works, stops, works again.
          - It isn't dead, it just won't stay on.
          - random dropouts all evening
        replies: ["in and out", "intermittent", "comes and goes", "dropping", "on and off", "unstable"]
      slow or drops:
        statements:
          - It works a bit, just badly.
          - not totally dead but not right
          - Videos stall, though I can't tell whether that's speed or dropouts.
          - There is some service, but it's poor.
          - I can get online, it's just not good.
          - either lag or dropouts, hard to tell which
          - It isn't completely off, that's all I can say.
          - It half works.
    area:
      shared:
        statements:
          - My neighbours have the same problem.
          - The whole street is affected.
          - next door has it too
          - The village Facebook page is full of people reporting it.
          - its not just our hous
          - Every flat in the block is complaining.
          - The people opposite are offline as well.
          - Everyone on our road is moaning about it.
          - The local group chat is full of the same complaint.
          - same for the whole estate
          - The lady upstairs has it too.
          - It's hit the entire village.
          - Other houses nearby are in the same boat.
          - The corner shop is suffering as well.
          - We aren't the only household.
          - Half the town seems to be affected.
          - Both sides of us report the same.
          - all the neighbors r down too
          - It's right across the postcode.
          - Several families in the close have told me theirs is bad.
          - The man two doors down came to ask if mine was playing up like his.
          - Nobody around here has a decent connection.
          - It's widespread locally.
          - The other residents are equally stuck.
        replies: ["yes", "them too", "yes they do", "yeah same", "the whole road"]
      single:
        statements:
          - My neighbours are fine.
          - It's only our house.
          - next door has no issues
          - I knocked on a few doors and nobody else is having trouble.
          - just our flat aparently
          - The rest of the street isn't affected.
          - The people opposite are online with no trouble.
          - Everyone else on our road is happy.
          - Nobody in the local group chat has noticed anything.
          - only this address
          - The lady upstairs says hers is perfect.
          - It's confined to our property.
          - Other houses nearby are unaffected.
          - I'm borrowing next door's, which works well.
          - We're the only household with it.
          - No one else in the block has complained.
          - Both sides of us say theirs is normal.
          - neighbors r all good
          - It isn't an area thing.
          - I asked along the close and we're the odd ones out.
          - The man two doors down is streaming away happily.
          - It seems to be ours alone.
          - The rest of the village is ok.
          - None of the other residents have it.
        replies: ["no", "only us", "no they don't", "just me", "theirs is fine"]
    age:
      new:
        statements:
          - It's a brand new line.
          - We only switched to you this week.
          - got installed yesterday
          - I've just joined and the router arrived two days ago.
          - new custmer here
          - I haven't had the service long, it went live on Monday.
          - The engineer only fitted it on Friday.
          - Our activation date was three days ago.
          - We've just moved over from another provider.
          - signed up last week
          - I've only just unboxed the hub.
          - This is day one of the contract.
          - We haven't even had our first bill.
          - It was connected this morning.
          - The welcome pack is still on the table.
          - We moved in at the weekend and had it put in.
          - only been with u a few days
          - It's a fresh installation.
          - The order completed very recently.
          - We're newcomers to your service.
          - It's less than a fortnight old.
          - I set it up for the first time last night.
          - It's not an old line, it's barely been switched on.
          - We transferred to you this month.
        replies: ["new", "just installed", "brand new", "a few days", "recent", "only just got it"]
      established:
        statements:
          - I've had this line for years.
          - We've been with you since 2019.
          - not a new install
          - I'm a loyal customer of nearly a decade.
          - had it for agess
          - The service was put in a long time ago.
          - The engineer fitted it back in 2016.
          - We've renewed the contract three times.
          - It ran perfectly for six years.
          - been with u forever
          - I've been paying you since before the pandemic.
          - We're old customers.
          - It's been in since we bought the house, long ago.
          - This line is older than my teenager.
          - We've had the same package for many winters.
          - I've lost count of the bills I've paid you.
          - had it about 4 yrs
          - It isn't a recent installation.
          - We're well past our minimum term.
          - We signed up ages ago.
          - It's been here for eighteen months or more.
          - I'm a long-standing subscriber.
          - Nothing new about it, we've always used you.
          - After all this time with you I expect better.
        replies: ["a while", "years", "ages", "had it a long time", "old line", "not new"]
    link:
      wireless:
        statements:
          - I'm on Wi-Fi.
          - I connect without a cable.
          - all wireless here
          - Nothing is plugged into the router, we use it over the air.
          - usin the wify
          - My laptop joins the 5GHz network from upstairs.
          - I pick up the signal on my tablet.
          - We only use phones and iPads around the house.
          - There are no leads between my computer and the hub.
          - over wlan
          - I join by choosing the network name and typing the key.
          - My laptop has no ethernet port.
          - I see three bars of signal in the bedroom.
          - I'm not plugged in.
          - It's all cordless.
          - Everything goes through the mesh.
          - I sit in the garden and connect by radio.
          - no wires involved
          - I've never used a cable.
          - I'm on the 2.4 band.
          - My devices aren't physically attached to anything.
          - I roam from room to room with it.
          - wi fi only
          - It reaches my computer through the air.
        replies: ["wifi", "wireless", "wi-fi", "no wires", "not cable"]
      wired:
        statements:
          - I'm connected by cable.
          - My PC is plugged straight into the router.
          - ethernet, not wifi
          - I ran a long lead from the hub to my desk.
          - "hardwierd"
          - I don't use wireless at all.
          - There's a cord from the hub to my computer.
          - I'm on a LAN lead.
          - It goes into the yellow socket on the back of the router.
          - cat6 direct to the modem
          - My desktop has no wireless card.
          - I've switched the wifi off and use a wire.
          - It's a physical connection.
          - The console is hooked up with a network cable.
          - We had the house cabled with sockets in each room.
          - I'm tethered to the box by a wire.
          - rj45 into port 1
          - Nothing goes over the air here.
          - I'm not on Wi-Fi.
          - The lead runs under the carpet to my tower.
          - My machine is attached directly to the hub.
          - It's hard-wired.
          - I plug in.
          - A patch lead joins the two.
        replies: ["cable", "ethernet", "wired", "by a lead", "LAN", "not wifi"]
    history:
      first:
        statements:
          - This is the first time I've got in touch about it.
          - haven't told anyone there yet
          - I've not raised this with you until now.
          - You won't find an earlier ticket, because there isn't one.
          - frist message about this
          - I kept meaning to write and never did, so you're hearing it fresh.
          - You have no record of this yet.
          - I've never mentioned it to anybody at your end.
          - not spoken to anyone about this so far
          - This is a fresh enquiry.
          - No case has been opened yet.
          - Nobody on your side knows about it.
          - I'm only now getting round to reporting it.
          - never rang or wrote before
          - I don't have a reference number, as I haven't asked before.
          - You're the first person I've told.
          - There's no previous correspondence.
          - this isnt a follow up
          - I put off contacting you until this moment.
          - No earlier calls or messages from me.
          - I've had no dealings with your staff over this.
          - It's my initial report.
          - havent logged it previously
          - This will be news to you.
          - I'm not chasing anything, it's a new request.
          - Up to now I've kept quiet about it.
          - "1st time asking"
          - I have yet to speak to any of your team.
          - We've not discussed it at any point.
          - I'm starting from scratch with you here.
        replies: ["no", "first time", "never", "not yet", "no I haven't", "this is the first"]
      repeat:
        statements:
          - I've already contacted you about this.
          - third time im asking
          - I explained all this to a colleague of yours.
          - There should be a ticket open from our earlier chat.
          - folowing up on my last message
          - This isn't the first you've heard of it, I've written twice.
          - I rang about this last Tuesday.
          - Here I am again with the same thing.
          - I'm chasing an earlier request.
          - Someone promised to get back to me and never did.
          - I was given a case number last time.
          - already reported it, nothing happened
          - How many times do I have to tell you?
          - Check your notes, we've been through this.
          - I spoke to one of your team yesterday.
          - still waiting on a reply to my previous email
          - This is my fourth attempt to get it sorted.
          - I'm fed up with repeating myself.
          - The last person I talked to said it was in hand.
          - me again
          - Please reopen my old ticket.
          - I've been in touch several times.
          - It's not a new request, I logged it a fortnight ago.
          - As I said when I phoned, it needs sorting.
          - "2nd time ive had to ask"
          - Your records will show my earlier complaint.
          - We had a long conversation about it before.
          - I wrote in and never heard back.
          - Any update on what I sent you?
          - You know about this one already.
        replies: ["yes", "I have", "yep", "twice", "yes, last week", "several times", "more than once"]
test:
  openers:
    - My broadband needs looking at.
    - got an issue with the net at home
    - Is this where I get help with my internet?
  slots:
    symptom:
      dead:
        statements:
          - We're entirely cut off.
          - not a single byte getting thru
          - There's no sign of life from it whatsoever.
        replies: ["fully out", "stone dead"]
      slow:
        statements:
          - Pages open at a snail's pace.
          - speedtest gives a tenth of what i pay for
          - Everything takes ages to come through.
        replies: ["crawling", "too sluggish"]
      drops:
        statements:
          - The service comes and goes.
          - loses sync then recovers, over n over
          - One moment I'm online and the next I'm not.
        replies: ["it flickers", "keeps bouncing"]
      slow or drops:
        statements:
          - There's some service, only it's poor.
          - could be lag or could be brief cuts
    area:
      shared:
        statements:
          - Folks up and down the road are suffering as well.
          - entire estate is hit
          - The couple opposite say theirs is the same.
        replies: ["they do", "all of them"]
      single:
        statements:
          - Ours is the one home on the road with this.
          - ppl opposite say theirs is perfect
          - Other households nearby have no complaints.
        replies: ["they don't", "theirs is okay"]
    age:
      new:
        statements:
          - My contract began three days back.
          - only just signed up
          - Activation day was this Tuesday.
        replies: ["days old", "freshly set up"]
      established:
        statements:
          - We're on our third contract renewal.
          - been a subscriber forever
          - The installation dates from before the pandemic.
        replies: ["a long time", "it's an old one"]
    link:
      wireless:
        statements:
          - We rely on the router's radio signal.
          - no wires, just the wlan
          - My devices aren't plugged in to the hub.
        replies: ["over the air", "by Wi-Fi"]
      wired:
        statements:
          - There's a cord from my computer to the modem.
          - im on a lan lead
          - I use a physical link to the box.
        replies: ["plugged in", "by wire"]
    history:
      first:
        statements:
          - Nobody on your side has heard from me so far.
          - never reported it b4
          - There's no previous conversation to look up.
        replies: ["I haven't", "not until now"]
      repeat:
        statements:
          - Here I am again, chasing the same matter.
          - spoke to one of ur agents already
          - My previous enquiry went nowhere.
        replies: ["yep, twice", "I did"]
