"""The rules of Skull King dice: the bag, the points and the options."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from dice.skullking._core.kernels import CHARACTERS, CODES
from dice.skullking.limits import (
    FEWEST_PLAYERS,
    LONGEST_DIE_NAME,
    MOST_DICE_IN_BAG,
    MOST_KINDS_IN_BAG,
    MOST_PLAYERS,
    MOST_RULE_POINTS,
    MOST_TRICKS,
)
from dice.skullking.wording import phrase
from dice.support.checks import flag, instance, is_integer, items, one_of, shown, whole
from dice.support.errors import InputValueError
from dice.support.presets import describe, from_mapping, rules_or_preset, settle

Face = int | str
"""A number, "flag", "mermaid", "pirate" or "king"."""

FACE_NUMBERS: Mapping[Face, int] = CODES
"""A flag is 0, a number is itself, and the characters follow from weakest to strongest."""

USUAL_ROUNDS = 8
SIDES = 6

# The Mino Dice edition has a Minotaur for the King and Griffins for the Pirates.
_OTHER_NAMES = {"minotaur": "king", "griffin": "pirate", "skullking": "king"}
_HIGHEST_NUMBER = min(CHARACTERS.values()) - 1
_POINTS = ("trick_points", "miss_points", "zero_bid_points", "pirate_bonus", "mermaid_bonus")


def plain_name(name: str) -> str:
    key = name.strip().lower()
    return _OTHER_NAMES.get("".join(filter(str.isalpha, key)), key)


def checked_face(face: object) -> Face:
    if type(face) is int or (type(face) is not str and is_integer(face)):
        return whole("a number face", face, 1, _HIGHEST_NUMBER)
    if type(face) is str and face in CODES:
        return face
    name = plain_name(face) if isinstance(face, str) else None
    if name is not None and name.isascii() and name.isdigit() and len(name) < 9:
        return checked_face(int(name))
    if name is None or name not in CODES:
        raise InputValueError(phrase("unknown_face", given=shown(face)))
    return name


@dataclass(frozen=True, slots=True)
class Die:
    """One kind of die, and how many of it the bag holds."""

    name: str
    count: int
    faces: tuple[Face, ...]

    def __post_init__(self) -> None:
        name = plain_name(self.name) if isinstance(self.name, str) else ""
        if not name.isalpha() or len(name) > LONGEST_DIE_NAME:
            raise InputValueError(phrase("bad_bag.name", given=shown(self.name)))
        settle(
            self,
            name=name,
            count=whole("count", self.count, 1, MOST_DICE_IN_BAG),
            faces=tuple(map(checked_face, items("faces", self.faces, SIDES, SIDES))),
        )

    @property
    def is_special(self) -> bool:
        """Whether it shows a character, and so may always be played."""
        return any(face in CHARACTERS for face in self.faces)


_BAG = (
    Die("king", 1, ("king",) * 4 + ("flag",) * 2),
    Die("pirate", 3, ("pirate",) * 4 + ("flag",) * 2),
    Die("mermaid", 2, ("mermaid",) * 4 + ("flag",) * 2),
    Die("black", 7, (5, 5, 6, 6, 7, 7)),
    Die("blue", 7, (3, 3, 4, 4, 5, 5)),
    Die("red", 8, (1, 1, 2, 2, 3, 3)),
    Die("yellow", 8, ("flag", "flag", "flag", 1, 1, 7)),
)


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The standard rules by default.

    >>> Rules(pirate_bonus=0, mermaid_bonus=0)
    replace(STANDARD, pirate_bonus=0, mermaid_bonus=0)
    """

    bag: tuple[Die, ...] = _BAG
    rounds: int | None = None
    """None is eight, or as many as the bag has dice for."""
    special_lead: Literal["next_sets_colour", "free"] = "next_sets_colour"
    """After a character is led, the next plain die sets the colour, or none does."""
    trick_points: int = 20
    """For each trick of a right bid."""
    miss_points: int = 10
    """Lost for each trick above or below the bid."""
    zero_bid_points: int = 10
    """Won or lost for each trick of the round."""
    pirate_bonus: int = 30
    """For each Pirate that the King takes."""
    mermaid_bonus: int = 50
    """For a Mermaid that takes the King."""
    bonus_needs_bid: bool = True
    """Whether bonuses count only with a right bid."""

    def __post_init__(self) -> None:
        bag = tuple(
            instance("a die", die, Die) for die in items("bag", self.bag, 1, MOST_KINDS_IN_BAG)
        )
        if len({die.name for die in bag}) < len(bag):
            raise InputValueError(phrase("bad_bag.same_name"))
        whole("the number of dice", sum(die.count for die in bag), FEWEST_PLAYERS, MOST_DICE_IN_BAG)
        settle(
            self,
            bag=bag,
            rounds=None if self.rounds is None else whole("rounds", self.rounds, 1, MOST_TRICKS),
            special_lead=one_of("special_lead", self.special_lead, ("next_sets_colour", "free")),
            bonus_needs_bid=flag("bonus_needs_bid", self.bonus_needs_bid),
            **{name: whole(name, getattr(self, name), 0, MOST_RULE_POINTS) for name in _POINTS},
        )

    def rounds_for(self, players: int) -> int:
        """How many rounds so many players play.

        >>> STANDARD.rounds_for(5)
        7
        """
        players = whole("the number of players", players, FEWEST_PLAYERS, MOST_PLAYERS)
        dice = sum(die.count for die in self.bag)
        rounds = self.rounds or max(1, min(USUAL_ROUNDS, dice // players))
        if rounds * players > dice:
            raise InputValueError(
                phrase(
                    "bag_too_small",
                    players=players,
                    needed=rounds * players,
                    round=rounds,
                    dice=dice,
                )
            )
        return rounds

    def __repr__(self) -> str:
        return describe(self, PRESETS)


STANDARD = Rules()
PRESETS = {"standard": STANDARD}


def rules_from(entries: object) -> Rules:
    """From a preset's name or a JSON object, in which a die is {"name", "count", "faces"}."""
    if isinstance(entries, Mapping) and "bag" in entries:
        bag = [_die_from(die) for die in items("bag", entries["bag"], 1, MOST_KINDS_IN_BAG)]
        entries = {**entries, "bag": bag}
    return from_mapping(entries, PRESETS)


def _die_from(entry: object) -> Die:
    if isinstance(entry, Mapping) and entry.keys() == {"name", "count", "faces"}:
        return Die(**entry)
    if isinstance(entry, Die):
        return entry
    raise InputValueError(phrase("bad_bag.fields", given=shown(entry)))


def checked_rules(rules: object) -> Rules:
    return rules_or_preset(rules, Rules, PRESETS)
