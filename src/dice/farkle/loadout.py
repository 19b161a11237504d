"""One seat's dice under one set of rules: how they roll, and which of them may be kept.

A die's place is its index in the loadout. Where all the dice are alike, places tell nothing, and
n dice are taken to be the first n. `_core/cup.pxi` has the numbering of hands and rolls.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, combinations
from math import comb, prod
from typing import NamedTuple

from dice.farkle._core.scoring import WILD
from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.die import FAIR, likeness
from dice.farkle.rules import Rules, dice_at, for_seats
from dice.farkle.scoring import ROLL_INDEX, Keep, scorer_for
from dice.farkle.wording import phrase
from dice.support.checks import items, pips, whole
from dice.support.errors import InputValueError
from dice.support.phrases import Phrase
from dice.table import Chance, IllegalMove

Places = tuple[int, ...]

_DRAWS = 1 << 31  # so a chance is met to within one part in 10⁹
_NAMED = {  # by whether the die has a name, and whether it shows a wild face
    (True, False): "kept_die.named",
    (True, True): "kept_die.named_wild",
    (False, False): "kept_die.unnamed",
    (False, True): "kept_die.unnamed_wild",
}


class Roll(NamedTuple):
    """Checked dice on the table: by place or, if they are all alike, by face."""

    places: Places
    faces: tuple[int, ...]


class Choice(NamedTuple):
    keep: Keep
    places: Places
    """Of the kept dice; empty if the dice are all alike."""
    left: Places
    """Of the dice to roll next."""
    is_hot: bool


class Loadout:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.dice = rules, dice_at(rules, 0)
        self.all = tuple(range(rules.dice))
        kinds: dict[object, Places] = {}
        for place, die in enumerate(self.dice):
            kinds[likeness(die)] = (*kinds.get(likeness(die), ()), place)
        self.kinds = list(kinds.values())
        self.is_mixed = len(kinds) > 1
        self._wilds = [likeness(die)[1] for die in self.dice]
        self._bounds = [
            None
            if likeness(die)[0] == likeness(FAIR)[0]
            else [round(total * _DRAWS) for total in accumulate(die.chances)]
            for die in self.dice
        ]
        self.is_fair = not any(self._wilds) and not any(self._bounds)
        self.scorer, self._book = scorer_for(rules, any(self._wilds)), Rulebook(rules)
        self.hands = prod(len(kind) + 1 for kind in self.kinds) - 1
        self.rolls = prod(comb(len(kind) + 6, 6) for kind in self.kinds)
        self._fair_rolls: dict[tuple[int, ...], Roll] = {}
        self._by_dice: dict[tuple[tuple[int, ...], tuple[int, ...]], Choice] = {}
        self._choices: dict[Roll, tuple[Choice, ...]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return loadout_at, (self.rules, 0)

    def for_the_cup(self) -> list[tuple[int, Sequence[float], Sequence[int] | None, Sequence[int]]]:
        return [
            (len(kind), self.dice[kind[0]].chances, self._bounds[kind[0]], self._wilds[kind[0]])
            for kind in self.kinds
        ]

    def hand(self, places: Places) -> int:
        number = 0
        for kind in reversed(self.kinds):
            number = number * (len(kind) + 1) + sum(place in kind for place in places)
        return number - 1

    def places_of(self, hand: int) -> Places:
        places: list[int] = []
        rest = hand + 1
        for kind in self.kinds:
            rest, count = divmod(rest, len(kind) + 1)
            places += kind[:count]
        return tuple(sorted(places))

    def number(self, roll: Roll) -> int:
        number, faces = 0, dict(zip(*roll, strict=True))
        for kind in reversed(self.kinds):
            own = tuple(sorted(faces[place] for place in kind if place in faces))
            number = number * comb(len(kind) + 6, 6) + ROLL_INDEX[own]
        return number

    def throw(self, places: Places, chance: Chance) -> list[int]:
        if self.is_fair:
            return chance.roll(len(places))
        faces = {}
        for place in (place for kind in self.kinds for place in kind if place in places):
            bounds = self._bounds[place]
            drawn = chance.below(bounds[-1] if bounds else 6)
            faces[place] = 1 + (sum(drawn >= bound for bound in bounds) if bounds else drawn)
        return [faces[place] for place in places]

    def checked_places(self, places: object, count: int) -> Places:
        if places is None:
            if self.is_mixed and count < len(self.all):
                raise InputValueError(phrase("places_needed", count=count))
            return self.all[:count]
        listed = items("places", places, count, count)
        checked = tuple(whole("a die's place", place, 0, self.all[-1]) for place in listed)
        if len(set(checked)) < count:
            raise InputValueError(phrase("place_twice"))
        return checked

    def checked_roll(self, faces: object, places: object = None, fewest: int = 1) -> Roll:
        shown = pips(faces, fewest, len(self.all))
        return self.roll_of(self.checked_places(places, len(shown)), shown)

    def roll_of(self, places: Places, faces: Sequence[int]) -> Roll:
        if self.is_fair:
            if (roll := self._fair_rolls.get(dice := tuple(sorted(faces)))) is None:
                roll = self._fair_rolls[dice] = Roll(self.all[: len(dice)], dice)
            return roll
        for place, face in zip(places, faces, strict=True):
            if not self.dice[place].weights[face - 1]:
                raise InputValueError(phrase("never_shows", die=str(self.dice[place]), face=face))
        if not self.is_mixed:
            return Roll(self.all[: len(faces)], tuple(sorted(faces)))
        pairs = sorted(zip(places, faces, strict=True))
        return Roll(tuple(place for place, _ in pairs), tuple(face for _, face in pairs))

    def wins_outright(self, roll: Roll) -> bool:
        return self.rules.six_of_a_kind_wins and self._book.wins_outright(self._counted(roll))

    def choices(self, roll: Roll) -> tuple[Choice, ...]:
        """In the kernels' order: most points first, then fewest dice."""
        if (found := self._choices.get(roll)) is None:
            found = self._find_choices(roll)
            if not self.is_mixed:  # there are few enough to keep
                self._choices[roll] = found
                self._by_dice |= {(roll.faces, choice.keep.dice): choice for choice in found}
        return found

    def choice(self, roll: Roll, faces: Sequence[int], places: object = None) -> Choice:
        """What keeps these faces, or an `IllegalMove`. Places only tell dice apart."""
        if known := self._by_dice.get((roll.faces, tuple(faces))):
            return known
        dice = tuple(sorted(faces))
        fitting = [choice for choice in self.choices(roll) if choice.keep.dice == dice]
        if places is not None and self.is_mixed:
            named, shown = self.checked_places(places, len(dice)), dict(zip(*roll, strict=True))
            if sorted(shown.get(place, 0) for place in named) != list(dice):
                raise IllegalMove(phrase("not_rolled.places", places=named, dice=dice))
            number = self.number(part := self._part(roll, tuple(sorted(named))))
            left = tuple(place for place in roll.places if place not in named) or self.all
            fitting = [
                choice._replace(places=part.places, left=left)
                for choice in fitting
                if self.number(self._part(roll, choice.places)) == number
            ]
        if len(fitting) > 1:
            raise IllegalMove(phrase("ambiguous_keep", dice=dice))
        if fitting:
            return fitting[0]
        if (
            self._counted(roll) == tuple(sorted(roll.faces))
            or not dice
            or (Counter(dice) - Counter(roll.faces))
        ):
            scorer_for(self.rules).keep(tuple(sorted(roll.faces)), dice)  # it names the die
        raise IllegalMove(phrase("does_not_score.together", dice=dice))

    def place_of(self, roll: Roll, kept: Choice) -> int:
        """Among the roll's choices, that of the one which keeps like dice."""

        def likeness_of(choice: Choice) -> object:
            return choice.keep, self.number(self._part(roll, choice.places))

        return list(map(likeness_of, self.choices(roll))).index(likeness_of(kept))

    def named_keep(self, roll: Roll, kept: Choice) -> list[Phrase]:
        """The kept dice as "1 5 on Lucky" or "wild on die 3", if any is wild or has a name."""
        dice = Roll(self.all[: len(kept.keep.dice)], kept.keep.dice)
        if self.is_mixed:
            dice = self._part(roll, kept.places)
        has_name = self.is_mixed and any(self.dice[place].name for place in dice.places)
        if not has_name and WILD not in self._counted(dice):
            return []
        groups: dict[tuple[str | int, bool], list[int]] = {}
        for place, face in zip(*dice, strict=True):
            die = self.dice[place].name or place + 1
            groups.setdefault((die, face in self._wilds[place]), []).append(face)
        return [
            phrase(
                _NAMED[isinstance(die, str), is_wild],
                die=die,
                faces=sorted(faces),
                count=len(faces),
            )
            for (die, is_wild), faces in groups.items()
        ]

    def _counted(self, roll: Roll) -> tuple[int, ...]:
        pairs = zip(*roll, strict=True)
        return tuple(sorted(WILD if face in self._wilds[place] else face for place, face in pairs))

    def _part(self, roll: Roll, places: Places) -> Roll:
        return Roll(places, tuple(roll.faces[roll.places.index(place)] for place in places))

    def _find_choices(self, roll: Roll) -> tuple[Choice, ...]:
        keeps = {keep.dice: keep for keep in self.scorer.keeps(self._counted(roll))}
        found: dict[int, Choice] = {}
        for size in {len(dice) for dice in keeps}:
            for places in combinations(roll.places, size):
                part = self._part(roll, places)
                if (keep := keeps.get(self._counted(part))) is None:
                    continue
                left = tuple(place for place in roll.places if place not in places)
                choice = Choice(
                    replace(keep, dice=tuple(sorted(part.faces))),
                    places if self.is_mixed else (),
                    (left if self.is_mixed else self.all[: len(left)]) or self.all,
                    not left,
                )
                found.setdefault(self.number(part), choice)
        ranks = sorted((-c.keep.points, len(c.keep.dice), number) for number, c in found.items())
        return tuple(found[number] for *_, number in ranks)


_loadout = lru_cache(maxsize=32)(Loadout)


def loadout_at(rules: Rules, seat: int) -> Loadout:
    return _loadout(for_seats(rules, seat))
