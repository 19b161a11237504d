"""The work of a match that may take long, as questions that say how long.

A question holds all that its answer needs, so another process can give it. A bot's question holds
only what its seat may know.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast, final

from dice.table import TABLE, Action, Bot, Chance, IllegalMove
from dice.table.coach import label_fields
from dice.table.messages import BaseView
from dice.table.work import Work
from numgame.referee.controls import AnyGame
from numgame.referee.log import Log, Taken, plain_action
from numgame.referee.match_setup import Setup
from numgame.referee.messages import AdvisedMove, MatchView, Review
from numgame.referee.record import Record, record_of
from numgame.referee.registry import entry_for
from numgame.referee.review import review_in
from numgame.referee.views import view_of

_SECONDS_TO_COPY_A_STEP = 3e-6
_SECONDS_TO_REPLAY_A_STEP = 2e-5
_STEPS_TO_A_DEAR_ONE = 4  # the fewest in a deal: two of chance, an answer and "done"


class Question(ABC):
    @abstractmethod
    def answer(self) -> Any: ...

    @abstractmethod
    def seconds(self) -> float:
        """Roughly how long `answer` takes."""


@dataclass(eq=False, repr=False)
class _AboutAGame(Question):
    game: str
    rules: Any

    def seconds(self) -> float:
        return entry_for(self.game).seconds(self.rules, self._work())

    @abstractmethod
    def _work(self) -> Work: ...


@final
@dataclass(eq=False, repr=False)
class Prepare(_AboutAGame):
    """Solves what these bots need, so that none fails in the middle of a match."""

    bots: tuple[str | None, ...]

    def answer(self) -> None:
        if any(self.bots):
            entry_for(self.game).prepare(self.rules, self.bots)

    def _work(self) -> Work:
        return Work("setup", len(self.bots), bots=self.bots)


@dataclass(eq=False, repr=False)
class HelperCall(_AboutAGame):
    name: str
    arguments: Mapping[str, Any]

    def answer(self) -> Mapping[str, object]:
        return entry_for(self.game).helpers[self.name](self.rules, **self.arguments)

    def _work(self) -> Work:
        return Work("helper", name=self.name, arguments=self.arguments)


@dataclass(eq=False, repr=False)
class Draw(Question):
    """The outcome that is due. It holds the match's own game, so it stays in this process."""

    game: AnyGame
    chance: Chance
    rated: float
    seat = TABLE

    def answer(self) -> Action:
        return self.game.draw(self.chance)

    def seconds(self) -> float:
        return self.rated


@dataclass(eq=False, repr=False)
class SayReady(Question):
    """A seat's only move while the table waits."""

    seat: int

    def answer(self) -> Action:
        return {"type": "ready"}

    def seconds(self) -> float:
        return 0


@dataclass(eq=False, repr=False)
class _ForASeat(_AboutAGame):
    seat: int
    view: BaseView
    chance: Chance

    def _move_of(self, bot: Bot[Any]) -> Action:
        return bot(self.view, self.rules, self.chance)


@dataclass(eq=False, repr=False)
class BotMove(_ForASeat):
    bot: str

    def answer(self) -> Action:
        return self._move_of(entry_for(self.game).bots[self.bot])

    def _work(self) -> Work:
        return Work("move", self.view["players"], self.bot)


@dataclass(eq=False, repr=False)
class StandIn(_ForASeat):
    """The move of a seat that is out of time or has resigned."""

    def answer(self) -> Action | None:
        """None for a hand that only the table knows."""
        entry = entry_for(self.game)
        try:
            return self._move_of(entry.stand_in or entry.bots[entry.usual_bot])
        except IllegalMove:
            return None

    def _work(self) -> Work:
        return Work("move", self.view["players"])


@dataclass(eq=False, repr=False)
class FunctionMove(StandIn):
    """The move of a caller's own bot. It is rated as a stand-in's, for want of better."""

    function: Bot[Any]

    def answer(self) -> Action:
        return plain_action(self._move_of(self.function))


class Hint(_ForASeat):
    def answer(self) -> Action:
        entry = entry_for(self.game)
        return self._move_of(entry.bots[entry.hinting_bot(self.rules, self.view)])

    def _work(self) -> Work:
        return Work("advice", self.view["players"])


class Advice(_ForASeat):
    def answer(self) -> list[AdvisedMove]:
        entry, view = entry_for(self.game), self.view
        screen = entry.screen([], self.rules)
        return [
            cast(AdvisedMove, {**option, **label_fields(screen.label(option["action"], view))})
            for option in entry.coach(self.rules, view["players"]).advice(view, self.chance)
        ]

    def _work(self) -> Work:
        return Work("advice", self.view["players"])


@dataclass(eq=False, repr=False)
class _AboutAHistory(Question):
    setup: Setup
    steps: Sequence[Taken]

    def _rated(self, work: Work) -> float:
        return self.setup.entry.seconds(self.setup.rules, work)

    def _seconds_to_replay(self) -> float:
        dearest = self._rated(Work("step", len(self.setup.names)))
        return (len(self.steps) + 1) * (_SECONDS_TO_REPLAY_A_STEP + dearest / _STEPS_TO_A_DEAR_ONE)


class RecordOf(_AboutAHistory):
    def answer(self) -> Record:
        return record_of(self.setup, self.steps)

    def seconds(self) -> float:
        return len(self.steps) * _SECONDS_TO_COPY_A_STEP


class ReviewOf(_AboutAHistory):
    def answer(self) -> Review:
        return review_in(Log.replayed(self.setup, self.steps))

    def seconds(self) -> float:
        work = Work("review", len(self.setup.names), steps=len(self.steps))
        return self._seconds_to_replay() + self._rated(work)


@dataclass(eq=False, repr=False)
class PastView(_AboutAHistory):
    """The view after the step which gave event number `at`."""

    seat: int | None
    at: int

    def answer(self) -> MatchView:
        log, steps = Log(self.setup), iter(self.steps)
        while len(log.events) < self.at:
            log.take(*next(steps))
        return view_of(log, self.seat)

    def seconds(self) -> float:
        return self._seconds_to_replay()


Pending = Prepare | Draw | SayReady | BotMove | StandIn
"""What a match may wait for, other than a person."""
