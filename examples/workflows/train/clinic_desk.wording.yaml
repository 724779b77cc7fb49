# What customers say in clinic_desk.yaml. Model-written and model-labelled.
train:
  openers:
    - Hello, is this the surgery?
    - hi, got a request for the practice
    - I hope reception can help.
    - Good morning, I have an enquiry.
    - Sorry to trouble the front desk.
    - quick one for the clinic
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
        replies: ["appointment", "to see a doctor"]
      prescription:
        statements:
          - It's for a repeat prescription.
          - The tablets need reordering.
          - inhaler refill
          - Could the doctor sign off another month of the usual medicine?
          - perscription renewal
          - I'm asking for more of the same medication.
        replies: ["prescription", "medication"]
      results:
        statements:
          - I'm asking about test results.
          - Has the blood work come back?
          - want to know what the xray showed
          - A sample was sent to the lab and I'd like to hear the outcome.
          - scan resluts
          - I'm chasing the report on the swab.
        replies: ["results", "the blood test"]
      prescription or results:
        statements:
          - No visit needed, the note just says to ask for either medicine or results.
          - not an appointment anyway
          - It's the pills or the lab report, I forget which.
    urgency:
      today:
        statements:
          - It has to be today.
          - This can't wait.
          - urgent!!
          - I'm really worried and need this sorted within hours.
          - asap plese
          - Tomorrow would be too late.
        replies: ["today", "it's urgent"]
      routine:
        statements:
          - It can wait.
          - There's no rush.
          - not urgent
          - Any time in the next fortnight would be perfectly all right.
          - whenevr suits
          - It doesn't have to be today.
        replies: ["it can wait", "no hurry"]
    registered:
      registered:
        statements:
          - We're registered with you.
          - Our family has been on your books for years.
          - existing patient
          - You'll have the records, as this is our usual practice.
          - alredy signed up here
          - We aren't new, Dr Shah is our regular GP.
        replies: ["yes", "registered"]
      unregistered:
        statements:
          - We aren't registered with you.
          - We've just moved here and haven't joined a practice.
          - new patient
          - You won't find a record because we've never been to you.
          - not singed up yet
          - We're still on the list of a different surgery.
        replies: ["no", "not yet"]
    patient:
      child:
        statements:
          - It's for my six-year-old.
          - The patient is a child.
          - its for the baby
          - I'm asking on behalf of my little boy, who's in primary school.
          - for my todler
          - It's not for a grown-up, she's nine.
        replies: ["a child", "my kid"]
      adult:
        statements:
          - It's for me, and I'm 42.
          - The patient is an adult.
          - for my husband
          - I'm asking on behalf of my elderly mother.
          - its for a grown up
          - It's not for a child, he's retired.
        replies: ["an adult", "me, I'm 35"]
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
