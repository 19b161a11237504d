"""A match gone over move by move, as chess sites do."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, cast

from dice.support.errors import InputError
from dice.table import Chance
from dice.table.coach import Coach, label_fields
from dice.table.messages import BaseView, Option
from dice.table.screen import Screen
from numgame.referee.log import Log
from numgame.referee.messages import AdvisedMove, ChartPoint, Decision, PlayerReview, Review

AnyScreen = Screen[Any, Any, Any, Any]


def review_of(whole: Log, coach: Coach[Any, Any], screen: AnyScreen) -> Review:
    log, end = whole.afresh(), _last_revealed(whole, screen)
    decisions: list[Decision] = []
    chart: list[ChartPoint] = []
    events: list[tuple[int, Mapping[str, Any]]] = []  # each with the number before its step
    for seat, action in whole.steps:
        if (at := len(log.events)) >= end:
            break
        is_move = seat is not None and action["type"] not in ("ready", "resign")
        view = log.game.view(seat)
        log.take(seat, action)
        if action["type"] == "undo":
            back_to = cast(int, log.events[-1].public["back_to"])
            decisions = [decision for decision in decisions if decision["at"] < back_to]
            chart = [point for point in chart if point["at"] <= back_to]
            events = [(number, event) for number, event in events if number < back_to]
            continue
        with suppress(InputError):  # no solver takes these rules, or the hand was never reported
            # Not the match's seed: the review must not depend on the dice to come.
            if is_move and (weighed := coach.weigh_move(view, action, Chance(0, f"at {at}"))):
                decisions.append(_decision(cast(int, seat), at, *weighed, view, screen))
        for event in log.events[at:]:
            events.append((at, event.public))
            for other, move, best in coach.weigh_event(event.public):
                if other not in log.game.resigned:
                    decisions.append(_decision(other, at, move, best, log.game.view(None), screen))
        if not log.game.resigned and (chances := coach.chances(log.game.view(None))):
            chart.append({"at": len(log.events), "chances": chances})
    result = chart[-1]["chances"] if chart else None
    if log.game.is_over:
        winners = log.game.winners
        result = [(seat in winners) / max(1, len(winners)) for seat in range(coach.players)]
        chart += [{"at": len(log.events), "chances": result}] if chart else []
    seen = [event for _, event in events]
    players = _sums(coach, decisions, log.game.scores, result, seen)
    return {"unit": coach.unit, "decisions": decisions, "players": players, "chart": chart}


def _last_revealed(log: Log, screen: AnyScreen) -> int:
    if log.game.is_over or not screen.has_secrets:
        return len(log.events)
    ends = log.controls.entry.round_ends
    return max((n for n, e in enumerate(log.events, 1) if e.public["type"] == ends), default=0)


def _decision(
    seat: int, at: int, move: Option, best: Option, view: BaseView, screen: AnyScreen
) -> Decision:
    def labelled(option: Option) -> AdvisedMove:
        return {**option, **label_fields(screen.label(option["action"], view))}

    cost = max(0.0, best["value"] - move["value"])
    return {"seat": seat, "at": at, "move": labelled(move), "best": labelled(best), "cost": cost}


def _sums(
    coach: Coach[Any, Any],
    decisions: list[Decision],
    scores: tuple[int, ...],
    result: list[float] | None,
    events: list[Mapping[str, Any]],
) -> list[PlayerReview]:
    """Luck is the part of a player's shortfall that mistakes do not explain."""
    seats = range(coach.players)
    own = [[each for each in decisions if each["seat"] == seat] for seat in seats]
    skill = [sum(d["cost"] for d in made if d["move"]["unit"] == coach.unit) for made in own]
    luck = [0.0 for _ in seats]
    for seat in seats:
        if coach.unit == "win_probability" and result is not None:
            gift = skill[1 - seat] if coach.players == 2 else 0  # in a duel, their loss is my gain
            luck[seat] = 1 / coach.players - result[seat] - skill[seat] + gift
        elif coach.unit != "win_probability":
            with suppress(InputError):
                par = coach.par(seat, events)
                luck[seat] = 0 if par is None else par - scores[seat] - skill[seat]
    return [
        {"decisions": len(made), "lost_to_skill": float(lost), "lost_to_luck": float(unlucky)}
        for made, lost, unlucky in zip(own, skill, luck, strict=True)
    ]
