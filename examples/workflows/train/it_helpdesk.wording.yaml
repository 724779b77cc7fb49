# What customers say in it_helpdesk.yaml. Model-written and model-labelled.
train:
  openers:
    - Hi IT, I need a hand.
    - got a tech problem
    - Is this the help desk?
    - Something's not working and I have a deadline.
    - morning, can i raise a ticket
    - Sorry to bother you, I'm having computer trouble.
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
        replies: ["only me", "just myself"]
      several:
        statements:
          - My whole team has the same problem.
          - It isn't just me.
          - like 10 of us are stuck
          - The group chat is full of people complaining about the same thing.
          - evryone is getting it
          - Two colleagues have just told me they're affected as well.
        replies: ["colleagues too", "all of us"]
    trouble:
      login:
        statements:
          - I can't sign in.
          - My password keeps being rejected.
          - locked out of my acount
          - After three tries it said my account was suspended.
          - it wont take my credentials
          - The verification code is never accepted, so I'm stuck at the first screen.
        replies: ["signing in", "password"]
      connection:
        statements:
          - My connection keeps dropping.
          - I have no internet.
          - wifi is dead
          - Every site times out and the network icon has a red cross.
          - cant conect to any server
          - I go offline every few minutes and have to wait for the signal to return.
        replies: ["the connection", "network"]
      software:
        statements:
          - A program keeps crashing.
          - Excel freezes whenever I open a file.
          - the app wont launch
          - Since the update my editor closes itself and loses my work.
          - sofware bug, throws an error on save
          - The design tool hangs on its splash screen.
        replies: ["a program", "software"]
      login or connection:
        statements:
          - I can't get in, and I can't tell if it's my password or the network.
          - either my login or the wifi
          - It's not a program, it's one of the other two.
    place:
      office:
        statements:
          - I'm in the office.
          - I'm at my desk on the third floor.
          - on site today
          - I came in to headquarters this morning.
          - not remote, im in the bulding
          - I'm sitting in meeting room B.
        replies: ["office", "on site"]
      remote:
        statements:
          - I'm working from home.
          - I'm not in the office this week.
          - wfh today
          - I'm in a hotel on a business trip.
          - workin remotly
          - I'm at my kitchen table, two hundred miles from headquarters.
        replies: ["remote", "at home"]
    device:
      company:
        statements:
          - It's a company laptop.
          - IT gave me this machine when I joined.
          - work pc, has an asset tag
          - The computer isn't mine, it belongs to the firm.
          - its the corprate one
          - I'm using the standard issue notebook.
        replies: ["company", "the work one"]
      personal:
        statements:
          - It's my own laptop.
          - I bought this computer myself.
          - not a work machine
          - The PC belongs to me, and the firm has nothing to do with it.
          - persnal macbook
          - This is a bring-your-own device.
        replies: ["my own", "personal"]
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
