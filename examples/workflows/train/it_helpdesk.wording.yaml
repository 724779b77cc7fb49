# What customers say in it_helpdesk.yaml. Model-written and model-labelled.
train:
  openers:
    - Hi IT, I need a hand.
    - got a tech problem
    - Is this the help desk?
    - Something's not working and I have a deadline.
    - morning, can i raise a ticket
    - Sorry to bother you, I'm having computer trouble.
    - Good afternoon, could a technician help?
    - hey, IT issue
    - My staff number is 20931.
    - Have I reached support?
    - I'm stuck and can't get on with my job.
    - Sorry to add to your queue.
    - Hello there.
    - This is Priya from accounts.
    - can u take a look at something
    - Technology is against me today.
    - Please could someone assist?
    - I need to log a fault.
    - Thanks for picking this up.
    - Something odd is going on.
  slots:
    reach:
      alone:
        statements:
          - It's only happening to me.
          - Everyone else on my team is fine.
          - just me afaik
          - I asked around and nobody else has the problem.
          - my colleages are all ok
          - I seem to be the one unlucky person.
          - The person next to me has no trouble.
          - My teammates are working normally.
          - I'm the only one affected.
          - No one else has noticed anything.
          - It works for all my coworkers.
          - jus me
          - It's limited to my account.
          - The others can carry on as usual.
          - None of my colleagues see it.
          - I checked in the team chat and it's me alone.
          - It isn't hitting anybody else.
          - My manager tried and hers is fine.
          - It's an isolated case.
          - The rest of the department is unaffected.
          - evryone else is ok
          - I'm on my own with this.
          - One user, and that's me.
          - Why does it pick on me and nobody else?
        replies: ["only me", "just myself", "no one else", "only mine", "the others are fine"]
      several:
        statements:
          - My whole team has the same problem.
          - It isn't just me.
          - like 10 of us are stuck
          - The group chat is full of people complaining about the same thing.
          - evryone is getting it
          - Two colleagues have just told me they're affected as well.
          - The person next to me has it too.
          - My teammates are all stuck.
          - I'm not the only one affected.
          - Lots of people have noticed.
          - It's failing for all my coworkers.
          - all of us
          - It's across the department.
          - The others can't carry on either.
          - Five of my colleagues see it.
          - The team chat is full of the same complaint.
          - It's hitting the entire floor.
          - My manager tried and got the same.
          - It's company-wide.
          - Nobody in our group can work.
          - evryone has it
          - Multiple users are reporting it.
          - Half the staff are in the same boat.
        replies: ["colleagues too", "all of us", "others too", "the whole team", "not just me"]
    trouble:
      login:
        statements:
          - I can't sign in.
          - My password keeps being rejected.
          - locked out of my acount
          - After three tries it said my account was suspended.
          - it wont take my credentials
          - The verification code is never accepted, so I'm stuck at the first screen.
          - It says my credentials are invalid.
          - My account has been suspended after too many tries.
          - The two-factor code is rejected.
          - I can't get past the sign-in screen.
          - cant log on
          - It doesn't recognise my username.
          - My password has expired.
          - Authentication keeps failing.
          - I need a reset to get into my account.
          - Single sign-on says access denied.
          - The authenticator never prompts me.
          - It won't accept my PIN.
          - I'm shut out of my profile.
          - pasword not working
          - The network is fine, it just won't let me in.
          - It keeps asking who I am and refusing the answer.
          - My logon details are being turned down.
        replies: ["signing in", "password", "my password", "can't log in"]
      connection:
        statements:
          - My connection keeps dropping.
          - I have no internet.
          - wifi is dead
          - Every site times out and the network icon has a red cross.
          - cant conect to any server
          - I go offline every few minutes and have to wait for the signal to return.
          - No websites will load.
          - The VPN keeps dropping.
          - I can't reach any servers.
          - It says no network available.
          - The wireless signal keeps disappearing.
          - cant get online
          - Every ping times out.
          - The shared drives are unreachable.
          - The ethernet link is down.
          - I keep getting disconnected.
          - There's a globe with a cross in the taskbar.
          - I have no connectivity.
          - The internet is crawling and cutting out.
          - It can't get an IP address.
          - netwrok is down
          - My password is fine, I just can't reach anything.
          - The tunnel won't establish.
          - Nothing gets in or out over the line.
        replies: ["the connection", "network", "the network", "internet", "can't connect"]
      software:
        statements:
          - A program keeps crashing.
          - Excel freezes whenever I open a file.
          - the app wont launch
          - Since the update my editor closes itself and loses my work.
          - sofware bug, throws an error on save
          - The design tool hangs on its splash screen.
          - Excel freezes when I open a file.
          - Outlook closes by itself.
          - The accounts package throws an error.
          - Word won't launch.
          - An update broke my editor.
          - app keeps crashin
          - The installer fails halfway.
          - Photoshop hangs on the splash screen.
          - The spreadsheet tool says not responding.
          - There's a bug in the reporting tool.
          - PowerPoint quits whenever I save.
          - One of my applications is misbehaving.
          - The PDF reader shows blank pages.
          - Teams crashes on start-up.
          - sofware glitch
          - I'm logged in and online, but the program won't run.
          - My macros have stopped running.
          - The browser needs reinstalling.
        replies: ["a program", "software", "an app", "Excel", "the software"]
      login or connection:
        statements:
          - I can't get in, and I can't tell if it's my password or the network.
          - either my login or the wifi
          - It's not a program, it's one of the other two.
          - No application is at fault, I just can't get through.
          - could be my account or the network
          - It's either sign-in or connectivity.
          - The programs are fine, it's something before that.
          - I can't tell whether it's refusing me or not reaching the server.
    place:
      office:
        statements:
          - I'm in the office.
          - I'm at my desk on the third floor.
          - on site today
          - I came in to headquarters this morning.
          - not remote, im in the bulding
          - I'm sitting in meeting room B.
          - I'm on the third floor at headquarters.
          - I came in to work today.
          - I'm on the premises.
          - You can find me by the printers.
          - in the ofice
          - I'm not working from home.
          - I badged in this morning.
          - I'm at our main site.
          - I'm in the open-plan area near reception.
          - I commuted in as usual.
          - I'm at the branch.
          - Pop up to my cubicle.
          - I'm on campus with the team.
          - at hq today
          - I'm hot-desking downstairs from you.
          - I'm physically at the workplace.
          - I'm here in person, not remote.
        replies: ["office", "on site", "at work", "HQ"]
      remote:
        statements:
          - I'm working from home.
          - I'm not in the office this week.
          - wfh today
          - I'm in a hotel on a business trip.
          - workin remotly
          - I'm at my kitchen table, two hundred miles from headquarters.
          - I'm at my kitchen table.
          - I didn't come in today.
          - I'm off the premises.
          - I'm working out of a cafe.
          - "wfh"
          - I'm not in the office.
          - I'm in my spare bedroom.
          - I'm at a client's site abroad.
          - I'm on the train.
          - I'm at the airport.
          - I'm miles away from headquarters.
          - I'm dialling in from my flat.
          - at home today
          - I'm on the road this week.
          - I'm away from the workplace.
          - I'm staying at my parents' house and working there.
        replies: ["remote", "at home", "remotely", "away"]
    device:
      company:
        statements:
          - It's a company laptop.
          - IT gave me this machine when I joined.
          - work pc, has an asset tag
          - The computer isn't mine, it belongs to the firm.
          - its the corprate one
          - I'm using the standard issue notebook.
          - IT gave me this machine.
          - It has an asset tag on the lid.
          - The firm owns the laptop.
          - It was issued when I joined.
          - It's my employer's equipment.
          - work pc
          - It's not my own computer.
          - It's a managed device.
          - You set this one up and handed it to me.
          - It's the standard staff ThinkPad.
          - The business paid for it.
          - I have to give it back when I leave.
          - It came from procurement.
          - It's a loaner from your department.
          - its the firms kit
          - The organisation supplied it.
          - It runs the corporate image.
          - It belongs to work.
        replies: ["company", "the work one", "work's", "the firm's", "issued by IT", "not mine"]
      personal:
        statements:
          - It's my own laptop.
          - I bought this computer myself.
          - not a work machine
          - The PC belongs to me, and the firm has nothing to do with it.
          - persnal macbook
          - This is a bring-your-own device.
          - I bought this machine myself.
          - It has no asset tag.
          - The laptop belongs to me.
          - It was a birthday present.
          - It's the family computer.
          - "byod"
          - It's not a work computer.
          - It's an unmanaged device.
          - IT has never touched this one.
          - It's my gaming PC.
          - I paid for it out of my own pocket.
          - I've had this MacBook since university.
          - I got it from a shop with my savings.
          - I borrowed my wife's laptop.
          - its my own kit
          - The firm didn't supply it.
          - It's privately owned.
          - I'm using mine rather than the company's.
        replies: ["my own", "personal", "I own it", "my personal one", "not the company's"]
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
    - Could a technician help me out?
    - tech support pls
    - I'd like to log a fault.
  slots:
    reach:
      alone:
        statements:
          - My coworkers are carrying on without any bother.
          - im the sole one hit
          - No one but me has noticed anything.
        replies: ["me alone", "nobody else"]
      several:
        statements:
          - Half the department is in the same boat.
          - others r seeing it as well
          - My manager and the interns have hit it too.
        replies: ["lots of us", "not only me"]
    trouble:
      login:
        statements:
          - It claims my username is invalid.
          - authentication fails every time
          - I've forgotten my passphrase.
        replies: ["logging on", "getting into my account"]
      connection:
        statements:
          - Nothing loads because the link keeps cutting out.
          - zero bars, no web access
          - I can't get online.
        replies: ["connectivity", "the internet"]
      software:
        statements:
          - Word quits the moment I paste anything.
          - my spreadsheet thing locks up constantly
          - One of my applications refuses to install.
        replies: ["an application", "it's an app"]
      login or connection:
        statements:
          - Might be my credentials, might be the internet.
          - no app is at fault, beyond that im lost
    place:
      office:
        statements:
          - I commuted in today.
          - here at hq by reception
          - I'm on company premises.
        replies: ["at work, in person", "in the building"]
      remote:
        statements:
          - I'm set up in a cafe today.
          - away from the building, at my parents place
          - I telecommute.
        replies: ["off site", "from my flat"]
    device:
      company:
        statements:
          - My employer supplied the hardware.
          - this machine came from ur department
          - The laptop is business property.
        replies: ["firm's", "it was issued to me"]
      personal:
        statements:
          - The machine was paid for out of my pocket.
          - using my private notebook
          - This computer was a birthday present.
        replies: ["mine", "it belongs to me"]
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
