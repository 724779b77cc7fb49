"""The judges of a reply, compared on rated dialogues and on a small multilingual set."""
