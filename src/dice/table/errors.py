"""How a game refuses a move."""

from dice.support.errors import CodedError


class IllegalMove(CodedError):
    """A refused action, which changed nothing.

    `code` is stable, `message` is for people, and `details` has the values in that message.
    """
