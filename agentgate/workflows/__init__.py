"""Workflows: options, the facts that decide between them, and which fact to ask for next."""
