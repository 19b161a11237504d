"""A table in the lobby: who sits at it, what they will play, and what a client sees of that."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count, islice
from typing import Any, Literal, TypedDict

from dice.support.checks import items, one_of, shown, whole
from dice.support.errors import InputValueError
from dice.table import TABLE
from dice.table.players import checked_name
from numgame.referee.errors import Refusal
from numgame.referee.match_setup import Setup
from numgame.referee.messages import Options
from numgame.referee.operations import CREATE, checked_setup
from numgame.referee.registry import Entry, entry_for, rules_to_json
from numgame.server.limits import HIGHEST_COUNT
from numgame.server.presence import Presence
from numgame.server.stored import Tokens
from numgame.server.wording import phrase


class TableView(TypedDict):
    code: str
    game: str
    names: list[str]
    """Of the people, in the order in which they joined and will sit."""
    open_seats: int
    bots: list[str]
    bot_names: list[str]
    rules: dict[str, Any]
    chance: Literal["referee", "frontend"]
    options: Options
    match: str | None
    previous_match: str | None
    absent: list[int]
    """The seats of people who are not following the match in play."""
    host_is_absent: bool
    """Whether nobody follows the match in play with the table's token."""
    seat: int | None
    """That of the token, if it is a seat's."""
    address: str | None
    """The server's own on the local network, if it was started with --lan."""


class NewTable(TableView):
    table_token: str


class Joined(TableView):
    token: str


@dataclass
class Table:
    """Its fields are what the database holds, so a new one needs a default."""

    setup: dict[str, Any]
    """What `checked_setup` takes, but for the players and the bots."""
    names: list[str]
    open_seats: int
    bots: list[str]
    tokens: Tokens
    match: str | None = None
    previous_match: str | None = None

    @property
    def entry(self) -> Entry:
        return entry_for(self.setup["game"])

    def arrange(self, changes: Mapping[str, Any]) -> None:
        """The rules and options are checked when a match is set up from them."""
        rest, entry = dict(changes), self.entry
        listed = items("bots", rest.pop("bots", self.bots), 0, HIGHEST_COUNT)
        self.bots = [one_of("a bot", bot, entry.bots) for bot in listed]
        wanted = rest.pop("open_seats", self.open_seats)
        self.open_seats = whole("open_seats", wanted, 0, HIGHEST_COUNT)
        if not (people := len(self.names) + self.open_seats):
            raise InputValueError(phrase("seats.no_person"))
        if (seats := people + len(self.bots)) not in entry.players:
            fewest, most = entry.players[0], entry.players[-1]
            raise InputValueError(phrase("seats.number", fewest=fewest, most=most, seats=seats))
        self.setup |= rest | {"game": entry.name}

    def add(self, name: object, digest: str) -> None:
        if not self.open_seats:
            raise Refusal(phrase("table_full" if self.match is None else "table_started"))
        self.names.append(self._free_name(name))
        self.tokens[digest] = len(self.names) - 1
        self.open_seats -= 1

    def rename(self, seat: int, name: object) -> None:
        self.names[seat] = self._free_name(name, seat)

    def remove(self, seat: int) -> None:
        """Those after it move up."""
        del self.names[seat]
        self.open_seats += 1
        self.tokens = {
            digest: own if own is None or own < seat else own - 1
            for digest, own in self.tokens.items()
            if own != seat
        }

    def _free_name(self, name: object, seat: int | None = None) -> str:
        if not _key(own := checked_name(name).strip()):
            raise InputValueError(phrase("name_invisible"))
        if any(_key(other) == _key(own) for place, other in enumerate(self.names) if place != seat):
            raise Refusal(phrase("name_taken", name=shown(own)))
        return own

    def bot_names(self) -> list[str]:
        taken, names = set(map(_key, self.names)), (f"Bot {number}" for number in count(1))
        return list(islice((name for name in names if _key(name) not in taken), len(self.bots)))

    def match_setup(self, guests_to_come: int = 0) -> Setup:
        people = [*self.names, *["?"] * guests_to_come]
        bots = [*(None for _ in people), *self.bots]
        return checked_setup(players=[*people, *self.bot_names()], bots=bots, **self.setup)

    def view(
        self, code: str, seat: int | None, presence: Presence, address: str | None
    ) -> TableView:
        def setting(name: str) -> Any:
            return self.setup.get(name, CREATE.parameters[name].default)

        return {
            "code": code,
            "game": self.entry.name,
            "names": self.names,
            "open_seats": self.open_seats,
            "bots": self.bots,
            "bot_names": self.bot_names(),
            "rules": rules_to_json(self.entry.rules(setting("rules"))),
            "chance": setting("chance"),
            "options": {
                "wait_for_ready": setting("wait_for_ready"),
                "hints": setting("hints"),
                "move_seconds": setting("move_seconds"),
            },
            "match": self.match,
            "previous_match": self.previous_match,
            "absent": list(filter(presence.is_absent, range(len(self.names)))),
            "host_is_absent": presence.is_absent(TABLE),
            "seat": seat,
            "address": address,
        }


def _key(name: str) -> str:
    """Equal for names that look alike: case, spacing and invisible marks do not count."""
    visible = "".join(char for char in name if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).casefold().split())
