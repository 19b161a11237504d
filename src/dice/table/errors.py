"""How a game refuses a move."""

from dice.support.errors import InputValueError


class IllegalMove(InputValueError):
    """A refused action, which changed nothing. `code` is stable; the message is for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
