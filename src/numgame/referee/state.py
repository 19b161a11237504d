"""A match that does nothing by itself: it takes a step, and names what it waits for.

Whoever holds it answers each pending question, here or in another process:

    while (question := state.pending()) is not None:
        state.settle(question, question.answer())
"""

from functools import cached_property
from typing import Any

from dice.support.catalogues import ENGLISH
from dice.support.checks import whole
from dice.support.errors import InputError
from dice.support.languages import checked_language
from dice.table import Action, Chance, IllegalMove
from dice.table.base_game import not_your_turn
from dice.table.messages import BaseView
from dice.table.work import Work
from numgame.referee import views
from numgame.referee.controls import CUSTOM
from numgame.referee.limits import MOST_MATCH_STEPS
from numgame.referee.log import Log, Taken, too_long
from numgame.referee.match_setup import Functions, Setup, named_bots
from numgame.referee.messages import LabelledMove, MatchEvent, MatchView
from numgame.referee.questions import (
    Advice,
    BotMove,
    Draw,
    FunctionMove,
    Hint,
    PastView,
    Pending,
    Prepare,
    SayReady,
    StandIn,
)
from numgame.referee.record import Record, RecordError, read_record, record_of, replay_step
from numgame.referee.typed_moves import read_move
from numgame.referee.wording import phrase


class MatchState:
    def __init__(self, setup: Setup, functions: Functions | None = None) -> None:
        self.setup, self.functions, self.log = setup, functions or {}, Log(setup)
        self.entry = setup.entry
        self.is_prepared = False
        self._passed: tuple[int, ...] = ()  # seats whose stand-in had no move, since the last step

    @property
    def steps(self) -> list[Taken]:
        return self.log.steps

    @property
    def event_count(self) -> int:
        return len(self.log.events)

    @property
    def bots(self) -> tuple[str | None, ...]:
        return self.log.controls.bots

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.log.controls.to_act(self.log.game)

    @property
    def is_over(self) -> bool:
        return self.log.game.is_over

    @property
    def is_full(self) -> bool:
        """Whether it has as many steps as a match may. Then it stands still, and can be read."""
        return len(self.log.steps) == MOST_MATCH_STEPS

    @property
    def time_left(self) -> float | None:
        game, controls = self.log.game, self.log.controls
        if controls.paused or self.is_full:
            return None
        left = [t for t in (game.time_left, controls.move_time_left(game)) if t is not None]
        return min(left, default=None)

    @cached_property
    def step_seconds(self) -> float:
        """Roughly how long `take` or `settle` may take."""
        return self.entry.seconds(self.setup.rules, Work("step", len(self.setup.names)))

    @cached_property
    def _draw_seconds(self) -> float:
        return self.entry.seconds(self.setup.rules, Work("draw", len(self.setup.names)))

    def take(self, seat: int | None, action: Action) -> None:
        """One step. The action is plain JSON, and is kept. A refusal changes nothing."""
        self.log.take(seat, action)
        self._passed = ()
        if seat is None and action["type"] == "set_bot":
            self.is_prepared = False

    def pending(self, *, past_the_limit: bool = False) -> Pending | None:
        """What must be answered next. None if the match waits for a person, or is over or full."""
        log = self.log
        game, controls = log.game, log.controls
        if len(log.steps) == MOST_MATCH_STEPS and not past_the_limit:
            return None
        if not self.is_prepared and not game.is_over:
            return Prepare(self.setup.game, self.setup.rules, named_bots(controls.bots))
        if controls.paused:
            return None
        if controls.ready is not None:
            return SayReady(self.to_act[0]) if controls.is_overdue else None
        if not (seats := game.to_act):
            if self.setup.chance != "referee" or game.is_over:
                return None
            # Each draw has a stream of its own, so a resumed match goes on as the first would have.
            return Draw(game, Chance(self.setup.seed, f"draw {log.draws}"), self._draw_seconds)
        if not (any(controls.bots) or controls.is_overdue or game.resigned):
            return None
        for seat in seats:
            if (bot := controls.bots[seat]) and bot != CUSTOM:
                return BotMove(*self._known_to(seat), bot)
            if bot and seat in self.functions:
                return FunctionMove(*self._known_to(seat), self.functions[seat])
            if (controls.is_overdue or seat in game.resigned) and seat not in self._passed:
                return StandIn(*self._known_to(seat))
        return None

    def settle(self, question: Pending, answer: Action | None) -> None:
        """Take the answer to the pending question."""
        if type(question) is Prepare:  # `isinstance` is slow on an abstract base
            self.is_prepared = True
        elif answer is not None:
            self.log.take(question.seat, answer)
            self._passed = ()
        elif question.seat is not None:
            self._passed += (question.seat,)

    def check_not_cut_short(self) -> None:
        """Refuses if chance or a bot still had a step to take when the match became full."""
        if len(self.log.steps) == MOST_MATCH_STEPS and self.pending(past_the_limit=True):
            raise too_long()

    def rewind(self, count: int) -> None:
        """Keep only the first steps."""
        self.log, self._passed = Log.replayed(self.setup, self.steps[:count]), ()

    def copy(self, seed: int | None = None) -> "MatchState":
        """With a seed, it draws other dice from here on."""
        twin = object.__new__(MatchState)
        vars(twin).update(vars(self), log=self.log.copy())
        if seed is not None:
            twin.setup = twin.log.setup = self.setup._replace(seed=seed)
        return twin

    def view(self, seat: int | None) -> MatchView:
        return views.view_of(self.log, seat)

    def events(
        self, seat: int | None, since: int = 0, most: int | None = None, language: str = ENGLISH
    ) -> list[MatchEvent]:
        return views.events_of(self.log, seat, since, most, checked_language(language))

    def legal_actions(self, seat: int) -> list[Action]:
        return views.legal_actions_of(self.log, seat)

    def moves(self, seat: int) -> list[LabelledMove]:
        return views.moves_of(self.log, seat)

    def parse(self, seat: int, text: str, language: str = ENGLISH) -> Action:
        return read_move(self.log, seat, text, checked_language(language))

    def record(self) -> Record:
        return record_of(self.setup, self.steps)

    def header(self) -> dict[str, Any]:
        """The record without its steps, as it is before the first."""
        return {name: value for name, value in record_of(self.setup, []).items() if name != "steps"}

    def past_view(self, seat: int | None, at: int) -> PastView:
        at = whole("at", at, 0, self.event_count)
        seat = None if seat is None else self.log.game.checked_seat(seat)
        return PastView(self.setup, self.steps[:], seat, at)

    def hint(self, seat: int) -> Hint | SayReady:
        self._check_may_be_helped(seat)
        return Hint(*self._known_to(seat)) if self.log.controls.ready is None else SayReady(seat)

    def advice(self, seat: int) -> Advice:
        self._check_may_be_helped(seat)
        if self.log.controls.ready is not None:
            raise IllegalMove(phrase("waiting_for_ready"))
        return Advice(*self._known_to(seat))

    def _check_may_be_helped(self, seat: int) -> None:
        if not self.setup.options["hints"]:
            raise IllegalMove(phrase("no_hints"))
        if not self.legal_actions(seat):
            raise not_your_turn(int(seat))

    def _known_to(self, seat: int) -> tuple[str, Any, int, BaseView, Chance]:
        setup, log = self.setup, self.log
        chance = Chance(setup.seed, f"seat {seat} at draw {log.draws}")
        return setup.game, setup.rules, seat, log.game.view(seat), chance


def replayed(record: object) -> MatchState:
    """The match as its record leaves it, or a `RecordError`."""
    setup, steps = read_record(record)
    try:
        state = MatchState(setup)
    except InputError as error:
        raise RecordError(error.phrase) from None
    for number, step in enumerate(steps, 1):
        replay_step(state.log, step, number)
    return state
