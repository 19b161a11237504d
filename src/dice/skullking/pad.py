"""A round's score, and the pad that adds the rounds up."""

from collections.abc import Iterable
from dataclasses import dataclass

from dice.skullking._bag import bag_of
from dice.skullking.limits import MOST_BONUS, MOST_TRICKS
from dice.skullking.rules import STANDARD, Rules, checked_rules
from dice.skullking.wording import phrase
from dice.support.checks import items, whole
from dice.support.errors import InputValueError
from dice.support.flat import FlatResult
from dice.table.base_game import leaders

_MOST_LISTED = 12


def round_score(
    bid: int, tricks: int, round_size: int, bonus: int = 0, rules: Rules | str = STANDARD
) -> int:
    """The points for a round of `round_size` tricks.

    >>> round_score(2, 2, 5, bonus=30), round_score(0, 1, 5)
    (70, -50)
    """
    book, size = bag_of(rules).book, whole("round_size", round_size, 1, MOST_TRICKS)
    bid, tricks = whole("a bid", bid, 0, size), whole("the tricks taken", tricks, 0, size)
    if whole("a bonus", bonus, 0, MOST_BONUS) and not tricks:
        raise InputValueError(phrase("impossible_bonus.no_trick"))
    if bonus and bonus not in (possible := bag_of(rules).bonuses(tricks)):
        key = "impossible_bonus.many" if len(possible) > _MOST_LISTED else "impossible_bonus"
        raise InputValueError(
            phrase(key, bonus=int(bonus), possible=sorted(possible)[:_MOST_LISTED])
        )
    return book.score(bid, tricks, size, bonus)


@dataclass(frozen=True, slots=True)
class PadRow(FlatResult):
    """One round, with an entry for each seat in each field."""

    bids: tuple[int, ...]
    tricks: tuple[int, ...]
    bonuses: tuple[int, ...]
    points: tuple[int, ...]
    totals: tuple[int, ...]


class ScorePad:
    """The rounds of one game, from the first on.

    >>> ScorePad(3).add_round(bids=[1, 0, 1], tricks=[1, 0, 0]).totals
    (20, 10, -10)
    """

    def __init__(self, players: int, rules: Rules | str = STANDARD) -> None:
        rules = checked_rules(rules)
        self._rules, self._rounds = rules, rules.rounds_for(players)
        self._players = int(players)
        self._rows: tuple[PadRow, ...] = ()

    @property
    def rows(self) -> tuple[PadRow, ...]:
        """The rounds so far."""
        return self._rows

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points so far."""
        return self._rows[-1].totals if self._rows else (0,) * self._players

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the last round is in."""
        return leaders(self.totals) if len(self._rows) == self._rounds else ()

    def add_round(
        self, bids: Iterable[int], tricks: Iterable[int], bonuses: Iterable[int] | None = None
    ) -> PadRow:
        """Score the next round, from an entry for each seat. A refused round changes nothing."""
        size, players = len(self._rows) + 1, self._players
        if size > self._rounds:
            raise InputValueError(phrase("pad_full", rounds=self._rounds))
        columns = (
            items("bids", bids, players, players),
            items("tricks", tricks, players, players),
            [0] * players if bonuses is None else items("bonuses", bonuses, players, players),
        )
        points = tuple(
            round_score(bid, won, size, bonus, self._rules)
            for bid, won, bonus in zip(*columns, strict=True)
        )
        said, taken, extra = (tuple(map(int, column)) for column in columns)
        if sum(taken) != size:
            raise InputValueError(phrase("tricks_do_not_add_up", round=size, tricks=sum(taken)))
        if sum(extra) not in bag_of(self._rules).bonuses(size):
            raise InputValueError(phrase("impossible_bonus.kings", bonus=sum(extra)))
        totals = tuple(total + won for total, won in zip(self.totals, points, strict=True))
        self._rows += (PadRow(said, taken, extra, points, totals),)
        return self._rows[-1]

    def __repr__(self) -> str:
        return f"<ScorePad after {len(self._rows)} of {self._rounds} rounds: {self.totals}>"
