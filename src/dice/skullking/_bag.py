"""Between the names that people use and the numbers that the kernels do."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache, partial

from dice.skullking._core.kernels import CODES, Rulebook, Tactics
from dice.skullking.limits import MOST_PLAYERS
from dice.skullking.rules import Face, Rules, checked_face, checked_rules, plain_name
from dice.skullking.wording import phrase
from dice.support.checks import items, shown
from dice.support.errors import InputValueError
from dice.table import IllegalMove


class Bag:
    """A kind is the index of a die in the rules' bag."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self.dice = rules, rules.bag
        self.names = [die.name for die in rules.bag]
        self.counts = [die.count for die in rules.bag]
        self.book = Rulebook(rules)
        self.tactics = cache(partial(Tactics, self.book))  # by the number of players
        self._kinds = {name: kind for kind, name in enumerate(self.names)}

    def __reduce__(self) -> tuple[object, ...]:
        return bag_of, (self._rules,)

    def kind(self, die: object) -> int:
        if isinstance(die, str):
            name = die if die in self._kinds else plain_name(die)
            if name in self._kinds:
                return self._kinds[name]
        raise InputValueError(phrase("unknown_die", dice=self.names, given=shown(die)))

    def kinds(self, name: str, dice: object, fewest: int, most: int) -> list[int]:
        return [self.kind(die) for die in items(name, dice, fewest, most)]

    def named(self, kinds: Iterable[int]) -> list[str]:
        return [self.names[kind] for kind in kinds]

    def left_after(self, kinds: Iterable[int]) -> list[int]:
        """How many of each kind remain once these are out."""
        left = self.counts[:]
        for kind in kinds:
            left[kind] -= 1
            if left[kind] < 0:
                count, name = self.counts[kind], self.names[kind]
                raise InputValueError(phrase("too_many_of_die", count=count, die=name))
        return left

    def face_on(self, kind: int, face: object) -> Face:
        shows, die = checked_face(face), self.dice[kind]
        if shows not in die.faces:
            raise InputValueError(
                phrase("not_a_face_of_die", die=die.name, face=shows, faces=die.faces)
            )
        return shows

    def check_faces(self, faces: Sequence[Face], left: list[int]) -> None:
        """That the dice that are `left` could show these faces together."""
        showing = {
            face: [kind for kind, die in enumerate(self.dice) if face in die.faces]
            for face in faces
        }
        for face, count in Counter(faces).items():
            if count > (dice := sum(left[kind] for kind in showing[face])):
                raise InputValueError(phrase("too_many_of_face", count=count, face=face, dice=dice))
        if share_out([showing[face] for face in faces], left) is None:
            raise InputValueError(phrase("too_many_of_face.together"))

    def check_play(self, hand: list[int], played: list[int], kind: int) -> None:
        if kind not in hand:
            raise IllegalMove(phrase("not_held", die=self.names[kind]))
        colour = self.book.colour(played)
        if colour is not None and kind not in self.book.legal(hand, played):
            raise IllegalMove(phrase("must_follow", colour=self.names[colour]))

    def shown_to_lack(self, played: list[int], kind: int) -> set[int]:
        """The colour that a player cannot hold, if they play this die after those."""
        colour = self.book.colour(played)
        return (
            set() if colour is None or kind in self.book.legal([kind, colour], played) else {colour}
        )

    def bonuses(self, tricks: int) -> set[int]:
        """Every sum of bonuses that so many tricks can bring."""
        kings, pirates, mermaids = (
            sum(die.count for die in self.dice if face in die.faces)
            for face in ("king", "pirate", "mermaid")
        )
        return {
            by_mermaid * self._rules.mermaid_bonus + taken * self._rules.pirate_bonus
            for by_mermaid in range(min(tricks, kings, mermaids) + 1)
            for taken in range(
                min(pirates, (min(tricks, kings) - by_mermaid) * (MOST_PLAYERS - 1)) + 1
            )
        }

    def judge(self, faces: Iterable[Face]) -> tuple[int, int]:
        """The place of the winner, and the bonus."""
        return self.book.judge([CODES[face] for face in faces])


_bag = lru_cache(maxsize=16)(Bag)


def bag_of(rules: Rules | str) -> Bag:
    return _bag(checked_rules(rules))


def share_out(wishes: Sequence[Collection[int]], stock: Sequence[int]) -> list[int] | None:
    """For each wish one of its kinds, within the stock; None if that cannot be done."""
    given = [-1] * len(wishes)

    def grant(place: int, tried: set[int]) -> bool:
        for kind in wishes[place]:
            if kind not in tried:
                tried.add(kind)
                if given.count(kind) < stock[kind] or any(
                    grant(other, tried) for other, has in enumerate(given) if has == kind
                ):
                    given[place] = kind
                    return True
        return False

    return given if all(grant(place, set()) for place in range(len(wishes))) else None
