# What customers say in broadband.yaml. Model-written and model-labelled.
train:
  openers:
    - Hi, I'm having broadband trouble.
    - internet problem
    - I'd like to report a fault.
    - Can you check my line, please?
    - hello, account 552901, not happy with the service
    - Something is up with my home connection.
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
        replies: ["dead", "nothing at all"]
      slow:
        statements:
          - It's painfully slow.
          - It stays connected but crawls.
          - getting 2mb instead of 100
          - A small download takes me most of the evening.
          - realy sluggish
          - It never drops, the speed is just dreadful.
        replies: ["slow", "just the speed"]
      drops:
        statements:
          - It keeps cutting in and out.
          - The speed is fine, but it disconnects every half hour.
          - on off on off all day
          - It goes away for a minute and then comes back by itself.
          - keeps droping
          - My calls are cut short by brief disconnections.
        replies: ["in and out", "intermittent"]
      slow or drops:
        statements:
          - It works a bit, just badly.
          - not totally dead but not right
          - Videos stall, though I can't tell whether that's speed or dropouts.
    area:
      shared:
        statements:
          - My neighbours have the same problem.
          - The whole street is affected.
          - next door has it too
          - The village Facebook page is full of people reporting it.
          - its not just our hous
          - Every flat in the block is complaining.
        replies: ["yes", "them too"]
      single:
        statements:
          - My neighbours are fine.
          - It's only our house.
          - next door has no issues
          - I knocked on a few doors and nobody else is having trouble.
          - just our flat aparently
          - The rest of the street isn't affected.
        replies: ["no", "only us"]
    age:
      new:
        statements:
          - It's a brand new line.
          - We only switched to you this week.
          - got installed yesterday
          - I've just joined and the router arrived two days ago.
          - new custmer here
          - I haven't had the service long, it went live on Monday.
        replies: ["new", "just installed"]
      established:
        statements:
          - I've had this line for years.
          - We've been with you since 2019.
          - not a new install
          - I'm a loyal customer of nearly a decade.
          - had it for agess
          - The service was put in a long time ago.
        replies: ["a while", "years"]
    link:
      wireless:
        statements:
          - I'm on Wi-Fi.
          - I connect without a cable.
          - all wireless here
          - Nothing is plugged into the router, we use it over the air.
          - usin the wify
          - My laptop joins the 5GHz network from upstairs.
        replies: ["wifi", "wireless"]
      wired:
        statements:
          - I'm connected by cable.
          - My PC is plugged straight into the router.
          - ethernet, not wifi
          - I ran a long lead from the hub to my desk.
          - hardwierd
          - I don't use wireless at all.
        replies: ["cable", "ethernet"]
    history:
      first:
        statements:
          - This is the first time I've got in touch about it.
          - haven't told anyone there yet
          - I've not raised this with you until now.
          - You won't find an earlier ticket, because there isn't one.
          - frist message about this
          - I kept meaning to write and never did, so you're hearing it fresh.
        replies: ["no", "first time"]
      repeat:
        statements:
          - I've already contacted you about this.
          - third time im asking
          - I explained all this to a colleague of yours.
          - There should be a ticket open from our earlier chat.
          - folowing up on my last message
          - This isn't the first you've heard of it, I've written twice.
        replies: ["yes", "I have"]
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
