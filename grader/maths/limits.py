"""The stated limits. Work is counted, never timed, so no verdict depends on the machine."""

MAX_LENGTH = 2_000
MAX_TYPED = 2 * MAX_LENGTH
"""What a field takes. Between the two, an answer is kept and said to be too long."""
MAX_NESTING = 50
MAX_WORKING = 40
"""Members, over all the lines of one answer's working."""

MAX_DIGITS = 100_000
"""Values lie between 10 to the minus and to the plus this."""
MAX_BITS = MAX_DIGITS * 3322 // 1000

EXACT_BITS = 100_000
"""A longer fraction goes on as a ball: a midpoint with a proven error bound."""
MAX_PRECISION = 16_384
MAX_GAMMA_PRECISION = 2_048

MAX_SHAPE = 100_000
"""A distribution's trials or mean count, or half its degrees of freedom."""
MAX_DRAWS = 1_000
"""Draws without replacement, and the trials whose chances are added up exactly."""
TAIL_BITS = 1_000
"""A tail below 2 to the minus this counts as nothing."""

# A step is about one operation on small numbers.
STEPS_PER_VALUE = 50_000
STEPS_PER_ANSWER = 300_000

MAX_MEMBERS = 100
"""Numbers or formulas in one set, tuple or matrix."""
MAX_ENDS = 24
"""Numbers in one union of intervals."""
MAX_STRUCTURE_DEPTH = 6
