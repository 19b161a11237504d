"""Whether each of many half-finished deals can still be completed."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dice.support.errors import InputError
from dice.support.frames import rows_of
from dice.support.threads import WorkerPool
from numgame.dzialania.limits import MOST_STATES
from numgame.dzialania.rules import DZIALANIA, Rules, checked_rules
from numgame.dzialania.solver.batches import checked_targets
from numgame.dzialania.solver.planner import general_search, search_for
from numgame.dzialania.solver.states import State, Value, cards_of, checked_state, keeping_signs


def can_reach_many(
    states: Iterable[Iterable[Value]],
    targets: ArrayLike,
    rules: Rules | str = DZIALANIA,
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """`can_reach` for a state in each row, with a target for each or one for all.

    The states may differ in length.

    >>> can_reach_many([[8, 3, "8/3"], [-4, 6], [-4, -6]], 24)
    array([ True, False,  True])
    """
    rules = checked_rules(rules)
    rows = rows_of("states", states, 0, MOST_STATES)
    goals: list[int] = checked_targets(targets, len(rows), "states").tolist()
    pool = WorkerPool(len(rows), threads, None)
    checked = [_checked(number, row, rules) for number, row in enumerate(rows)]
    reached, rules = np.zeros(len(rows), np.bool_), keeping_signs(rules)

    def work(start: int, stop: int) -> None:
        searches, others = {}, {}
        for row in range(start, stop):
            if (state := checked[row]) is None:
                continue
            if (cards := cards_of(state)) is None:
                others[row] = state
                continue
            if len(cards) not in searches:
                searches[len(cards)] = search_for(rules, len(cards), pool.stop)
            reached[row] = searches[len(cards)].exactness(cards, goals[row], rules)[0]
        if others:
            search, wanted = general_search()(pool.stop), [goals[row] for row in others]
            reached[list(others)] = search.reach_states(list(others.values()), wanted, rules)

    pool.run(work, len(rows), chunk=1024)
    return reached


def _checked(number: int, row: object, rules: Rules) -> State | None:
    try:
        return checked_state(row, rules)
    except InputError as error:
        raise type(error)(f"states[{number}]: {error}") from None
