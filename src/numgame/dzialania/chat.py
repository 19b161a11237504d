"""Deals and their traces as the messages of a chat, for supervised training."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from numgame.dzialania.process.events import TraceEvent
from numgame.dzialania.process.trace_text import Style, format_trace
from numgame.dzialania.rules import Rules, whole_steps
from numgame.dzialania.rules_in_force import rules_of_an_answer


def prompt_for(cards: Sequence[int], target: int, rules: Rules) -> str:
    """The deal and its rules, as a question to a model."""
    return (
        f"Make {target} from the cards {', '.join(map(str, cards))}. {_in_words(rules)} "
        "Give your answer as one expression, in <answer> </answer> tags. "
        "If you find none, write None there."
    )


@lru_cache(maxsize=8)
def _in_words(rules: Rules) -> str:
    return " ".join(map(str, rules_of_an_answer(rules)))


def rules_for(style: str, rules: Rules) -> Rules:
    """The rules, narrowed to what the style can write."""
    if style == "prose":
        return rules
    return replace(whole_steps(rules), all_cards="required", negatives=False)


def trace_columns(events: list[TraceEvent], rules: Rules, style: Style) -> dict[str, Any]:
    """One deal's chat, whether its search succeeded, and the label of each event."""
    first, last = events[0], events[-1]
    search = format_trace(events, style)
    if style == "prose":  # Stream of Search's checker wants the deal on the first line
        search = f"<think>\n{search}\n</think>"
    return {
        "messages": [
            {"role": "user", "content": prompt_for([*map(int, first.values)], first.target, rules)},
            {"role": "assistant", "content": f"{search}\n<answer>{last.answer}</answer>"},
        ],
        "solved": last.kind == "succeed",
        "solvable": [event.solvable for event in events],
    }
