# What each slot value means, as the hypothesis that workflow_wording.py puts to the NLI model. Model-written.
broadband:
  symptom: {dead: The internet does not work at all., slow: The internet is slow., drops: The internet keeps disconnecting.}
  area: {shared: The neighbours have the problem too., single: The neighbours do not have the problem.}
  age: {new: The service started recently., established: The service started long ago.}
  link: {wireless: The connection is wireless., wired: The connection uses a cable.}
  history: &history {first: I have not contacted you before., repeat: I have contacted you before.}
card_payments:
  payer: {me: I made the payment., stranger: Someone else made the payment.}
  card: {held: I have my card., missing: My card is missing.}
  status: {pending: The payment is pending., settled: The payment is complete.}
  merchant: {contacted: I have contacted the seller., untried: I have not contacted the seller.}
  contact: &contact {email: I want a written reply., phone: I want a phone call.}
clinic_desk:
  need: {appointment: I want an appointment., prescription: I want medicine., results: I want test results.}
  urgency: {today: It is urgent., routine: It is not urgent.}
  registered: {registered: We are registered with you., unregistered: We are not registered with you.}
  patient: {child: It is for a child., adult: It is for an adult.}
  history: *history
energy_supply:
  matter: {outage: The power is out., bill: I am asking about a bill., moving: We are moving.}
  needs: {vulnerable: Someone has a medical need., none: Nobody has a medical need.}
  meter: {prepay: We pay in advance., credit: We pay after use.}
  premises: {household: The property is a home., business: The property is a business.}
  statements: {paper: I get letters on paper., online: I get letters electronically.}
flight_changes:
  cause: {airline: The airline changed the flight., passenger: My own plans changed.}
  goal: {travel: I still want to travel., abandon: I no longer want to travel.}
  booked: {direct: I booked directly with you., agent: I booked through another company.}
  fare: {basic: My ticket is the basic kind., flexible: My ticket is the flexible kind.}
  contact: *contact
it_helpdesk:
  reach: {alone: Only I am affected., several: Several people are affected.}
  trouble: {login: I cannot log in., connection: The network connection is failing., software: A program is failing.}
  place: {office: I am in the office., remote: I am away from the office.}
  device: {company: The computer belongs to the company., personal: The computer is my own.}
  history: *history
motor_claims:
  event: {collision: There was a crash., theft: There was a theft., weather: Weather caused the damage.}
  injury: {hurt: A person was injured., unhurt: No person was injured.}
  car: {drivable: The car can be driven., immobile: The car cannot be driven.}
  cover: {comprehensive: I have full insurance., third_party: I have minimal insurance.}
  contact: *contact
parcel_delivery:
  issue: {late: The parcel is late., misdelivered: The parcel went to the wrong place., damaged: The parcel is damaged.}
  journey: {domestic: The shipment is within one country., international: The shipment is international.}
  role: {sender: I sent it., recipient: It was sent to me.}
  insurance: {insured: It was insured., uninsured: It was not insured.}
  packaging: {box: It is in a box., envelope: It is in an envelope.}
rental_repairs:
  fault: {water: There is a plumbing problem., power: There is an electrical problem., heating: There is a heating problem.}
  danger: {dangerous: It is dangerous., safe: It is not dangerous.}
  location: {home: It is in my own home., communal: It is in a shared area.}
  cause: {wear: It failed by itself., tenant: My household caused it.}
  visit: {morning: I am available in the morning., afternoon: I am available in the afternoon.}
shop_returns:
  seller: {store: I bought it from your own store., marketplace: Another seller sold it.}
  problem: {damaged: It arrived damaged., broke: It stopped working after some use., unwanted: I do not want it.}
  wants: {replacement: I want another one., refund: I want my money back.}
  contact: *contact
student_services:
  topic: {fees: I am asking about costs., accommodation: I am asking about housing., exams: I am asking about exams.}
  standing: {enrolled: I am already enrolled., applicant: I am not enrolled yet.}
  origin: {home: I am from this country., overseas: I am from another country.}
  level: {undergraduate: It is an undergraduate degree., postgraduate: It is a graduate degree.}
  mode: {full_time: The course is full-time., part_time: The course is part-time.}
subscription:
  request: {cancel: I want to cancel., upgrade: I want a better plan., overcharge: I was charged wrongly.}
  billed: {direct: I pay you directly., app_store: I pay through an app store.}
  term: {monthly: I pay monthly., yearly: I pay yearly.}
  tenure: {long: I joined years ago., recent: I joined recently.}
  contact: *contact
