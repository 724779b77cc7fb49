"""Asking the best question: simulated customers of workflows, and real text."""
