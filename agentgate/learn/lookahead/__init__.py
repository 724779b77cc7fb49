"""Training a chat model for the lookahead loop. Needs the ``train`` extra."""
