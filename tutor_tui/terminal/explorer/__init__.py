"""The explorer of GRPO's signal: the one place where code knows that lesson's maths."""
