"""A turn: the three stages, the conductor that orders them, and the two drivers that do the waiting."""
