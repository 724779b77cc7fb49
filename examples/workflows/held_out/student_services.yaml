name: student_services
description: Enquiries to a university's student services
examples:
  - I'm a student and need some advice
  - I have a question about my fees, exams or accommodation
  - Who at the university can help me?
options:
  admissions: People who have not yet enrolled
  international_office: Fees of students from abroad
  finance: Fees of home students
  housing: Student accommodation
  graduate_school: Exams of postgraduates
  exams_office: Exams of undergraduates
slots:
  topic:
    description: What the enquiry is about
    question: Is it about fees, accommodation or exams?
    values: {fees: 0.42, accommodation: 0.22, exams: 0.36}
    synonyms:
      fees: [tuition, payment, invoice]
      accommodation: [housing, halls, dorm, room]
      exams: [tests, resit, assessment]
  standing:
    description: Whether the person has enrolled
    question: Are you already enrolled, or still applying?
    values: {enrolled: 0.82, applicant: 0.18}
    synonyms:
      enrolled: [current student, already studying, registered]
      applicant: [applying, prospective, not yet enrolled]
  origin:
    description: Whether the person is a home or an overseas student
    question: Are you a home student or from overseas?
    values: {home: 0.6, overseas: 0.4}
    synonyms:
      home: [domestic, local, resident]
      overseas: [international, from abroad, foreign]
  level:
    description: The level of study
    question: Is your course undergraduate or postgraduate?
    values: {undergraduate: 0.58, postgraduate: 0.42}
    synonyms:
      undergraduate: [bachelor's, first degree, BA, BSc]
      postgraduate: [master's, PhD, doctorate]
  mode:
    description: Whether the course is full-time or part-time
    question: Is the course full-time or part-time?
    values: {full_time: 0.75, part_time: 0.25}
    synonyms:
      full_time: [full time, full-time]
      part_time: [part time, part-time, evenings]
rules:
  - {when: {standing: applicant}, then: admissions}
  - {when: {topic: fees, origin: overseas}, then: international_office}
  - {when: {topic: fees}, then: finance}
  - {when: {topic: accommodation}, then: housing}
  - {when: {level: postgraduate}, then: graduate_school}
  - {then: exams_office}
