# What customers say in clinic_desk.yaml. Model-written and model-labelled.
train:
  openers:
    - Hello, is this the surgery?
    - hi, got a request for the practice
    - I hope reception can help.
    - Good morning, I have an enquiry.
    - Sorry to trouble the front desk.
    - quick one for the clinic
    - Good afternoon, is that reception?
    - hey, need the surgery's help
    - The surname is Brandt.
    - Is this the medical centre?
    - I have something to ask the practice.
    - Sorry to be a bother.
    - Hello there.
    - I couldn't get through on the switchboard.
    - can u help me w something
    - I wonder if you could sort something out.
    - Please could someone assist?
    - I'm using the online form.
    - Thanks for picking this up.
    - It's a health matter.
  slots:
    need:
      appointment:
        statements:
          - I'd like to book an appointment.
          - A doctor needs to take a look at this rash.
          - need a slot with the gp
          - I'm after a consultation, face to face if possible.
          - apointment pls
          - It's not about medicine or tests, it's to see someone.
          - Can the doctor fit us in?
          - Someone should examine this lump.
          - Is there a free slot with the nurse?
          - We'd like to come in and be seen.
          - I want to arrange a check-up.
          - need 2 see a dr
          - Please put us in the diary.
          - This cough needs listening to.
          - Has the GP any availability?
          - Ten minutes with a clinician would do.
          - A visit to the surgery is what's needed.
          - Could we schedule a time with Dr Shah?
          - The knee needs looking at in person.
          - I'd like to talk some symptoms over with a physician.
          - book us in pls
          - It's not for tablets, it's to be examined.
          - When is the next opening to see somebody?
          - We need a sit-down with the doctor.
        replies: ["appointment", "to see a doctor", "a visit", "to be seen", "a booking", "see the GP"]
      prescription:
        statements:
          - It's for a repeat prescription.
          - The tablets need reordering.
          - inhaler refill
          - Could the doctor sign off another month of the usual medicine?
          - perscription renewal
          - I'm asking for more of the same medication.
          - The tablets are running out.
          - Another inhaler is needed.
          - Can you send a script to the chemist?
          - The pills need renewing.
          - We need more of the usual cream.
          - need meds
          - Please reissue the antibiotics.
          - The insulin needs topping up.
          - The pharmacy says the doctor has to sign for another box.
          - I'm ordering the next lot of medicine.
          - We're down to the last strip of capsules.
          - Same drugs as before, same dose.
          - The bottle is nearly empty.
          - Could you authorise a further supply?
          - perscription pls
          - No need to see anyone, only the medication.
          - It's for the eye drops again.
          - A fresh batch of statins, please.
        replies: ["prescription", "medication", "medicine", "tablets", "a script"]
      results:
        statements:
          - I'm asking about test results.
          - Has the blood work come back?
          - want to know what the xray showed
          - A sample was sent to the lab and I'd like to hear the outcome.
          - scan resluts
          - I'm chasing the report on the swab.
          - Has the lab sent anything back?
          - I'm asking what the scan showed.
          - Are the bloods in?
          - I'd like to know the outcome of the X-ray.
          - A sample was handed in and we want the findings.
          - any news on the swab
          - What were the cholesterol numbers?
          - Did the biopsy come back clear?
          - We're waiting to hear about the urine test.
          - Was it positive or negative?
          - The MRI report should be with you.
          - I want the readings from the screening.
          - Has pathology reported?
          - Please tell me how the tests turned out.
          - resuts pls
          - No need to see anyone, only to hear what the lab found.
          - Blood was taken and I'm after the figures.
          - What did the ultrasound say?
        replies: ["results", "the blood test", "the lab findings", "bloods", "the scan"]
      prescription or results:
        statements:
          - No visit needed, the note just says to ask for either medicine or results.
          - not an appointment anyway
          - It's the pills or the lab report, I forget which.
          - It's not to see anybody.
          - either meds or the lab, not sure which
          - No booking is needed, it's one of the other two.
          - It could be the tablets or the tests.
          - Nobody has to come in for it.
    urgency:
      today:
        statements:
          - It has to be today.
          - This can't wait.
          - "urgent!!"
          - I'm really worried and need this sorted within hours.
          - asap plese
          - Tomorrow would be too late.
          - It can't wait until tomorrow.
          - This needs sorting before you close.
          - asap please
          - It has to be this afternoon.
          - It's an emergency.
          - We need it within hours.
          - Things are getting worse by the minute.
          - Tomorrow will be too late.
          - Please treat it as top priority.
          - It must be handled immediately.
          - need it by tonight
          - Time is critical.
          - We can't hold on any longer.
          - It's really pressing.
          - Straight away, if you possibly can.
          - This is not something to leave.
          - Please hurry.
          - It's needed this very morning.
        replies: ["today", "it's urgent", "now", "asap", "it can't wait", "today please"]
      routine:
        statements:
          - It can wait.
          - There's no rush.
          - not urgent
          - Any time in the next fortnight would be perfectly all right.
          - whenevr suits
          - It doesn't have to be today.
          - Next week would be fine.
          - There's no hurry.
          - whenever suits you
          - Any time this month will do.
          - It's not an emergency.
          - Take your time.
          - We're happy to wait a fortnight.
          - It's low priority.
          - At your convenience.
          - no panic
          - It'll keep.
          - After the holidays is soon enough.
          - Put others ahead of us.
          - A few days won't matter.
          - I'm just planning ahead.
          - Sometime down the line is ok.
        replies: ["it can wait", "no hurry", "whenever", "next week", "not today"]
    registered:
      registered:
        statements:
          - We're registered with you.
          - Our family has been on your books for years.
          - existing patient
          - You'll have the records, as this is our usual practice.
          - alredy signed up here
          - We aren't new, Dr Shah is our regular GP.
          - We've been with this practice for years.
          - You already hold the medical records.
          - Dr Shah is our usual GP.
          - We're on your books.
          - You'll find the details in your system.
          - already a patient here
          - The joining forms were done long ago.
          - This has always been our surgery.
          - We were seen here in the spring.
          - We're enrolled with you.
          - There's a file under our name.
          - We come here regularly.
          - No need to sign up, that's done.
          - I can give you the patient number you issued.
          - we belong to this clinic
          - We aren't new to the practice.
          - You've treated the whole family before.
          - Our notes are with you.
        replies: ["yes", "registered", "yep", "we are", "yes, for years", "already on the list"]
      unregistered:
        statements:
          - We aren't registered with you.
          - We've just moved here and haven't joined a practice.
          - new patient
          - You won't find a record because we've never been to you.
          - not singed up yet
          - We're still on the list of a different surgery.
          - We've never been to this practice.
          - You won't have any medical records.
          - Our GP is still the one in our old town.
          - You won't find the details in your system.
          - not a patient here yet
          - We haven't filled in the joining forms.
          - We've only recently come to the area and have no doctor.
          - We're visitors here.
          - We'd need to enrol first.
          - There's no file under our name.
          - We belong to a different surgery.
          - How do we sign up with you?
          - We have no patient number.
          - havent joined yet
          - We're new to the practice.
          - You've never treated any of us.
          - Our notes haven't been transferred, as we've not applied.
        replies: ["no", "not yet", "no, new here", "we aren't"]
    patient:
      child:
        statements:
          - It's for my six-year-old.
          - The patient is a child.
          - its for the baby
          - I'm asking on behalf of my little boy, who's in primary school.
          - for my todler
          - It's not for a grown-up, she's nine.
          - It's for my little boy.
          - She's six.
          - The patient is a toddler.
          - It concerns our newborn.
          - He's still at primary school.
          - for my 9 yr old
          - I'm asking as the mum of a small girl.
          - It's for a minor.
          - My youngest is the patient.
          - He's only eighteen months.
          - It's about my teenager, who is fourteen.
          - She's in nursery.
          - The patient is under sixteen.
          - It's for the little one.
          - its for my grandson, hes 4
          - It isn't for a grown-up.
          - This is about an infant.
          - I'm the parent of the youngster concerned.
        replies: ["a child", "my kid", "a kid", "my boy", "a toddler", "she's seven"]
      adult:
        statements:
          - It's for me, and I'm 42.
          - The patient is an adult.
          - for my husband
          - I'm asking on behalf of my elderly mother.
          - its for a grown up
          - It's not for a child, he's retired.
          - It's for me, and I'm forty-two.
          - She's sixty.
          - The patient is a pensioner.
          - It concerns my elderly father.
          - He's retired.
          - for my partner
          - I'm the patient.
          - It's for someone over eighteen.
          - My mother is the patient.
          - He's in his thirties.
          - It's about my flatmate from work.
          - She's a grown woman.
          - The patient is middle-aged.
          - It's on my own behalf.
          - its for my grandad, hes 84
          - It isn't for a child.
          - This is about my spouse.
          - It's for a man of fifty.
        replies: ["an adult", "me, I'm 35", "me", "a grown-up", "my mum", "he's forty"]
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
    - Have I reached the health centre?
    - message for the gp reception
    - I wonder if the medical practice could assist.
  slots:
    need:
      appointment:
        statements:
          - Could a visit with the physician be arranged?
          - want to get a checkup in the diary
          - An examination in person is what's needed.
        replies: ["a consultation", "booking a visit"]
      prescription:
        statements:
          - Another pack of the pills is needed.
          - script needs reissuing
          - The eye drops have to be topped up.
        replies: ["meds", "a refill"]
      results:
        statements:
          - What did the laboratory find?
          - any news on the ultrasound findings
          - I'm after the numbers from the urine analysis.
        replies: ["lab findings", "test outcome"]
      prescription or results:
        statements:
          - One of the last two, nobody has to be seen.
          - anything but a booking
    urgency:
      today:
        statements:
          - It must be handled before you close tonight.
          - need it right this minute
          - Time is of the essence here.
        replies: ["straight away", "no, it can't wait"]
      routine:
        statements:
          - Next month is soon enough.
          - take ur time
          - This is low priority.
        replies: ["later is fine", "nothing pressing"]
    registered:
      registered:
        statements:
          - The file is in your system already.
          - been coming to u since 2015
          - Enrolment with you was completed long ago.
        replies: ["on your list", "of course"]
      unregistered:
        statements:
          - The enrolment forms haven't been filled in.
          - never used ur practice b4
          - We're not on your books.
        replies: ["afraid not", "still to join"]
    patient:
      child:
        statements:
          - This concerns my infant.
          - patient is 4 yrs old
          - It's about a youngster in my care.
        replies: ["a minor", "little one"]
      adult:
        statements:
          - This concerns my wife.
          - patient is 67 yrs old
          - It's about my grandfather.
        replies: ["over eighteen", "a grown man"]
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
