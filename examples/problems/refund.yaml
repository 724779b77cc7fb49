# With no prior, the worst case counts. Handing off is an answer like any other.
goals: {first order: null, second order: null, both orders: null}
answers:
  refund the first: {first order: 1, second order: -2, both orders: 0.4}
  refund the second: {first order: -2, second order: 1, both orders: 0.4}
  refund both: {first order: -1, second order: -1, both orders: 1}
  hand off: {first order: 0.3, second order: 0.3, both orders: 0.3}
questions:
  one or both:
    price: 0.15
    replies: {one: [first order, second order], both: [both orders]}
  which orders:
    price: 0.25
    replies: {first: [first order], second: [second order], both: [both orders]}
