"""One module for each framework. They translate, and leave every decision to the engine."""
