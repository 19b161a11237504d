"""A trace as text: plain prose, or the lines of Stream of Search (kanishkg/stream-of-search)."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from dice.support.checks import instance, items, one_of
from dice.support.errors import InputValueError
from numgame.dzialania.limits import MOST_CARDS, MOST_EVENTS
from numgame.dzialania.process.events import TraceEvent

Style = Literal["prose", "stream-of-search"]

STYLES = get_args(Style)
_UNUSUAL_STEP = re.compile(r"^(?![0-9]+ [-+*/] [0-9]+ = [0-9]+$).+", re.MULTILINE)
_LISTS = [", ".join(["%s"] * size) for size in range(MOST_CARDS + 1)]  # twice as fast as a join


def format_trace(events: Iterable[TraceEvent], style: Style = "prose") -> str:
    """Prose has one line for each event. Stream of Search can write only + − × ÷ on whole numbers.

    >>> from numgame import trace
    >>> print(format_trace(trace([4, 6], 24, "twenty_four")))
    I need 24 from 4, 6.
    Try 6 * 4 = 24.
    That makes 24. Answer: 6 * 4
    """
    one_of("style", style, STYLES)
    listed = items("events", events, 1, MOST_EVENTS)
    for event in listed:
        if type(event) is not TraceEvent:
            instance("an event", event, TraceEvent)
    if style == "prose":
        return "\n".join(map(_sentence, listed))
    try:
        return "\n".join(_stream_of_search(listed))
    except KeyError:
        raise InputValueError("this style needs a trace from its start, with no gaps") from None


def _sentence(event: TraceEvent) -> str:
    kind, values, steps, _, target, _, answer = event
    listed = _LISTS[len(values)] % values
    if kind == "try":
        if len(values) > 1:
            return f"Try {steps[-1]}, which leaves {listed}."
        return (
            f"Try {steps[-1]}."
            if values[0] == target
            else f"Try {steps[-1]}. That is not {target}."
        )
    if kind == "reach":
        return f"Go on from {listed}." if steps else f"I need {target} from {listed}."
    if kind == "back":
        return f"No luck so far. Go back to {listed}."
    if kind == "succeed":
        return f"That makes {target}. Answer: {answer}"
    return f"I have found no way to make {target}, and give up. Answer: None"


def _stream_of_search(events: Sequence[TraceEvent]) -> list[str]:
    tried = "\n".join([event.steps[-1] for event in events if event.kind == "try"])
    if unusual := _UNUSUAL_STEP.search(tried):
        raise InputValueError(
            f"Stream of Search has no way to write the step {unusual[0]}: use rules of "
            "+ − × ÷ on whole numbers, such as COUNTDOWN, or the style 'prose'"
        )
    lines: list[str] = []
    # For each node: its name, its numbers, and the operations that lead to it.
    cards = events[0].values
    known: dict[tuple[int, ...], tuple[str, str, str]] = {(): ("0", _LISTS[len(cards)] % cards, "")}
    for kind, values, steps, node, target, _, _ in events:
        if kind == "try":
            step, numbers = steps[-1].replace(" ", ""), _LISTS[len(values)] % values
            lines.append(f"Exploring Operation: {step}, Resulting Numbers: [{numbers}]")
            if len(values) == 1:
                lines.append(f"{numbers},{target} unequal: No Solution")
                continue
            name, _, before = known[node[:-1]]
            name = f"{name},{node[-1]}"
            known[node] = name, numbers, f"{before}, '{step}'" if before else f"'{step}'"
            lines.append(f"Generated Node #{name}: {target}:[{numbers}] Operation: {step}")
        elif kind == "succeed":
            if steps and lines:
                del lines[-1]  # this takes the place of what was said of the last try
            lines.append(f"{target},{target} equal: Goal Reached")
        elif kind == "give_up":
            lines.append("No solution found.")
        else:
            name, numbers, operations = known[node]
            if lines:
                lines.append(f"Moving to Node #{name}")
            lines.append(f"Current State: {target}:[{numbers}], Operations: [{operations}]")
    return lines
