"""Training the small models that agentgate serves."""
