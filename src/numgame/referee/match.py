"""The referee as a library: one match of any game, which rolls and moves its bots by itself."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Literal

from dice.support.catalogues import ENGLISH
from dice.support.checks import seed_of
from dice.support.errors import InputValueError
from dice.support.languages import checked_language, translated
from dice.table import TABLE, Action, Bot
from dice.table.messages import ChanceDue
from numgame.referee.controls import CUSTOM
from numgame.referee.driver import advance, play, start
from numgame.referee.log import plain_action
from numgame.referee.match_setup import checked_bots, setup_of
from numgame.referee.messages import (
    AdvisedMove,
    LabelledMove,
    MatchEvent,
    MatchView,
    Options,
    Review,
)
from numgame.referee.record import Record
from numgame.referee.review import review_in
from numgame.referee.state import MatchState, replayed
from numgame.referee.views import legal_actions_of, view_of

Bots = Mapping[int, str | Bot[Any]] | Sequence[str | Bot[Any] | None]


class Match:
    """Referees one match. Use it from one thread at a time.

    `rules` is a game's `Rules`, a preset's name, or a JSON object of fields to change. `bots` has a
    bot's name, or a function of (view, rules, chance), for some seats. With `chance="frontend"` the
    caller reports real dice and cards. With `wait_for_ready`, each deal or round starts when every
    person has sent {"type": "ready"}. After `move_seconds` a bot makes the move. What gives
    sentences takes a `language`, such as "pl".

    >>> match = Match("farkle", ["Ala", "Bot"], seed=1, bots={1: "threshold"})
    >>> while not match.is_over:
    ...     match.apply(0, match.legal_actions(0)[-1])
    >>> Match.from_record(match.record()).scores == match.scores
    True
    """

    def __init__(
        self,
        game: str,
        players: Iterable[str],
        rules: Any = None,
        seed: int | None = None,
        *,
        bots: Bots | None = None,
        chance: Literal["referee", "frontend"] = "referee",
        wait_for_ready: bool = False,
        hints: bool = True,
        move_seconds: float | None = None,
    ) -> None:
        options = Options(wait_for_ready=wait_for_ready, hints=hints, move_seconds=move_seconds)
        setup, functions = setup_of(game, players, rules, seed, bots, chance, options)
        self._state = start(MatchState(setup, functions))

    @classmethod
    def from_record(
        cls, record: Mapping[str, Any], *, bots: Mapping[int, Bot[Any]] | None = None
    ) -> "Match":
        """Replay every step through the rules, or raise `RecordError`. The match can go on.

        A record holds no function: give those again as `bots`, or make their seats' moves.
        """
        state, functions = replayed(record), {}
        for seat, function in enumerate(checked_bots(bots, len(state.bots), state.entry)):
            if callable(function) and state.setup.bots[seat] == CUSTOM:
                functions[seat] = function
            elif function is not None:
                raise InputValueError("bots may only give a function for a seat that had one")
        state.functions = functions
        advance(state)
        match = cls.__new__(cls)
        match._state = state
        return match

    @property
    def game(self) -> str:
        """The game's name, as in a record."""
        return self._state.setup.game

    @property
    def players(self) -> tuple[str, ...]:
        """The name at each seat."""
        return self._state.setup.names

    @property
    def bots(self) -> tuple[str | None, ...]:
        """The bot at each seat, or None. A function is "custom"."""
        return self._state.bots

    @property
    def rules(self) -> Any:
        """The game's `Rules` that this match is played under."""
        return self._state.setup.rules

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may act; none while chance is due, and after the end."""
        log = self._state.log
        return log.controls.to_act(log.game)

    @property
    def chance_due(self) -> ChanceDue | None:
        """What the frontend must report next, with `apply(None, outcome)`."""
        log = self._state.log
        return log.controls.chance_due(log.game)

    @property
    def time_left(self) -> float | None:
        """Seconds until a deal or a move is out of time, if a clock runs. `tick` moves it."""
        return self._state.time_left

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total so far."""
        return self._state.log.game.scores

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self._state.log.game.is_over

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won; none before the end."""
        return self._state.log.game.winners

    def legal_actions(self, seat: int) -> list[Action]:
        """What the seat may send. A written answer cannot be listed, so the view has a "send".

        >>> Match("skullking", ["Ala", "Ola", "Ula"]).legal_actions(0)
        [{'type': 'bid', 'tricks': 0}, {'type': 'bid', 'tricks': 1}]
        """
        return legal_actions_of(self._state.log, seat)

    def moves(self, seat: int, *, language: str = ENGLISH) -> list[LabelledMove]:
        """The legal actions, each with a label and the points that it scores, if it is known to.

        >>> Match("skullking", ["Ala", "Ola", "Ula"]).moves(0)[1]["label"]
        'Bid 1'
        """
        return translated(self._state.moves(seat), checked_language(language))

    def parse(self, seat: int, text: str, *, language: str = ENGLISH) -> Action:
        """The action that a typed move stands for, as at the terminal. It is not applied.

        >>> Match("farkle", ["Ala"], seed=2).parse(0, "115 r")
        {'type': 'roll', 'keep': [1, 1, 5]}
        """
        return self._state.parse(seat, text, language)

    def apply(self, seat: int | None, action: Action) -> None:
        """Take the action, then chance's and the bots' steps. Any error leaves all as it was.

        >>> match = Match("skullking", ["Ala", "Ola", "Ula"])
        >>> match.apply(1, {"type": "bid", "tricks": 0})
        >>> match.to_act
        (0, 2)
        """
        play(self._state, seat, plain_action(action))

    def tick(self, seconds: float) -> None:
        """Let time pass. A match reads no clock of its own."""
        self.apply(TABLE, {"type": "clock", "seconds": seconds})

    def undo(self) -> None:
        """With real dice: take back the last entry, and the bots' moves since."""
        self.apply(TABLE, {"type": "undo"})

    def pause(self) -> None:
        """Stop the clocks, and take no moves until `resume`."""
        self.apply(TABLE, {"type": "pause"})

    def resume(self) -> None:
        """Go on after `pause`."""
        self.apply(TABLE, {"type": "resume"})

    def view(
        self, seat: int | None = None, *, at: int | None = None, language: str = ENGLISH
    ) -> MatchView:
        """What the seat, or with None a spectator, may know: now, or just after event number `at`.

        >>> match = Match("skullking", ["Ala", "Ola", "Ula"])
        >>> len(match.view(0)["hand"]), len(match.view(None)["hand"])
        (1, 0)
        """
        state = self._state
        view = view_of(state.log, seat) if at is None else state.past_view(seat, at).answer()
        return view if language is ENGLISH else translated(view, checked_language(language))

    def events(
        self,
        seat: int | None = None,
        since: int = 0,
        *,
        most: int | None = None,
        language: str = ENGLISH,
    ) -> list[MatchEvent]:
        """The events whose "number" is above `since`, as the seat may see them; `most` of them.

        >>> Match("skullking", ["Ala", "Ola", "Ula"]).events(0, since=3)
        [{'number': 4, 'type': 'drew', 'seat': 2, 'text': 'Ula draws in secret.'}]
        """
        return self._state.events(seat, since, most, language)

    def hint(self, seat: int) -> Action:
        """What a strong bot would do, from the seat's view alone."""
        return self._state.hint(seat).answer()

    def advice(self, seat: int, *, language: str = ENGLISH) -> list[AdvisedMove]:
        """The seat's moves, best first, each with its value, the unit of that, and a reason.

        >>> best = Match("farkle", ["Ala"], seed=1).advice(0)[0]
        >>> best["unit"], best["exact"]
        ('expected_points', True)
        """
        language = checked_language(language)
        return translated(self._state.advice(seat).answer(), language)

    def review(self, *, language: str = ENGLISH) -> Review:
        """Each decision's best move and cost, and each player's loss to skill and to luck.

        Before the end, it stops where the game last revealed its secrets.
        """
        language = checked_language(language)
        return translated(review_in(self._state.log), language)

    def record(self) -> Record:
        """The whole match, secrets and seed included."""
        return self._state.record()

    def copy(self, seed: int | None = None) -> "Match":
        """A match that stands as this one does, but draws other dice from here on, by `seed`."""
        return self._with(self._state.copy(seed_of(seed)))

    def __deepcopy__(self, memo: object) -> "Match":
        return self._with(self._state.copy())

    def _with(self, state: MatchState) -> "Match":
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _state=state)
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self).from_record, bots=self._state.functions), (self.record(),)

    def __repr__(self) -> str:
        state = f"won by {self.winners}" if self.is_over else f"to act {self.to_act}"
        return f"<Match of {self.game}, {list(self.players)}, scores {self.scores}, {state}>"


def state_of(match: Match) -> MatchState:
    """The match's own, not a copy, for a clock or an environment that follows it."""
    return match._state
