"""The operations that the pipe and HTTP both offer. JSON values in, JSON values out.

An operation that may take long gives a `Question`, which the transport answers where it sees fit.
The transport also puts the reply into the caller's language. An operation or a helper whose
sentences have no code beside them has a parameter `language`, and is given it.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from dice.support.catalogues import ENGLISH
from dice.support.checks import shown
from dice.table import Action
from numgame.referee import registry
from numgame.referee.errors import Refusal
from numgame.referee.match_setup import Setup, setup_of
from numgame.referee.messages import (
    GameInfo,
    LabelledMove,
    MatchEvent,
    MatchView,
    Options,
    Schemas,
)
from numgame.referee.questions import HelperCall, Question, RecordOf, ReviewOf
from numgame.referee.record import read_seed
from numgame.referee.registry import entry_for, rules_to_json
from numgame.referee.state import MatchState
from numgame.referee.timed_match import TimedMatch
from numgame.referee.wording import phrase

RulesData = str | dict[str, Any] | None

_LONGEST_ID = 64  # characters that a refusal repeats; ours have 32


@dataclass(frozen=True)
class Operation:
    """Something done to one match."""

    run: Callable[..., Any]
    """Takes a `TimedMatch`, the seat unless `asker` is "nobody", and the parameters."""
    asker: Literal["anyone", "actor", "seat", "nobody"]
    """As "anyone", the seat None is a spectator; as "actor", it is the table."""
    changes: bool = False
    """Whether it takes a step. The reply is the seat's view, after the steps that follow."""

    @cached_property
    def parameters(self) -> inspect.Signature:
        listed = inspect.signature(self.run).parameters.values()
        return inspect.Signature([each for each in listed if each.name not in ("timed", "seat")])

    @property
    def summary(self) -> str:
        return inspect.getdoc(self.run) or ""


def _view(timed: TimedMatch, seat: int | None, at: int | None = None) -> MatchView | Question:
    """What the seat may know, or else a spectator: now, or just after event `at`."""
    return timed.view(seat) if at is None else timed.state.past_view(seat, at)


def _legal_actions(timed: TimedMatch, seat: int) -> list[Action]:
    """What the seat may send."""
    return timed.state.legal_actions(seat)


def _moves(timed: TimedMatch, seat: int) -> list[LabelledMove]:
    """The legal actions, each with a label and its points."""
    return timed.state.moves(seat)


def _parse(timed: TimedMatch, seat: int, text: str, language: str = ENGLISH) -> Action:
    """The action that a typed move such as "115 r" stands for. It is not applied."""
    return timed.state.parse(seat, text, language)


def _apply(timed: TimedMatch, seat: int | None, action: Action, ticket: int | None = None) -> None:
    """Send the ticket of the view that you acted on. A retry is applied once."""
    timed.apply(seat, action, ticket)


def _events(
    timed: TimedMatch,
    seat: int | None,
    since: int = 0,
    most: int | None = None,
    language: str = ENGLISH,
) -> list[MatchEvent]:
    """The events whose number is above `since`; `most` of them."""
    return timed.state.events(seat, since, most, language)


def _hint(timed: TimedMatch, seat: int) -> Question:
    """What a strong bot would do."""
    return timed.state.hint(seat)


def _advice(timed: TimedMatch, seat: int) -> Question:
    """The seat's moves, best first, each with its value and a reason."""
    return timed.state.advice(seat)


def _review(timed: TimedMatch) -> Question:
    """Each decision's best move and cost, as far as the game has revealed its secrets."""
    return ReviewOf(timed.state.setup, timed.state.steps[:])


def _record(timed: TimedMatch) -> Question:
    """The whole match, secrets and seed included."""
    return RecordOf(timed.state.setup, timed.state.steps[:])


ON_A_MATCH: Mapping[str, Operation] = {
    "view": Operation(_view, "anyone"),
    "legal_actions": Operation(_legal_actions, "seat"),
    "moves": Operation(_moves, "seat"),
    "parse": Operation(_parse, "seat"),
    "apply": Operation(_apply, "actor", changes=True),
    "events": Operation(_events, "anyone"),
    "hint": Operation(_hint, "seat"),
    "advice": Operation(_advice, "seat"),
    "review": Operation(_review, "nobody"),
    "record": Operation(_record, "nobody"),
}


def games() -> dict[str, GameInfo]:
    """Each game's seats, bots, helpers and presets."""
    return {
        name: {
            "fewest_players": entry.players[0],
            "most_players": entry.players[-1],
            "bots": list(entry.bots),
            "usual_bot": entry.usual_bot,
            "usual_players": entry.usual_players,
            "helpers": list(entry.helpers),
            "presets": {name: rules_to_json(rules) for name, rules in entry.presets.items()},
        }
        for name, entry in registry.games().items()
    }


def schemas(game: str) -> Schemas:
    """JSON Schemas of a game's rules, with titles and defaults, its actions, views and events.

    >>> schemas("farkle")["rules"]["properties"]["goal"]
    {'default': 10000, 'title': 'Goal', 'type': 'integer'}
    """
    from numgame.referee.shapes import schemas_of  # it loads pydantic

    return schemas_of(entry_for(game))


def checked_setup(
    game: str,
    players: list[str],
    rules: RulesData = None,
    seed: int | str | None = None,
    bots: list[str | None] | None = None,
    chance: Literal["referee", "frontend"] = "referee",
    wait_for_ready: bool = False,
    hints: bool = True,
    move_seconds: float | None = None,
) -> Setup:
    """From the parameters of `create`. It makes no game, so it can be rated first."""
    options = Options(wait_for_ready=wait_for_ready, hints=hints, move_seconds=move_seconds)
    return setup_of(game, players, rules, read_seed(seed), bots, chance, options)[0]


CREATE = inspect.signature(checked_setup)


def new_state(**parameters: Any) -> MatchState:
    """From the parameters of `create`. It has taken no step."""
    return MatchState(checked_setup(**parameters))


def helper_call(game: str, name: str, /, rules: Any = None, **arguments: Any) -> HelperCall:
    return HelperCall(game, entry_for(game).rules(rules), name, arguments)


def helper_signature(helper: Callable[..., object]) -> inspect.Signature:
    """As callers see it: the rules are JSON, may be left out, and come last but for a language."""
    signature = inspect.signature(helper)
    rules, *others = signature.parameters.values()
    listed = [*others, rules.replace(default=None, annotation=RulesData)]
    listed.sort(key=lambda parameter: (parameter.kind, parameter.name == "language"))
    return signature.replace(parameters=listed)


def no_such_match(name: object) -> Refusal:
    given = name[:_LONGEST_ID] if isinstance(name, str) else shown(name)
    return Refusal(phrase("no_such_match", match=given))


def too_many_matches(most: int) -> Refusal:
    return Refusal(phrase("too_many_matches", most=most))
