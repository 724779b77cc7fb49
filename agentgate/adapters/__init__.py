"""Models and wire protocols. Adapters translate; they decide nothing."""
