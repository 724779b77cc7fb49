"""The belief layer on the truth benchmark."""
