"""The proxy. It translates between HTTP and the engine, and decides nothing."""
