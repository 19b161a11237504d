"""What the referee says about a written answer."""

from dataclasses import dataclass
from decimal import Decimal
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
    value: int | str | None
    distance: int | str | None
    cards_used: list[int]
    claimed: int | str | None
    reason: str | None
    message: str
    position: int | None
    exact: bool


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

    @property
    def exact(self) -> bool:
        """Whether the answer is legal and comes to the target."""
        return self.distance == 0

    def __bool__(self) -> bool:
        return self.legal

    def __str__(self) -> str:
        return self.message

    def to_json(self) -> VerdictData:
        """Plain JSON values. A fraction, or a number that JavaScript would round, becomes text."""
        return {
            "legal": self.legal,
            "value": _for_json(self.value),
            "distance": _for_json(self.distance),
            "cards_used": list(self.cards_used),
            "claimed": _for_json(self.claimed),
            "reason": None if self.reason is None else self.reason.value,
            "message": self.message,
            "position": self.position,
            "exact": self.exact,
        }


def _for_json(value: int | Fraction | None) -> int | str | None:
    if value is None or (isinstance(value, int) and abs(value) < 2**53):
        return value
    # Decimal has no limit on the digits that it prints.
    top, bottom = (f"{Decimal(part):f}" for part in (value.numerator, value.denominator))
    return top if bottom == "1" else f"{top}/{bottom}"


def written(value: int | Fraction) -> str:
    """A value for a message."""
    if max(value.numerator.bit_length(), value.denominator.bit_length()) > 100:
        return "a number of over 30 digits"
    return str(value)
