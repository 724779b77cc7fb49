"""Draft, predict the user's reply, revise: Zeng, Das, Saar-Tsechansky and Leqi (2026), arXiv:2610.12872."""
