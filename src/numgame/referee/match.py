"""One match of any game: its seats, its chance, its bots and its record."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, cast

from dice.support.checks import items, one_of, seed_of, shown, whole
from dice.support.errors import InputError, InputTypeError, InputValueError
from dice.support.json_values import copy_json
from dice.table import TABLE, Action, Chance, IllegalMove
from dice.table.messages import ChanceDue
from numgame.referee.log import Log, Taken, plain_action
from numgame.referee.messages import MatchEvent, MatchView
from numgame.referee.record import FORMAT, VERSION, Record, RecordError, checked_record, read_seed
from numgame.referee.registry import Entry, entry_for, rules_to_json

LONGEST_NAME = 100

Bots = Mapping[int, str] | Sequence[str | None]


class Match:
    """Referees one match. Use it from one thread at a time.

    `rules` is a game's `Rules`, a preset's name, or a JSON object of fields to change. `bots` names
    a bot for some seats. With `chance="frontend"` the caller reports real dice and cards.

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
    ) -> None:
        self._set_up(game, players, rules, seed, bots, chance)
        self._start()

    def _set_up(
        self, game: object, players: object, rules: object, seed: object, bots: object, chance: Any
    ) -> None:
        self._entry = entry = entry_for(game)
        listed = entry.seats(players)
        self._names = tuple(map(_checked_name, listed))
        self._rules = entry.rules(rules)
        self._seed = seed_of(seed)
        self._bots = checked_bots(bots, len(listed), entry)
        self._chance: Literal["referee", "frontend"] = one_of(
            "chance", chance, ("referee", "frontend")
        )
        new_game = partial(entry.new_game, len(listed), self._rules)
        self._log = Log(new_game, self._bots, undoes=self._chance == "frontend")

    def _start(self) -> None:
        if self._bots and not self.is_over:
            self._entry.prepare(self._rules, self.bots)
        self._advance()

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Match":
        """Replay every step through the rules, or raise `RecordError`. The match can go on."""
        record, match = checked_record(record), cls.__new__(cls)
        try:
            game, players, seed = record["game"], record["players"], read_seed(record["seed"])
            match._set_up(game, players, record["rules"], seed, record["bots"], record["chance"])
        except InputError as error:
            raise RecordError(str(error)) from None
        for number, step in enumerate(record["steps"], 1):
            if not isinstance(step, Mapping) or step.keys() != {"seat", "action"}:
                raise RecordError("a step has a seat and an action", number)
            try:
                match._log.take(step["seat"], plain_action(step["action"]))
            except IllegalMove as error:
                raise RecordError(error.message, number) from None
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
        """The bot at each seat, or None."""
        return tuple(map(self._bots.get, range(len(self._names))))

    @property
    def rules(self) -> Any:
        """The game's `Rules` that this match is played under."""
        return self._rules

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may act; none while chance is due, and after the end."""
        return self._log.game.to_act

    @property
    def chance_due(self) -> ChanceDue | None:
        """What the frontend must report next, with `apply(None, outcome)`."""
        return self._log.game.chance_due

    @property
    def time_left(self) -> float | None:
        """Seconds on the clock, if one runs. `tick` moves it."""
        return self._log.game.time_left

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's total so far."""
        return self._log.game.scores

    @property
    def is_over(self) -> bool:
        """Whether the match has its winners."""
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
        return cast("list[Action]", self._log.game.legal_actions(seat))

    def apply(self, seat: int | None, action: Action) -> None:
        """Take the action, then chance's and the bots' steps. Any error leaves all as it was.

        >>> match = Match("skullking", ["Ala", "Ola", "Ula"])
        >>> match.apply(1, {"type": "bid", "tricks": 0})
        >>> match.to_act
        (0, 2)
        """
        count = len(self._log.steps)
        try:
            self._log.take(seat, plain_action(action))
            self._advance()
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

    def view(self, seat: int | None = None) -> MatchView:
        """What the seat, or with None a spectator, may know.

        >>> match = Match("skullking", ["Ala", "Ola", "Ula"])
        >>> len(match.view(0)["hand"]), len(match.view(None)["hand"])
        (1, 0)
        """
        return {
            "game": self._entry.name,
            "names": list(self._names),
            **self._log.game.view(seat),
            "chance_due": self._log.game.chance_due,
            "last_event": len(self._log.events),
            "ticket": self._log.ticket(seat),
        }

    def events(self, seat: int | None = None, since: int = 0) -> list[MatchEvent]:
        """The events whose "number" is above `since`, as the seat may see them.

        >>> Match("skullking", ["Ala", "Ola", "Ula"]).events(0, since=3)
        [{'number': 4, 'type': 'drew', 'seat': 2}]
        """
        if seat is not None:
            self._log.game.legal_actions(seat)  # checks the seat
        since = whole("since", since, 0, 2**53)
        return [
            cast(MatchEvent, {"number": number, **copy_json(event.seen_by(seat))})
            for number, event in enumerate(self._log.events[since:], since + 1)
        ]

    def hint(self, seat: int) -> Action:
        """What a strong bot would do, from the seat's view alone."""
        if not self.legal_actions(seat):
            raise IllegalMove("not_your_turn", f"it is not the turn of seat {seat}")
        return self._choice(self._entry.hinting_bot(self._rules, self._log.game.view(seat)), seat)

    def record(self) -> Record:
        """The whole match, secrets and seed included."""
        return {
            "format": FORMAT,
            "version": VERSION,
            "game": self._entry.name,
            "players": list(self._names),
            "bots": list(self.bots),
            "rules": rules_to_json(self._rules),
            "chance": self._chance,
            "seed": str(self._seed),
            "steps": [
                {"seat": seat, "action": dict(copy_json(act))} for seat, act in self._log.steps
            ],
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_record, (self.record(),)

    def __repr__(self) -> str:
        state = f"won by {self.winners}" if self.is_over else f"to act {self.to_act}"
        return f"<Match of {self.game}, {list(self._names)}, scores {self.scores}, {state}>"

    def _choice(self, bot: str, seat: int) -> Action:
        chance = Chance(self._seed, f"seat {seat} at draw {self._log.draws}")
        return self._entry.bots[bot](self._log.game.view(seat), self._rules, chance)

    def _advance(self) -> None:
        # Each draw has a stream of its own, so a resumed match goes on as the first would have.
        log, game = self._log, self._log.game
        while True:
            seats = game.to_act
            if not seats:
                if game.is_over or self._chance == "frontend":
                    return
                log.take(TABLE, game.draw(Chance(self._seed, f"draw {log.draws}")))
            elif self._bots and (bots := [seat for seat in seats if seat in self._bots]):
                log.take(bots[0], self._choice(self._bots[bots[0]], bots[0]))
            else:
                return


def steps_of(match: Match) -> Sequence[Taken]:
    """The match's own list of steps, not a copy, for a store that follows it."""
    return match._log.steps


def _checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise InputTypeError(f"a player's name must be text, not {shown(name)}")
    if not name.strip() or len(name) > LONGEST_NAME:
        raise InputValueError(
            f"a player's name has 1 to {LONGEST_NAME} characters, not {shown(name)}"
        )
    return str(name)


def checked_bots(bots: object, players: int, entry: Entry) -> dict[int, str]:
    if bots is None:
        return {}
    seated = (
        bots.items()
        if isinstance(bots, Mapping)
        else enumerate(items("bots", bots, players, players))
    )
    return {
        whole("a bot's seat", seat, 0, players - 1): one_of("a bot", bot, entry.bots)
        for seat, bot in seated
        if bot is not None
    }
