"""Sensors turn a conversation into a ``Problem``. None of them decides."""
