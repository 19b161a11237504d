"""How a search ends when it has no answer to give."""

from dice.support.errors import InputValueError

NO_VALUE = -(2**63)
"""What `solve_many` writes for a deal that has no legal whole value."""


class Unsettled(InputValueError):
    """The work ran out, with neither an answer nor the proof that there is none."""
