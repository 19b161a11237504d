"""The limits of a written answer, and of a completion that holds one."""

LONGEST_TEXT = 10_000
MOST_TOKENS = 1_000
MOST_DIGITS = 1_000
DEEPEST = 50
"""Levels of brackets, or one for each card if that is more."""
MOST_STEPS = 30
"""Or two for each card if that is more."""
MOST_READINGS = 10_000
"""Tries at telling which numbers are cards and which are earlier results."""
MOST_ANSWERS = 10_000_000
"""In one batch."""
LONGEST_COMPLETION = 1_000_000
