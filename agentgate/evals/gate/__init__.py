"""Whole conversations with a user who has a hidden goal, through the gate and through four baselines."""
