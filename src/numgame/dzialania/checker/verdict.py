"""What the referee says about a written answer."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum, auto
from fractions import Fraction
from typing import Any, TypedDict

from dice.support.phrases import Phrase, as_phrase

_ROUNDED_FROM = 2**53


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
    INEXACT_ROOT = auto()
    ROOT_OF_NEGATIVE = auto()
    BAD_ROOT_INDEX = auto()
    LEADING_MINUS_NOT_ALLOWED = auto()
    LEADING_ZERO = auto()
    OUT_OF_ORDER = auto()


class Fault(Exception):
    """Ends the reading of an answer, with (phrase, position)."""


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
    code: str
    details: dict[str, Any]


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
    phrase: Phrase | None = field(default=None, compare=False, repr=False)
    """What `message` was made from. A verdict that an earlier release pickled has none."""

    @property
    def code(self) -> str:
        """The `reason` of an illegal answer; otherwise "exact" or "not_exact"."""
        return str(self.reason or ("exact" if self.exact else "not_exact"))

    @property
    def details(self) -> dict[str, Any]:
        """The values in `message`, as JSON, for a frontend that words it itself."""
        return (self.phrase or as_phrase(self.message)).details_under(self.reason or "")

    @property
    def exact(self) -> bool:
        """Whether the answer is legal and comes to the target."""
        return self.distance == 0

    def __bool__(self) -> bool:
        return self.legal

    def __str__(self) -> str:
        return self.message

    def to_json(self, *, numbers: bool = False) -> dict[str, Any]:
        """Plain JSON values, so that a list of them makes a data frame.

        A stated fraction, or a number that JavaScript would round, is text. With `numbers` they
        are a float and None, since a column of Parquet cannot hold both numbers and text.
        """
        data: dict[str, Any] = {**verdict_data(self)}
        del data["details"]
        for name in ("value", "distance", "claimed") if numbers else ():
            if isinstance(data[name], str):
                number = getattr(self, name)
                data[name] = float(number) if abs(number) < _ROUNDED_FROM else None
        return data


def _unpickle(verdict: Verdict, state: list[Any]) -> None:
    Verdict.__init__(verdict, *state)  # which gives a pickle from before `phrase` the default


# Python before 3.11.4 would replace a method of this name in a frozen dataclass with slots.
Verdict.__setstate__ = _unpickle  # type: ignore[attr-defined]


def verdict_data(verdict: Verdict) -> VerdictData:
    """For the protocol. A fraction, or a number that JavaScript would round, is text."""
    return {
        "legal": verdict.legal,
        "value": _for_json(verdict.value),
        "distance": _for_json(verdict.distance),
        "cards_used": list(verdict.cards_used),
        "claimed": _for_json(verdict.claimed),
        "reason": None if verdict.reason is None else verdict.reason.value,
        "message": verdict.message,
        "position": verdict.position,
        "exact": verdict.exact,
        "code": verdict.code,
        "details": verdict.details,
    }


def _for_json(value: int | Fraction | None) -> int | str | None:
    if value is None or (isinstance(value, int) and abs(value) < _ROUNDED_FROM):
        return value
    # Decimal has no limit on the digits that it prints.
    top, bottom = (f"{Decimal(part):f}" for part in (value.numerator, value.denominator))
    return top if bottom == "1" else f"{top}/{bottom}"
