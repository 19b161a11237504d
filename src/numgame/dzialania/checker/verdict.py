"""What the referee says about a written answer."""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from typing import TypedDict

LONGEST_TEXT = 10_000


class Reason(StrEnum):
    """Why an answer is illegal. Each equals its own name in lower case, and that never changes."""

    EMPTY = auto()
    TOO_LONG = auto()
    TOO_DEEP = auto()
    UNREADABLE = auto()
    UNBALANCED_BRACKETS = auto()
    AMBIGUOUS = auto()
    FORBIDDEN_OPERATION = auto()
    NOT_DEALT = auto()
    CARD_OVERUSED = auto()
    RESULT_REUSED = auto()
    CARD_MISSING = auto()
    DIVISION_BY_ZERO = auto()
    FACTORIAL_OF_FRACTION = auto()
    FACTORIAL_OF_NEGATIVE = auto()
    FACTORIAL_TOO_LARGE = auto()
    FACTORIAL_NOT_ALLOWED = auto()
    MULTIPLICATION_NOT_ALLOWED = auto()
    DIVISION_NOT_ALLOWED = auto()
    FRACTIONAL_STEP = auto()
    NEGATIVE_STEP = auto()
    VALUE_TOO_LARGE = auto()
    NOT_WHOLE = auto()
    WRONG_STEP = auto()
    MISSTATED = auto()


class Fault(Exception):
    """Ends the reading of an answer, with (reason, message, position)."""


class VerdictData(TypedDict):
    legal: bool
    value: int | None
    distance: int | None
    cards_used: list[int]
    claimed: int | str | None
    reason: str | None
    message: str
    position: int | None


@dataclass(frozen=True, slots=True)
class Verdict:
    """What an answer comes to, or why it is illegal. It is true if the answer is legal."""

    legal: bool
    value: int | None
    """The true value; None if the answer has no whole value from the dealt cards."""
    distance: int | None
    """From the target; None unless the answer is legal."""
    cards_used: tuple[int, ...]
    claimed: int | Fraction | None
    """The result that the player stated, if any."""
    reason: Reason | None
    message: str
    position: int | None
    """Where the fault is, as an index into the text."""

    def __bool__(self) -> bool:
        return self.legal

    def __str__(self) -> str:
        return self.message

    def to_json(self) -> VerdictData:
        """Plain JSON values. A claimed fraction becomes text, such as "7/2"."""
        return {
            "legal": self.legal,
            "value": self.value,
            "distance": self.distance,
            "cards_used": list(self.cards_used),
            "claimed": str(self.claimed) if isinstance(self.claimed, Fraction) else self.claimed,
            "reason": None if self.reason is None else self.reason.value,
            "message": self.message,
            "position": self.position,
        }


def written(value: int | Fraction) -> str:
    """A value for a message."""
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > 100:
        return "a number of over 30 digits"
    return str(value)
