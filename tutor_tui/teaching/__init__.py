"""The teacher, in plain Python: no terminal is needed to hold a conversation."""
