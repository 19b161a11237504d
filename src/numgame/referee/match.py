"""One match of any game: its seats, its chance, its bots and its record."""

import marshal
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from typing import Any, Literal, cast

from dice.support.checks import flag, items, one_of, seed_of, whole
from dice.support.errors import InputError, InputValueError
from dice.support.json_values import copy_json
from dice.table import TABLE, Action, Bot, Chance, IllegalMove
from dice.table.coach import label_fields
from dice.table.messages import ChanceDue
from dice.table.players import checked_bot, checked_name
from dice.table.screen import Screen
from numgame.referee.controls import CUSTOM, SETTINGS, Controls, checked_move_time
from numgame.referee.log import Log, plain_action
from numgame.referee.messages import (
    AdvisedMove,
    LabelledMove,
    MatchEvent,
    MatchView,
    Options,
    Review,
)
from numgame.referee.record import (
    FORMAT,
    USUAL_OPTIONS,
    Record,
    RecordError,
    checked_record,
    read_seed,
)
from numgame.referee.registry import Entry, entry_for, rules_to_json
from numgame.referee.review import review_of
from numgame.referee.thinking import Question, think

Bots = Mapping[int, str | Bot[Any]] | Sequence[str | Bot[Any] | None]
Questions = Generator[Question, Any, None]
"""Each is sent its answer."""


class Match:
    """Referees one match. Use it from one thread at a time.

    `rules` is a game's `Rules`, a preset's name, or a JSON object of fields to change. `bots` has a
    bot's name, or a function of (view, rules, chance), for some seats. With `chance="frontend"` the
    caller reports real dice and cards. With `wait_for_ready`, each deal or round starts when every
    person has sent {"type": "ready"}. After `move_seconds` a bot makes the move.

    >>> match = Match("farkle", ["Ala", "Bot"], seed=1, bots={1: "threshold"})
    >>> while not match.is_over:
    ...     match.apply(0, match.legal_actions(0)[-1])
    >>> Match.from_record(match.record()).scores == match.scores
    True
    """

    _is_driven = False  # by a caller who takes the steps that follow each action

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
        self._set_up(game, players, rules, seed, bots, chance, options)
        self._start()

    def _set_up(
        self,
        game: object,
        players: object,
        rules: object,
        seed: object,
        bots: object,
        chance: Any,
        options: Options,
    ) -> None:
        self._entry = entry = entry_for(game)
        listed = entry.seats(players)
        self._names = tuple(map(checked_name, listed))
        self._rules = entry.rules(rules)
        self._seed = seed_of(seed)
        seated = checked_bots(bots, len(listed), entry)
        self._functions = {seat: bot for seat, bot in enumerate(seated) if callable(bot)}
        self._first_bots = tuple(CUSTOM if callable(bot) else bot for bot in seated)
        self._chance: Literal["referee", "frontend"] = one_of(
            "chance", chance, ("referee", "frontend")
        )
        self._options = checked_options(options)
        waits, seconds = self._options["wait_for_ready"], self._options["move_seconds"]
        controls = Controls(entry, self._first_bots, waits, seconds)
        self._log = Log(self._rules, controls, undoes=self._chance == "frontend")

    def _start(self) -> None:
        self._drive(self._questions(prepares=True))

    @classmethod
    def from_record(
        cls, record: Mapping[str, Any], *, bots: Mapping[int, Bot[Any]] | None = None
    ) -> "Match":
        """Replay every step through the rules, or raise `RecordError`. The match can go on.

        A record holds no function: give those again as `bots`, or make their seats' moves.
        """
        match = replayed(record, cls)
        for seat, function in enumerate(checked_bots(bots, len(match._names), match._entry)):
            if function is not None and (
                match._first_bots[seat] != CUSTOM or not callable(function)
            ):
                raise InputValueError("bots may only give a function for a seat that had one")
            match._functions |= {seat: function} if callable(function) else {}
        match._start()
        return match

    @property
    def game(self) -> str:
        """The game's name, as in a record."""
        return self._entry.name

    @property
    def players(self) -> tuple[str, ...]:
        """The name at each seat."""
        return self._names

    @property
    def bots(self) -> tuple[str | None, ...]:
        """The bot at each seat, or None. A function is "custom"."""
        return self._log.controls.bots

    @property
    def rules(self) -> Any:
        """The game's `Rules` that this match is played under."""
        return self._rules

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may act; none while chance is due, and after the end."""
        return self._log.controls.to_act(self._log.game)

    @property
    def chance_due(self) -> ChanceDue | None:
        """What the frontend must report next, with `apply(None, outcome)`."""
        return _chance_due(self._log)

    @property
    def time_left(self) -> float | None:
        """Seconds until a deal or a move is out of time, if a clock runs. `tick` moves it."""
        game, controls = self._log.game, self._log.controls
        left = [t for t in (game.time_left, controls.move_time_left(game)) if t is not None]
        return None if controls.paused else min(left, default=None)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total so far."""
        return self._log.game.scores

    @property
    def is_over(self) -> bool:
        """Whether the match has ended."""
        return self._log.game.is_over

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won; none before the end."""
        return self._log.game.winners

    def legal_actions(self, seat: int) -> list[Action]:
        """What the seat may send. A written answer cannot be listed, so the view has a "send".

        >>> Match("skullking", ["Ala", "Ola", "Ula"]).legal_actions(0)
        [{'type': 'bid', 'tricks': 0}, {'type': 'bid', 'tricks': 1}]
        """
        actions, controls = self._log.game.legal_actions(seat), self._log.controls
        if controls.paused or controls.ready is not None:
            return [{"type": "ready"}] if seat in self.to_act else []
        return actions

    def moves(self, seat: int) -> list[LabelledMove]:
        """The legal actions, each with a label and the points that it scores, if it is known to.

        >>> Match("skullking", ["Ala", "Ola", "Ula"]).moves(0)[1]["label"]
        'Bid 1'
        """
        actions, view = self.legal_actions(seat), self._log.game.view(seat)
        if self._log.controls.ready is not None:
            return [
                {"action": dict(action), **label_fields("Ready"), "points": None} for action in actions
            ]
        return [
            {
                "action": dict(action),
                **label_fields(self._screen.label(action, view)),
                "points": self._screen.points(action, view),
            }
            for action in actions
        ]

    def apply(self, seat: int | None, action: Action) -> None:
        """Take the action, then chance's and the bots' steps. Any error leaves all as it was.

        >>> match = Match("skullking", ["Ala", "Ola", "Ula"])
        >>> match.apply(1, {"type": "bid", "tricks": 0})
        >>> match.to_act
        (0, 2)
        """
        count = len(self._log.steps)
        try:
            self._log.take(seat, taken := plain_action(action))
            if self._is_driven:
                return
            self._go_on(prepares=taken["type"] == "set_bot")
        except BaseException as error:
            if len(self._log.steps) > count or not isinstance(error, IllegalMove):
                self._log = self._log.up_to(count)
            raise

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

    def view(self, seat: int | None = None, *, at: int | None = None) -> MatchView:
        """What the seat, or with None a spectator, may know: now, or just after event number `at`.

        >>> match = Match("skullking", ["Ala", "Ola", "Ula"])
        >>> len(match.view(0)["hand"]), len(match.view(None)["hand"])
        (1, 0)
        """
        log = self._log
        if at is not None:
            log = log.at_event(whole("at", at, 0, len(log.events)))
        game, controls = log.game, log.controls
        return {
            "game": self._entry.name,
            "names": list(self._names),
            **game.view(seat),
            "to_act": list(controls.to_act(game)),
            "chance_due": _chance_due(log),
            "last_event": len(log.events),
            "ticket": log.ticket(seat),
            "rules": marshal.loads(self._packed_rules),
            "bots": list(controls.bots),
            "options": {**self._options, "move_seconds": controls.move_seconds},
            "chance": self._chance,
            "paused": controls.paused,
            "waiting_for_ready": controls.ready is not None,
            "resigned": list(game.resigned),
            "move_time_left": controls.move_time_left(game),
        }

    def events(
        self, seat: int | None = None, since: int = 0, *, most: int | None = None
    ) -> list[MatchEvent]:
        """The events whose "number" is above `since`, as the seat may see them; `most` of them.

        >>> Match("skullking", ["Ala", "Ola", "Ula"]).events(0, since=3)
        [{'number': 4, 'type': 'drew', 'seat': 2, 'text': 'Ula draws in secret.'}]
        """
        if seat is not None:
            self._log.game.legal_actions(seat)  # checks the seat
        since = whole("since", since, 0, 2**53)
        events, end = [], None if most is None else since + whole("most", most, 0, 2**53)
        for number, event in enumerate(self._log.events[since:end], since + 1):
            seen = {"number": number, **copy_json(event.seen_by(seat))}
            if "text" not in seen:
                seen["text"] = self._screen.sentence(seen)
            events.append(cast(MatchEvent, seen))
        return events

    def hint(self, seat: int) -> Action:
        """What a strong bot would do, from the seat's view alone."""
        return cast(Action, think(question_for(self, "hint", seat)))

    def advice(self, seat: int) -> list[AdvisedMove]:
        """The seat's moves, best first, each with its value, the unit of that, and a reason.

        >>> best = Match("farkle", ["Ala"], seed=1).advice(0)[0]
        >>> best["unit"]
        'expected_points'
        """
        return cast("list[AdvisedMove]", think(question_for(self, "advice", seat)))

    def review(self) -> Review:
        """Each decision's best move and cost, and each player's loss to skill and to luck.

        Before the end, it stops where the game last revealed its secrets.
        """
        return review_of(self._log, self._entry.coach(self._rules, len(self._names)), self._screen)

    def record(self) -> Record:
        """The whole match, secrets and seed included."""
        steps = self._log.steps
        record: Record = {
            "format": FORMAT,
            "version": 1,
            "game": self._entry.name,
            "players": list(self._names),
            "bots": list(self._first_bots),
            "rules": marshal.loads(self._packed_rules),
            "chance": self._chance,
            "seed": str(self._seed),
            "steps": [{"seat": seat, "action": dict(copy_json(act))} for seat, act in steps],
        }
        is_controlled = any(action["type"] in (*SETTINGS, "resign") for _, action in steps)
        if is_controlled or CUSTOM in self._first_bots or self._options != USUAL_OPTIONS:
            record["version"], record["options"] = 2, self._options.copy()
        return record

    def copy(self, seed: int | None = None) -> "Match":
        """A match that stands as this one does, but draws other dice from here on, by `seed`."""
        twin = self.__deepcopy__({})
        twin._seed = seed_of(seed)
        return twin

    def __deepcopy__(self, memo: object) -> "Match":
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _log=self._log.copy())
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self).from_record, bots=self._functions), (self.record(),)

    def __repr__(self) -> str:
        state = f"won by {self.winners}" if self.is_over else f"to act {self.to_act}"
        return f"<Match of {self.game}, {list(self._names)}, scores {self.scores}, {state}>"

    @cached_property
    def _screen(self) -> Screen[Any, Any, Any, Any]:
        return self._entry.screen(self._names, self._rules)

    @cached_property
    def _packed_rules(self) -> bytes:
        return _packed(self._rules)

    def _question(self, about: str, seat: int) -> Question:
        chance = Chance(self._seed, f"seat {seat} at draw {self._log.draws}")
        return Question(about, self.game, self._rules, self._log.game.view(seat), chance)

    def _go_on(self, prepares: bool) -> None:
        if prepares or self._may_ask():
            self._drive(self._questions(prepares))
        else:
            self._draw()

    def _may_ask(self) -> bool:
        controls = self._log.controls
        return any(controls.bots) or controls.is_overdue or bool(self._log.game.resigned)

    def _draw(self) -> None:
        # Each draw has a stream of its own, so a resumed match goes on as the first would have.
        log, game, controls = self._log, self._log.game, self._log.controls
        if self._chance == "referee" and not controls.paused:
            while not game.to_act and not game.is_over and controls.ready is None:
                log.take(TABLE, game.draw(Chance(self._seed, f"draw {log.draws}")))

    def _drive(self, questions: Questions) -> None:
        with suppress(StopIteration):
            question = next(questions)
            while True:
                question = questions.send(think(question))

    def _questions(self, prepares: bool) -> Questions:
        """Takes every step that needs no person."""
        named = [None if bot == CUSTOM else bot for bot in self.bots]
        if prepares and any(named) and not self.is_over:
            yield Question("prepare", self.game, self._rules, named)
        self._draw()
        while self._may_ask():
            for seat in self.to_act:
                if (move := (yield from self._move_for(seat))) is not None:
                    self._log.take(seat, move)
                    break
            else:
                return
            self._draw()

    def _move_for(self, seat: int) -> Generator[Question, Any, Action | None]:
        """None if it is for the caller to make."""
        controls, move = self._log.controls, None
        if controls.ready is not None:
            return {"type": "ready"} if controls.is_overdue else None
        if (bot := controls.bots[seat]) == CUSTOM and seat in self._functions:
            *_, view, chance = self._question(CUSTOM, seat)
            return plain_action(self._functions[seat](view, self._rules, cast(Chance, chance)))
        if bot and bot != CUSTOM:
            move = yield self._question(f"bot {bot}", seat)
        elif controls.is_overdue or seat in self._log.game.resigned:
            move = yield self._question("stand-in", seat)
        return move


def question_for(match: Match, about: Literal["hint", "advice"], seat: int) -> Question:
    if not match._options["hints"]:
        raise IllegalMove("no_hints", "this table plays without hints")
    if not match.legal_actions(seat):
        raise IllegalMove("not_your_turn", f"it is not the turn of seat {seat}")
    if match._log.controls.ready is None:
        return match._question(about, seat)
    if about == "advice":
        raise IllegalMove("waiting_for_ready", "play goes on when everyone is ready")
    return match._question("ready", seat)


def questions_of(match: Match, prepares: bool) -> Questions:
    """For a driven match: the steps that need no person, with what must be thought out for them."""
    return match._questions(prepares)


class DrivenMatch(Match):
    """It takes no step by itself, so that a server can think elsewhere, or by turns."""

    _is_driven = True

    def _start(self) -> None:
        pass


def replayed(record: object, kind: type[Match] = Match) -> Match:
    """The match as its record leaves it."""
    record, match = checked_record(record), kind.__new__(kind)
    try:
        game, players, rules, bots = (record[name] for name in ("game", "players", "rules", "bots"))
        seed, options = read_seed(record["seed"]), record.get("options", USUAL_OPTIONS)
        if isinstance(bots, list):  # any function marks the seat
            bots = [think if bot == CUSTOM else bot for bot in bots]
        match._set_up(game, players, rules, seed, bots, record["chance"], options)
    except InputError as error:
        raise RecordError(str(error)) from None
    match._functions = {}
    for number, step in enumerate(record["steps"], 1):
        if not isinstance(step, Mapping) or step.keys() != {"seat", "action"}:
            raise RecordError("a step has a seat and an action", number)
        try:
            match._log.take(step["seat"], plain_action(step["action"]))
        except IllegalMove as error:
            raise RecordError(error.message, number) from None
    return match


def take_listed(match: Match, seat: int, move: Action) -> None:
    """`apply` without the copy, for one of the game's legal actions that nobody will change."""
    match._log.take(seat, move)
    match._go_on(prepares=False)


def log_of(match: Match) -> Log:
    """The match's own, not a copy, for a clock or a store that follows it."""
    return match._log


def _chance_due(log: Log) -> ChanceDue | None:
    return None if log.controls.paused or log.controls.ready is not None else log.game.chance_due


@lru_cache(maxsize=64)
def _packed(rules: object) -> bytes:
    """Every view has its own copy of the rules, and this is the quickest way to make one."""
    return marshal.dumps(rules_to_json(rules))


def checked_options(options: Options) -> Options:
    return {
        "wait_for_ready": flag("wait_for_ready", options["wait_for_ready"]),
        "hints": flag("hints", options["hints"]),
        "move_seconds": checked_move_time(options["move_seconds"]),
    }


def checked_bots(bots: object, players: int, entry: Entry) -> list[str | Bot[Any] | None]:
    """By seat."""
    seated: list[str | Bot[Any] | None] = [None] * players
    if bots is not None and not isinstance(bots, Mapping):
        bots = dict(enumerate(items("bots", bots, players, players)))
    for seat, bot in (bots or {}).items():
        if bot is not None:
            seated[whole("a bot's seat", seat, 0, players - 1)] = checked_bot(bot, entry.bots)
    return seated
