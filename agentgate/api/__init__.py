"""The wiring: settings, the engine, and the ways in that ``agentgate`` exports."""
