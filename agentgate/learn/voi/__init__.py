"""Learning when and what to ask, from dialogues generated out of workflows."""
