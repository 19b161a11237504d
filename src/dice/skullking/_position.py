"""What one seat knows of a round, checked and ready for the kernels."""

from collections.abc import Mapping
from functools import cache
from math import exp, hypot, inf
from typing import Any

from dice.skullking._bag import bag_of, share_out
from dice.skullking._core.kernels import CODES, STEPS_IN_A_TRICK, STRENGTH_STEPS, Plan, Rounds
from dice.skullking.limits import FEWEST_PLAYERS, MOST_PLAYERS, MOST_SCORE, MOST_TRICKS
from dice.skullking.rules import Rules
from dice.skullking.wording import phrase
from dice.support.checks import items, whole
from dice.support.errors import InputValueError
from dice.table import IllegalMove

_SWING_IN_A_ROUND = 0.3  # of a trick's points; it scales how far later rounds can overturn a lead
_LEAST_SPREAD = 0.05  # in the last round, so that only a tie is shared
_ODD_BID = 0.03  # people bid anything now and then


def bid_fit(bid: int, strength: float, size: int) -> float:
    """How likely this bid is, up to 1, from a hand that is worth so many tricks in blind play.

    One who plays for the bid can take more; the figures are fitted to the bids of `advice`. Others
    bid the hand's worth.
    """
    planned = (strength - 0.1 * size - 0.5 * bid) / 0.22
    plain = (strength - bid) / 0.35
    planned, plain = (max(gap, 0) if bid == 0 else gap for gap in (planned, plain))
    return _ODD_BID + 0.75 * exp(-0.5 * planned**2) + 0.22 * exp(-0.5 * plain**2)


def spread_after(played: int, rounds: int, rules: Rules) -> float:
    """The lead, after so many rounds, that makes one player e times as likely to win as another."""
    swing = max(rules.trick_points, 2 * rules.zero_bid_points, rules.miss_points, 1)
    later = (_SWING_IN_A_ROUND * swing * size**0.75 for size in range(played + 1, rounds + 1))
    return max(hypot(*later), _LEAST_SPREAD)


@cache
def _fits(bid: int, size: int) -> list[float]:
    return [bid_fit(bid, (step + 0.5) / STEPS_IN_A_TRICK, size) for step in range(STRENGTH_STEPS)]


class Position:
    """The start of a round, before the bids. `replay` takes it further."""

    def __init__(self, hand: object, players: object, seat: object, rules: Rules | str) -> None:
        self.bag = bag_of(rules)
        self.players = whole("the number of players", players, FEWEST_PLAYERS, MOST_PLAYERS)
        self.seat = whole("seat", seat, 0, self.players - 1)
        self.hand = sorted(self.bag.kinds("hand", hand, 1, MOST_TRICKS))
        self.tactics = self.bag.tactics(self.players)
        self.size = len(self.hand)
        self.holding = [self.size] * self.players
        self.lacks: list[set[int]] = [set() for _ in range(self.players)]
        self.won = [0] * self.players
        self.bonuses = [0] * self.players
        self.leader = 0
        self.bids: list[int] = []
        self.dice: list[int] = []  # of the trick in play
        self.faces: list[int] = []
        self.spent: list[list[int]] = [[] for _ in range(self.players)]
        self._seen = self.hand[:]
        # What `read_table` adds.
        self.bid_fits: list[list[float]] = []
        self.totals: list[float] = [0] * self.players
        self.rivals = self.seats_from_own()[1:]
        self.spread = 0.0
        self.plans: dict[int, Plan] = {}

    def read_table(self, view: Mapping[str, Any], rules: Rules) -> None:
        """Take the others' bids as signs of their hands, and the standings as what counts.

        The seat will play by a plan, which foresees more than the rule does.
        """
        self.bid_fits = [_fits(bid, self.size) for bid in self.bids]
        totals = items("scores", view.get("scores", self.totals), self.players, self.players)
        self.totals = [whole("a score", total, -MOST_SCORE, MOST_SCORE) for total in totals]
        for seat in items("resigned", view.get("resigned", ()), 0, self.players):
            if (seat := whole("a seat", seat, 0, self.players - 1)) in self.rivals:
                self.rivals.remove(seat)
                self.totals[seat] = -inf  # it still plays its dice, but cannot win
        rounds = whole("rounds", view.get("rounds", self.size), 1, MOST_TRICKS)
        self.spread = spread_after(self.size, rounds, rules)
        bids = [self.bids[self.seat]] if self.bids else range(self.size + 1)
        self.plans = {bid: Plan(self.tactics, self, bid) for bid in bids}

    def replay(self, size: int, bids: list[int], played: list[Any]) -> None:
        """Go through the round's dice again, and note the colours that each seat lacks."""
        bag = self.bag
        self.size, self.bids, self.holding = size, bids, [size] * self.players
        for die in played:
            seat, kind = self._next_seat(), bag.kind(die["die"])
            if die["seat"] != seat:
                raise InputValueError(phrase("bad_view.order", seat=seat))
            self.lacks[seat] |= bag.shown_to_lack(self.dice, kind)
            self.spent[seat].append(kind)
            self.holding[seat] -= 1
            self._seen.append(kind)
            self.dice.append(kind)
            self.faces.append(CODES[bag.face_on(kind, die["face"])])
            if len(self.dice) == self.players:
                place, bonus = bag.book.judge(self.faces)
                self.leader = (self.leader + place) % self.players
                self.won[self.leader] += 1
                self.bonuses[self.leader] += bonus
                self.dice, self.faces = [], []
        if self._next_seat() != self.seat or self.holding[self.seat] != len(self.hand):
            raise InputValueError(phrase("bad_view.turn"))

    def _next_seat(self) -> int:
        return (self.leader + len(self.dice)) % self.players

    def seats_from_own(self) -> list[int]:
        return [(self.seat + step) % self.players for step in range(self.players)]

    def rounds(self) -> Rounds:
        return Rounds(self.tactics, self, self.pool(), self.plans)

    def pool(self) -> list[int]:
        """The seat's dice, then a deal to the others that fits what they lack, then the bag."""
        left = self.bag.left_after(self._seen)
        wishes = [
            [kind for kind in range(len(left)) if kind not in self.lacks[seat]]
            for seat in self.seats_from_own()[1:]
            for _ in range(self.holding[seat])
        ]
        if len(wishes) > sum(left):
            raise InputValueError(
                phrase(
                    "bag_too_small.hands",
                    players=self.players,
                    size=self.size,
                    dice=sum(self.bag.counts),
                )
            )
        dealt = share_out(wishes, left)
        if dealt is None:
            raise InputValueError(phrase("bad_view.no_deal"))
        rest = [kind for kind, count in enumerate(left) for _ in range(count - dealt.count(kind))]
        return self.hand + dealt + rest


def position_in(view: Mapping[str, Any], rules: Rules) -> Position:
    """A view is the caller's data, so all of it is checked before a kernel reads it."""
    try:
        if view["seat"] in view.get("unknown", ()):
            raise IllegalMove(phrase("hand_unknown"))
        position = Position(view["hand"], view["players"], view["seat"], rules)
        players, size = position.players, whole("round", view["round"], 1, MOST_TRICKS)
        played = items("played", view["played"], 0, players * size - 1)
        leader = played[0]["seat"] if played else view["leader"]
        position.leader = whole("the leader", leader, 0, players - 1)
        bids = items("bids", view["bids"], players, players)
        if bids[position.seat] is not None:
            if None in bids:
                raise InputValueError(phrase("bad_view.waits"))
            position.replay(size, [whole("a bid", bid, 0, size) for bid in bids], played)
    except (KeyError, IndexError) as error:
        raise InputValueError(phrase("bad_view.lacks", field=str(error))) from None
    return position
