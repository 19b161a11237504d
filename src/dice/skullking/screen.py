"""Skull King dice in lines of text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from dice.skullking.messages import (
    PadRowData,
    SeatAction,
    SkullKingEvent,
    SkullKingView,
    TableAction,
    WholeRound,
)
from dice.skullking.pad import round_score
from dice.skullking.rules import Rules, checked_face
from dice.skullking.rules_in_force import rules_in_force
from dice.skullking.wording import phrase
from dice.support.errors import InputValueError
from dice.support.phrases import Phrase
from dice.support.text import spaced, table_lines
from dice.support.typed_numbers import read_number, read_numbers, read_words
from dice.table.real_dice import seat_named
from dice.table.screen import Screen


def read_names(text: str) -> list[str]:
    return read_words(re.sub(r"(?i)skull\s+king", "king", text))


class SkullKingScreen(Screen[Rules, SkullKingView, SeatAction, SkullKingEvent]):
    help = "Bid with a number. Play a die by its name, or by the start of it."
    sentences: ClassVar[Mapping[str, str]] = {
        "round": "Round {round}: {who} leads.",
        "played": "{who} plays a {die} die.",
        "rolled": "{who}: {die} shows {face}.",
    }
    unsaid = ("drew", "bid", "played", "round_scored")

    def sentence(self, event: SkullKingEvent) -> str:
        if event["type"] == "drew":
            return f"{self.names[event['seat']]} draws {spaced(event.get('dice', ['in secret']))}."
        if event["type"] == "bid":
            return f"{self.names[event['seat']]} bids {event.get('tricks', 'in secret')}."
        if event["type"] == "bids":
            return f"Bids. {self.each(event['bids'])}."
        if event["type"] == "trick":
            bonus = f", with a bonus of {event['bonus']}" if event["bonus"] else ""
            return f"{self.names[event['seat']]} takes the trick{bonus}."
        if event["type"] == "round_scored":
            return f"The points of round {event['round']}. {self.each(event['points'])}."
        return super().sentence(event)

    def tell(self, event: SkullKingEvent) -> Iterator[str]:
        yield from super().tell(event)
        if event["type"] == "round_scored":
            yield from self.rows([event], event["round"])
            yield ""

    def rules_lines(self) -> Iterator[str]:
        bag = [(die.name, die.count, spaced(die.faces)) for die in self.rules.bag]
        yield from table_lines(bag, left=3)
        yield from map(str, rules_in_force(self.rules))

    def pad(self, view: SkullKingView) -> Iterator[str]:
        return self.rows(view["pad"], 1)

    def rows(self, rows: Sequence[PadRowData], first: int) -> Iterator[str]:
        table: list[Sequence[object]] = [("Taken/bid", *self.names)]
        for number, row in enumerate(rows, first):
            cells = zip(row["tricks"], row["bids"], row["points"], row["totals"], strict=True)
            table.append((f"Round {number}", *("{}/{} {:+} = {}".format(*cell) for cell in cells)))
        return table_lines(table)

    def ask(self, view: SkullKingView, legal: Sequence[SeatAction]) -> Iterator[str]:
        if view["hand"]:
            yield f"Your dice: {spaced(view['hand'])}"
        if legal[0]["type"] == "bid":
            leader = self.names[view["leader"] or 0]
            yield f"{leader} leads. How many tricks, 0 to {view['round']}?"
            return
        progress = [f"{won}/{bid}" for won, bid in zip(view["tricks"], view["bids"], strict=True)]
        table = ", ".join(f"{die['die']} {die['face']}" for die in view["trick"]) or "nothing"
        yield f"Taken/bid. {self.each(progress)}. On the table: {table}."
        yield f"Play: {' | '.join(play['die'] for play in legal if play['type'] == 'play')}"

    def read(self, text: str, view: SkullKingView, legal: Sequence[SeatAction]) -> SeatAction:
        word = text.lower().removeprefix(legal[0]["type"]).strip()
        if legal[0]["type"] == "bid":
            return {"type": "bid", "tricks": read_number("a bid", word)}
        held = view["hand"] or [play["die"] for play in legal if play["type"] == "play"]
        dice = sorted({die for die in held if die.startswith(word)})
        if len(dice) > 1 and word not in dice:
            raise InputValueError(phrase("which_die", dice=dice))
        return {"type": "play", "die": dice[0] if dice else word}

    def label(self, action: SeatAction, view: SkullKingView) -> Phrase:
        if action["type"] == "bid":
            return phrase("bid", tricks=action["tricks"])
        return phrase("play_die", die=action["die"])

    def points(self, action: SeatAction, view: SkullKingView) -> int | None:
        """Those of a bid, if it is made."""
        if action["type"] != "bid":
            return None
        return round_score(action["tricks"], action["tricks"], view["round"], 0, self.rules)

    def ask_table(self, view: SkullKingView) -> Iterator[str]:
        """What the table must report of its real dice."""
        if view["leader"] is None:
            yield "Who starts? Type a name."
        elif view["trick"]:
            last = view["trick"][-1]
            yield f"What does the {last['die']} die of {self.names[last['seat']]} show?"
        else:
            if not view["drawing"]:
                yield f"{phrase('type_a_round')} Or follow it die by die."
            who = self.names[view["drawing"]]
            yield f"Which dice did {who} draw? Press Enter if that is secret."

    def is_report(self, text: str) -> bool:
        """Whether this, typed in place of a seat's move, is for the table."""
        return "/" in text

    def read_table(self, text: str, view: SkullKingView) -> TableAction:
        if view["leader"] is None:
            return {"type": "starter", "seat": seat_named(text, self.names)}
        if self.is_report(text):
            columns = [read_numbers("an entry", column) for column in text.split("/")]
            if len(columns) > 3:
                raise InputValueError(phrase("type_a_round"))
            report: WholeRound = {"type": "whole_round", "bids": columns[0], "tricks": columns[1]}
            if any(columns[2:]):
                report["bonuses"] = columns[2]
            return report
        if view["trick"]:
            return {"type": "face", "face": checked_face(text)}
        return {"type": "draw", "dice": read_names(text) or None}
