# What customers say in student_services.yaml. Model-written and model-labelled.
test:
  openers:
    - Dear student services, I have an enquiry.
    - uni question
    - I'm not sure which campus office I need.
    - Hello, could somebody at the university advise me?
  slots:
    topic:
      fees:
        statements:
          - It's about what the course costs.
          - can tuition be paid in instalments
          - I'm worried about the fees.
          - My question is on the price of the teaching.
        replies: ["fees", "tuition money"]
      accommodation:
        statements:
          - I need somewhere to live.
          - any rooms left in halls
          - It's about the dormitories.
          - My question is on lodgings near campus.
        replies: ["accommodation", "a place to stay"]
      exams:
        statements:
          - How do resits work?
          - when r finals held
          - It's about the exam timetable.
          - My question is on how papers are marked.
        replies: ["exams", "assessments"]
      fees or accommodation:
        statements:
          - It's a bill, either for teaching or for a room.
          - nothing to do with exams, one of the other two
    standing:
      enrolled:
        statements:
          - I'm a current student.
          - been attending lectures here since sept
          - I've already matriculated.
          - I'm past applying and well into my course.
        replies: ["enrolled", "already studying here"]
      applicant:
        statements:
          - I'm still applying.
          - waiting to hear if i get an offer
          - I haven't been admitted yet.
          - I hope to start with you next year if I'm accepted.
        replies: ["an applicant", "not enrolled so far"]
    origin:
      home:
        statements:
          - I was born and raised in this country.
          - im a local, no visa needed
          - I count as a home student.
          - I'm not from abroad.
        replies: ["home", "a citizen here"]
      overseas:
        statements:
          - I come from another country.
          - im an intl student
          - I need a visa to study here.
          - I'm a foreign national.
        replies: ["overseas", "from abroad"]
    level:
      undergraduate:
        statements:
          - The course is a bachelor's.
          - its a bsc in biology
          - It's for my first degree.
          - The programme is the kind you take straight from school.
        replies: ["undergrad", "bachelor level"]
      postgraduate:
        statements:
          - The course is a master's.
          - its a phd in history
          - The programme is an MBA.
          - It's an advanced degree, on top of the one I hold.
        replies: ["postgrad", "doctoral"]
    mode:
      full_time:
        statements:
          - The programme is full-time.
          - its the five days a week version
          - The course is not a part-time one.
        replies: ["full-time", "the full load"]
      part_time:
        statements:
          - The programme is part-time.
          - its the evening version, alongside a job
          - The course runs at half pace.
        replies: ["part-time", "a reduced load"]
