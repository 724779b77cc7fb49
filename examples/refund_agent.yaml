tools:
  refund_order:
    risk: irreversible
    arguments:
      amount: {confirm_above: 200}
