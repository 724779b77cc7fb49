name: parcel_delivery
description: Problems with a parcel sent by courier
examples:
  - I have a problem with a parcel
  - Where is my package?
  - Something went wrong with a delivery
options:
  customs: Late parcels that cross a border
  tracing: Finding late domestic parcels
  depot: Parcels left at the wrong address
  claims: Compensation to senders for insured damage
  goodwill: Damage to uninsured parcels
  contact_sender: Telling recipients that the sender must claim for damage
slots:
  issue:
    description: What went wrong
    question: Is the parcel late, delivered to the wrong place, or damaged?
    values: {late: 0.38, misdelivered: 0.15, damaged: 0.47}
    synonyms:
      late: [delayed, not arrived, still in transit]
      misdelivered: [wrong address, wrong house, left elsewhere]
      damaged: [broken, crushed, smashed]
  journey:
    description: Whether the parcel crosses a border
    question: Is it a domestic or an international shipment?
    values: {domestic: 0.6, international: 0.4}
    synonyms:
      domestic: [same country, national, within the country]
      international: [abroad, overseas, another country]
  role:
    description: Whether the customer sent the parcel or is to receive it
    question: Are you the sender or the recipient?
    values: {sender: 0.62, recipient: 0.38}
    synonyms:
      sender: [I sent it, I shipped it, I posted it]
      recipient: [addressed to me, sent to me, receiver]
  insurance:
    description: Whether extra cover was bought
    question: Was the parcel insured?
    values: {insured: 0.55, uninsured: 0.45}
    synonyms:
      insured: [covered, extra cover, protection]
      uninsured: [no insurance, not covered, no cover]
  packaging:
    description: What the goods were packed in
    question: Was it packed in a box or an envelope?
    values: {box: 0.7, envelope: 0.3}
    synonyms:
      box: [carton, cardboard, crate]
      envelope: [padded bag, mailer, jiffy bag]
rules:
  - {when: {issue: late, journey: international}, then: customs}
  - {when: {issue: late}, then: tracing}
  - {when: {issue: misdelivered}, then: depot}
  - {when: {role: recipient}, then: contact_sender}
  - {when: {insurance: insured}, then: claims}
  - {then: goodwill}
