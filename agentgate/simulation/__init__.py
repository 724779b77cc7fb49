"""Tasks with hidden requirements, and a simulated user who holds them. Nothing here calls a model."""
