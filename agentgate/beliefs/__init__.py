"""What the assistant holds true, how firmly it says so, and when it changes its mind."""
