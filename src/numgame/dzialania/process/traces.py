"""A search for an exact answer, told event by event, with the solver's label on every state."""

from collections.abc import Iterable
from typing import Literal, SupportsIndex, get_args

from dice.support.checks import one_of, seed_of, whole
from numgame.dzialania._core.general_search import Tracer
from numgame.dzialania.effort.grades import grade
from numgame.dzialania.limits import MOST_EVENTS, MOST_GRADED_CARDS, USUAL_EVENTS
from numgame.dzialania.process.events import TraceEvent
from numgame.dzialania.process.labels import label_steps
from numgame.dzialania.process.moves import Moves
from numgame.dzialania.rules import (
    DZIALANIA,
    Rules,
    checked_cards,
    checked_rules,
    checked_target,
    whole_steps,
)
from numgame.dzialania.solver.no_answer import Unsettled
from numgame.dzialania.solver.solve import exactness, solve
from numgame.dzialania.solver.states import is_solvable

Strategy = Literal["depth-first", "beam", "direct"]
STRATEGIES = get_args(Strategy)


def trace(
    cards: Iterable[SupportsIndex],
    target: SupportsIndex,
    rules: Rules | str = DZIALANIA,
    *,
    strategy: Strategy = "depth-first",
    seed: int | None = 0,
    most: int = USUAL_EVENTS,
) -> list[TraceEvent]:
    """A search for an exact answer, in at most `most` events.

    "depth-first" and "beam" try what looks promising, and so make mistakes and may give up.
    "direct" goes straight through the easiest answer. The same `seed` gives the same trace.

    >>> [event.kind for event in trace([2, 3, 4], 14, strategy="direct")]
    ['reach', 'try', 'reach', 'try', 'succeed']
    """
    rules = checked_rules(rules)
    hand, target = checked_cards(cards, rules), checked_target(target)
    one_of("strategy", strategy, STRATEGIES)
    seed, most = seed_of(seed), whole("most", most, 2, MOST_EVENTS)
    solvable: bool | None
    try:
        solvable, is_plain = exactness(hand, target, rules)
    except Unsettled:
        solvable, is_plain = None, False
    start = TraceEvent("reach", tuple(hand), (), (), target, solvable)
    if target in hand and (len(hand) == 1 or rules.all_cards == "optional"):
        return [start, start._replace(kind="succeed", answer=str(target))]
    if strategy == "direct":
        return _direct(start, hand, rules, is_plain, most)
    # A person keeps to whole steps, unless the deal is known for needing more.
    moves = Moves(target, rules, bool(solvable) and (rules.in_order or not is_plain), seed)
    tracer = Tracer(moves, is_solvable, TraceEvent, target, rules, most)
    events, winning = tracer.run(start.values, solvable, strategy == "beam")
    if winning is not None:
        events[-1] = events[-1]._replace(answer=moves.answer(hand, winning).format(ascii=True))
    return events


def _direct(
    start: TraceEvent, cards: list[int], rules: Rules, is_plain: bool, most: int
) -> list[TraceEvent]:
    events, target, answer = [start], start.target, None
    if start.solvable:
        deal = cards, target, whole_steps(rules) if is_plain else rules
        found = grade(*deal).solution if len(cards) <= MOST_GRADED_CARDS else solve(*deal)
        assert found is not None
        answer = found.expression.format(ascii=True)
    for step in label_steps(answer, cards, target, rules):
        last = events[-1]
        if last is not start:
            events.append(last._replace(kind="reach"))
        steps, node = (*last.steps, step.text), (*last.node, 0)
        events.append(TraceEvent("try", step.remaining, steps, node, target, step.solvable))
    if answer is not None and len(events) < most:
        return [*events, events[-1]._replace(kind="succeed", answer=answer)]
    del events[most - 1 :]
    return [*events, events[-1]._replace(kind="give_up")]
