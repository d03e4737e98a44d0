"""The success rates at which a question, as a rule of thumb, tells and teaches most."""

BAND = (0.3, 0.7)
