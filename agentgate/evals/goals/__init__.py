"""Measuring the open-goal sensor, its screen and the rules for impatience."""
