"""One kit for each protocol."""
