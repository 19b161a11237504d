"""A loaded die, and lists of dice as people write them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from dice.farkle.limits import MOST_DICE_OWNED
from dice.farkle.wording import phrase
from dice.support.checks import items, shown, whole
from dice.support.errors import InputTypeError, InputValueError
from dice.support.presets import settle, with_changes

_WIDEST_RATIO = 1_000_000
_LONGEST_NAME = 100


@dataclass(frozen=True)
class Die:
    """Six `weights` in any scale, for the faces 1 to 6. The faces in `wilds` count as any face.

    >>> Die([6, 0, 1, 1, 6, 4], name="Favourable").chances[0]
    0.3333333333333333
    """

    weights: tuple[float, ...]
    wilds: tuple[int, ...] = field(default=(), kw_only=True)
    name: str | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        weights = tuple(map(_weight, items("a die's weights", self.weights, 6, 6)))
        if not any(weights):
            raise InputValueError(phrase("bad_die.no_face"))
        if max(weights) > _WIDEST_RATIO * min(filter(None, weights)):
            raise InputValueError(phrase("bad_die.ratio", ratio=_WIDEST_RATIO))
        faces = sorted(self.wilds) if isinstance(self.wilds, set | frozenset) else self.wilds
        wilds = {whole("a wild face", face, 1, 6) for face in items("wilds", faces, 0, 6)}
        if self.name is not None and (
            not isinstance(self.name, str) or len(self.name) > _LONGEST_NAME
        ):
            raise InputValueError(
                phrase("bad_die.name", most=_LONGEST_NAME, given=shown(self.name))
            )
        settle(self, weights=weights, wilds=tuple(sorted(wilds)))

    @property
    def chances(self) -> tuple[float, ...]:
        """Of the faces 1 to 6."""
        total = sum(self.weights)
        return tuple(weight / total for weight in self.weights)

    def __str__(self) -> str:
        faces = (f"{w:g}{'*' * (face in self.wilds)}" for face, w in enumerate(self.weights, 1))
        return self.name or " ".join(faces)


def _weight(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InputTypeError(phrase("bad_die.weight_type", given=shown(value)))
    if value < 0 or not value <= 10**12:  # which NaN is not
        raise InputValueError(phrase("bad_die.weight", given=shown(value)))
    return int(float(value)) if float(value).is_integer() else float(value)


FAIR = Die((1,) * 6)


def dice_from(name: str, entries: object, most: int = MOST_DICE_OWNED) -> tuple[Die, ...]:
    """Each entry is a `Die`, six weights, or a table of a die's fields with any "count"."""
    dice: list[Die] = []
    for entry in items(name, entries, 0, most):
        if isinstance(entry, Mapping):
            fields = dict(entry)
            count = whole("count", fields.pop("count", 1), 1, most)
            dice += [with_changes(FAIR, fields, "field of a die")] * count
        else:
            dice.append(entry if isinstance(entry, Die) else Die(entry))
        if len(dice) > most:
            raise InputValueError(phrase("too_many_dice", name=name, most=most))
    return tuple(dice)


def likeness(die: Die) -> tuple[tuple[float, ...], tuple[int, ...]]:
    """Equal for dice that roll alike, whatever their names and scales."""
    chances = tuple(round(chance, 14) for chance in die.chances)
    return chances, tuple(face for face in die.wilds if chances[face - 1])
