"""Fuzzing agentgate's own parsers and routes. See docs/faults.md."""
