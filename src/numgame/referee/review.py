"""A match gone over move by move, as chess sites do."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, cast

from dice.support.errors import InputError
from dice.support.phrases import Phrase
from dice.table import TABLE, Action, Chance
from dice.table.coach import label_fields
from dice.table.messages import BaseView, Option
from dice.table.sentences import as_sentences
from numgame.referee.log import Log
from numgame.referee.messages import (
    AdvisedMove,
    ChartPoint,
    Decision,
    PlayerReview,
    Review,
)
from numgame.referee.wording import phrase

_LEAST_MISTAKE = 1e-9  # a smaller cost is rounding between equal moves


class _Unweighed(NamedTuple):
    at: int
    seat: int
    cause: Phrase


def review_in(whole: Log) -> Review:
    """As far as the game has revealed its secrets."""
    reviewer, end = _Reviewer(Log(whole.setup)), _last_revealed(whole)
    for step in whole.steps:
        if len(reviewer.log.events) >= end:
            break
        reviewer.take(*step)
    return reviewer.review()


def _last_revealed(log: Log) -> int:
    if log.game.is_over or not log.screen.has_secrets:
        return len(log.events)
    ends = log.controls.entry.round_ends
    return max((n for n, e in enumerate(log.events, 1) if e.public["type"] == ends), default=0)


class _Reviewer:
    """Replays a match, and weighs each move. `at` is the number of events before a step."""

    def __init__(self, log: Log) -> None:
        self.log, self._entry = log, log.controls.entry
        self._seats = range(log.game.players)
        self._coach = self._entry.coach(log.setup.rules, log.game.players)
        self._decisions: list[Decision] = []
        self._unweighed: list[_Unweighed] = []
        self._chart: list[ChartPoint] = []
        self._events: list[tuple[int, Mapping[str, Any]]] = []
        self._turns_ended: Counter[int] = Counter()

    def take(self, seat: int | None, action: Action) -> None:
        log, kind = self.log, action["type"]
        at, view = len(log.events), log.game.view(seat)
        log.take(seat, action)
        if seat is TABLE and kind == "undo":
            self._forget_after(cast(int, log.events[-1].public["back_to"]))
            return
        if seat is not TABLE and seat not in log.game.resigned and kind != "ready":
            self._weigh_move(seat, at, action, view)
        for event in log.events[at:]:
            self._weigh_event(at, event.public, view, seat is TABLE and kind in self._entry.reports)
        with suppress(InputError):
            if found := self._coach.chances(log.game.view(None)):
                self._chart.append({"at": len(log.events), "chances": found[0], "exact": found[1]})

    def _forget_after(self, last: int) -> None:
        self._decisions = [each for each in self._decisions if each["at"] < last]
        self._unweighed = [each for each in self._unweighed if each.at < last]
        self._chart = [point for point in self._chart if point["at"] <= last]
        self._events = [(at, event) for at, event in self._events if at < last]
        self._turns_ended = Counter(s for _, event in self._events for s in self._ended_by(event))

    def _ended_by(self, event: Mapping[str, Any]) -> Iterable[int]:
        """The seats whose turn is over with this event."""
        if event["type"] == self._entry.round_ends:
            return self._seats
        return [event["seat"]] if event["type"] in self._coach.turn_ends else []

    def _weigh_move(self, seat: int, at: int, action: Action, view: BaseView) -> None:
        try:
            # Not the match's seed: the review must not depend on the dice to come.
            weighed = self._coach.weigh_move(view, action, Chance(0, f"at {at}"))
        except InputError as error:  # no solver takes these rules, or the hand was never reported
            self._unweighed.append(_Unweighed(at, seat, error.phrase))
        else:
            if weighed:
                self._add_decision(seat, at, *weighed, view)

    def _weigh_event(
        self, at: int, event: Mapping[str, Any], view: BaseView, is_reported: bool
    ) -> None:
        resigned = self.log.game.resigned
        self._events.append((at, event))
        for seat, move, best in self._coach.weigh_event(event):
            if seat not in resigned:
                unseen = self.log.game.view(None)
                self._add_decision(seat, at, move, best, {**unseen, "scores": view["scores"]})
        for seat in self._ended_by(event):
            self._turns_ended[seat] += 1
            if is_reported and seat not in resigned:
                self._unweighed.append(_Unweighed(at, seat, phrase("only_reported")))

    def _add_decision(self, seat: int, at: int, move: Option, best: Option, view: BaseView) -> None:
        def labelled(option: Option) -> AdvisedMove:
            return {**option, **label_fields(self.log.screen.label(option["action"], view))}

        if move["unit"] != self._coach.unit:
            self._unweighed.append(_Unweighed(at, seat, phrase("other_unit")))
            return
        self._decisions.append(
            {
                "seat": seat,
                "at": at,
                "turn": self._turns_ended[seat] + 1,
                "roll": self._coach.roll_in(view),
                "scores": view["scores"][:],
                "move": labelled(move),
                "best": labelled(best),
                "cost": max(0.0, best["value"] - move["value"]),
            }
        )

    def review(self) -> Review:
        game, chart = self.log.game, self._chart
        result = chart[-1]["chances"] if chart else None
        if game.is_over:
            result = [(seat in game.winners) / max(1, len(game.winners)) for seat in self._seats]
            if chart:
                chart = [*chart, {"at": len(self.log.events), "chances": result, "exact": True}]
        options = [option for each in self._decisions for option in (each["move"], each["best"])]
        is_exact = all(each["exact"] for each in (*options, *chart))
        notes = [*self._unweighed_notes(), *([] if is_exact else [phrase("estimated")])]
        return {
            "unit": self._coach.unit,
            "exact": not notes,
            "notes": as_sentences(notes)["sentences"],
            "decisions": self._decisions,
            "players": self._players(result),
            "chart": chart,
        }

    def _unweighed_notes(self) -> list[Phrase]:
        """One for each kind of cause."""
        groups: dict[str, list[_Unweighed]] = {}
        for each in self._unweighed:
            groups.setdefault(each.cause.key, []).append(each)
        return [
            phrase(
                "unweighed",
                count=len(moves),
                seats=sorted({move.seat for move in moves}),
                cause=moves[0].cause,
            )
            for moves in groups.values()
        ]

    def _players(self, result: list[float] | None) -> list[PlayerReview]:
        costs = [[d["cost"] for d in self._decisions if d["seat"] == seat] for seat in self._seats]
        skill = [float(sum(own)) for own in costs]
        return [
            {
                "decisions": len(own),
                "unweighed": sum(each.seat == seat for each in self._unweighed),
                "mistakes": sum(cost > _LEAST_MISTAKE for cost in own),
                "average_cost": skill[seat] / max(1, len(own)),
                "worst_cost": max(own, default=0.0),
                "lost_to_skill": skill[seat],
                "lost_to_luck": self._luck(seat, skill, result),
            }
            for seat, own in enumerate(costs)
        ]

    def _luck(self, seat: int, skill: list[float], result: list[float] | None) -> float:
        """The part of a player's shortfall that mistakes do not explain."""
        players = len(self._seats)
        if self._coach.unit == "win_probability":
            gift = skill[1 - seat] if players == 2 else 0  # in a duel, their loss is my gain
            return 0.0 if result is None else 1 / players - result[seat] - skill[seat] + gift
        with suppress(InputError):
            if (par := self._coach.par(seat, [event for _, event in self._events])) is not None:
                return par - self.log.game.scores[seat] - skill[seat]
        return 0.0
