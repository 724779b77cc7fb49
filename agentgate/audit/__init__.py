"""Checking the log, from a database or from an export, and signing it."""
