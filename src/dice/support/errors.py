"""Errors that are the caller's to mend. Any other `TypeError` or `ValueError` is a bug of ours."""

from typing import Any

from dice.support.phrases import Phrase, as_phrase


class InputError(Exception):
    """Bad input. The message names the cause, and nothing has changed."""

    _phrase: Phrase | None = None

    def __init__(self, *args: object) -> None:
        """The message is text or a `Phrase`."""
        if args and isinstance(args[0], Phrase):
            self._phrase, args = args[0], (str(args[0]),)
        super().__init__(*args)

    @property
    def phrase(self) -> Phrase:
        """The message as a code and its values."""
        return self._phrase or as_phrase(str(self))


class InputTypeError(InputError, TypeError):
    """An argument of the wrong type."""


class InputValueError(InputError, ValueError):
    """An argument, a text or a file with a wrong value."""


class CodedError(InputValueError):
    """Made from a phrase, which gives the code too, or from a code and a phrase or text.

    `details` is for a client that raises again what a transport has sent it.
    """

    _details: dict[str, Any] | None = None

    def __init__(
        self, code: str | Phrase, message: str | Phrase = "", details: dict[str, Any] | None = None
    ) -> None:
        if isinstance(code, Phrase):
            code, message = code.code, code
        self.code, self.message = code, str(message)
        super().__init__(code, self.message)
        self._phrase, self._details = as_phrase(message), details

    @property
    def details(self) -> dict[str, Any]:
        """The values in the message, as JSON, for a frontend that has its own words."""
        return self.phrase.details_under(self.code) if self._details is None else self._details

    def __str__(self) -> str:
        return self.message
