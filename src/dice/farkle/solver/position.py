"""Where a game stands at the start of a turn, among the seats that are left."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from dice.farkle._core.turn_rules import NOBODY
from dice.farkle.limits import MOST_PLAYERS
from dice.farkle.rules import FARKLES_FOR_PENALTY, Rules, check_seats, for_seats, points_unit
from dice.support.checks import flag, items, whole

Standing = tuple[int, bool, int]
"""A score in units, whether the player has opened, and their farkles towards the penalty."""


class Position(NamedTuple):
    seat: int
    """The mover's."""
    standings: tuple[Standing, ...]
    """By seat."""
    followers: int
    """In the final round, how many roll after the mover. Before it, `NOBODY`."""

    @property
    def is_last_turn(self) -> bool:
        return self.followers != NOBODY

    @property
    def best(self) -> int:
        return max(score for score, *_ in self.standings)

    def order(self) -> list[int]:
        """The seats from the mover on."""
        players = len(self.standings)
        return [(self.seat + place) % players for place in range(players)]


class Table(NamedTuple):
    """A game of those who have not resigned, numbered anew."""

    rules: Rules
    position: Position
    seats: Sequence[int]
    """Their seats in the whole game."""


def position_from(rules: Rules, seat: int, from_mover: Sequence[Standing]) -> Position:
    """For standings that start with the mover's. A score at the goal makes it a last turn."""
    unit, players = points_unit(rules), len(from_mover)
    at_goal = (place for place in range(1, players) if from_mover[place][0] * unit >= rules.goal)
    closer = next(at_goal, None)
    by_seat = tuple(from_mover[(other - seat) % players] for other in range(players))
    return Position(seat, by_seat, NOBODY if closer is None else closer - 1)


def table_in(view: Mapping[str, Any], rules: Rules, mover: object) -> Table:
    """A view is the caller's data, so all of it is checked before a kernel reads it."""
    unit, players = points_unit(rules), whole("players", view["players"], 1, MOST_PLAYERS)
    check_seats(rules, players)
    seat = whole("seat", mover, 0, players - 1)
    columns = (
        items(name, view[name], players, players) for name in ("scores", "opened", "farkles")
    )
    standings = tuple(
        (
            whole("a score", score, -(2**53), 2**53) // unit,
            flag("opened", opened),
            whole("farkles", farkles, 0, FARKLES_FOR_PENALTY - 1),
        )
        for score, opened, farkles in zip(*columns, strict=True)
    )
    followers = NOBODY
    if flag("final_round", view["final_round"]) and rules.final_round:
        followers = position_from(rules, seat, standings[seat:] + standings[:seat]).followers
        followers %= players  # if nobody has the goal, all the others are still to roll
    everyone = Table(rules, Position(seat, standings, followers), range(players))
    resigned = items("resigned", view.get("resigned", ()), 0, players)
    return _without(everyone, resigned) if resigned else everyone


def _without(table: Table, resigned: Sequence[object]) -> Table:
    rules, position, _ = table
    left = [seat for seat in table.seats if seat == position.seat or seat not in resigned]
    followers = position.followers
    if position.is_last_turn:
        followers = sum(seat in left for seat in position.order()[1 : 1 + followers])
    standings = tuple(position.standings[seat] for seat in left)
    return Table(
        for_seats(rules, *left), Position(left.index(position.seat), standings, followers), left
    )
