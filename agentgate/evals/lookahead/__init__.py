"""Whether lookahead pays: simulated users, and three arms on one model."""
