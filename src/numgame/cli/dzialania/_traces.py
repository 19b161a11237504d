"""The options with which `numgame generate` adds a search to each puzzle."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import click

import numgame
from dice.support.errors import InputValueError
from numgame.cli.output import note
from numgame.dzialania.chat import rules_for, trace_columns
from numgame.dzialania.limits import MOST_EVENTS, USUAL_EVENTS
from numgame.dzialania.process.trace_text import STYLES, Style
from numgame.dzialania.process.traces import STRATEGIES, Strategy
from numgame.dzialania.puzzles import Puzzle
from numgame.dzialania.rules import Rules

_Command = TypeVar("_Command", bound=Callable[..., Any])

_OPTIONS = (
    click.option(
        "--trace", type=click.Choice(STRATEGIES), help="Add a search for the answer, as a chat."
    ),
    click.option(
        "--trace-style", type=click.Choice(STYLES), help="With --trace; prose by default."
    ),
    click.option(
        "--trace-most",
        type=click.IntRange(2, MOST_EVENTS),
        help=f"With --trace: the most events, {USUAL_EVENTS:,} by default.",
    ),
)


def trace_options(command: _Command) -> _Command:
    """They arrive as the keywords of `Tracing`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


class Tracing(NamedTuple):
    trace: Strategy | None
    trace_style: Style | None
    trace_most: int | None

    @property
    def columns(self) -> dict[str, None]:
        """As `row_writer` takes those whose types it must find out."""
        return dict.fromkeys(("messages", "solved", "solvable") if self.trace else ())

    def narrowed(self, rules: Rules) -> Rules:
        if not self.trace and (self.trace_style or self.trace_most):
            raise InputValueError("--trace-style and --trace-most go with --trace")
        narrowed = rules_for(self.trace_style or "prose", rules)
        if narrowed != rules:
            note("this style narrows the rules to every card, in whole steps that are not negative")
        return narrowed

    def fields(self, puzzle: Puzzle, rules: Rules, number: int) -> dict[str, Any]:
        """The puzzle's number seeds its search, so the same puzzles get the same traces."""
        if self.trace is None:
            return {}
        most = self.trace_most or USUAL_EVENTS
        events = numgame.trace(
            puzzle.cards, puzzle.target, rules, strategy=self.trace, seed=number, most=most
        )
        return trace_columns(events, rules, self.trace_style or "prose")
