"""Skull King dice in lines of text."""

import re
from collections.abc import Iterator, Sequence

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
from dice.support.languages import term
from dice.support.phrases import Phrase, Phrasebook, Words
from dice.support.text import spaced, table_lines
from dice.support.typed_numbers import read_number, read_numbers, read_words
from dice.table.real_dice import seat_named
from dice.table.screen import Screen

_phrase = Phrasebook(
    {
        "event.round": "Round {round}: {who} leads.",
        "event.played": "{who} plays a {die} die.",
        "shows": "{who}: {die} shows {face}.",
        "draws": "{who} draws {dice}.",
        "draws.secret": "{who} draws in secret.",
        "bids": "{who} bids {tricks}.",
        "bids.secret": "{who} bids in secret.",
        "bids.all": "Bids. {bids:, }.",
        "takes_trick": "{who} takes the trick.",
        "takes_trick.bonus": "{who} takes the trick, with a bonus of {bonus}.",
        "round_points": "The points of round {round}. {points:, }.",
        "pad.corner": "Taken/bid",
        "pad.round": "Round {round}",
        "your_dice": "Your dice: {dice}",
        "trick_so_far": "Taken/bid. {tricks:, }. On the table: {dice:, }.",
        "trick_so_far.none": "Taken/bid. {tricks:, }. On the table: nothing.",
        "type_a_bid_or_die": "Bid with a number. Play a die by its name, or by the start of it.",
        "ask_bid": "{who} leads. How many tricks, 0 to {most}?",
        "ask_die": "Play: {dice: | }",
        "ask_starter": "Who starts? Type a name.",
        "ask_face": "What does the {die} die of {who} show?",
        "ask_round": "{how} Or follow it die by die.",
        "ask_draw": "Which dice did {who} draw? Press Enter if that is secret.",
    }
)


def read_names(text: str) -> list[str]:
    return read_words(re.sub(r"(?i)skull\s+king", "king", text))


class SkullKingScreen(Screen[Rules, SkullKingView, SeatAction, SkullKingEvent]):
    help = _phrase("type_a_bid_or_die")
    phrases = _phrase
    unsaid = ("drew", "bid", "played", "round_scored")

    def sentence(self, event: SkullKingEvent) -> Words:
        if event["type"] == "drew":
            key = "draws" if "dice" in event else "draws.secret"
            return _phrase(key, who=self.names[event["seat"]], dice=event.get("dice"))
        if event["type"] == "bid":
            key = "bids" if "tricks" in event else "bids.secret"
            return _phrase(key, who=self.names[event["seat"]], tricks=event.get("tricks"))
        if event["type"] == "bids":
            return _phrase("bids.all", bids=self.each(event["bids"]))
        if event["type"] == "rolled":
            return _phrase("shows", who=self.names[event["seat"]], **event)
        if event["type"] == "trick":
            key = "takes_trick.bonus" if event["bonus"] else "takes_trick"
            return _phrase(key, who=self.names[event["seat"]], bonus=event["bonus"])
        if event["type"] == "round_scored":
            return _phrase("round_points", round=event["round"], points=self.each(event["points"]))
        return super().sentence(event)

    def tell(self, event: SkullKingEvent) -> Iterator[Words]:
        yield from super().tell(event)
        if event["type"] == "round_scored":
            yield from self.rows([event], event["round"])
            yield ""

    def rules_lines(self) -> Iterator[Words]:
        bag = [
            (self._word(die.name), die.count, spaced(map(self._word, die.faces)))
            for die in self.rules.bag
        ]
        yield from table_lines(bag, left=3)
        yield from rules_in_force(self.rules)

    def pad(self, view: SkullKingView) -> Iterator[str]:
        return self.rows(view["pad"], 1)

    def rows(self, rows: Sequence[PadRowData], first: int) -> Iterator[str]:
        table: list[Sequence[object]] = [(_phrase("pad.corner").say(self.language), *self.names)]
        for number, row in enumerate(rows, first):
            cells = zip(row["tricks"], row["bids"], row["points"], row["totals"], strict=True)
            head = _phrase("pad.round", round=number).say(self.language)
            table.append((head, *("{}/{} {:+} = {}".format(*cell) for cell in cells)))
        return table_lines(table)

    def ask(self, view: SkullKingView, legal: Sequence[SeatAction]) -> Iterator[Words]:
        if view["hand"]:
            yield _phrase("your_dice", dice=view["hand"])
        if legal[0]["type"] == "bid":
            yield _phrase("ask_bid", who=self.names[view["leader"] or 0], most=view["round"])
            return
        progress = [f"{won}/{bid}" for won, bid in zip(view["tricks"], view["bids"], strict=True)]
        table = [f"{self._word(die['die'])} {self._word(die['face'])}" for die in view["trick"]]
        key = "trick_so_far" if table else "trick_so_far.none"
        yield _phrase(key, tricks=self.each(progress), dice=table)
        yield _phrase("ask_die", dice=[play["die"] for play in legal if play["type"] == "play"])

    def read(self, text: str, view: SkullKingView, legal: Sequence[SeatAction]) -> SeatAction:
        word = text.lower().removeprefix(legal[0]["type"]).strip()
        if legal[0]["type"] == "bid":
            return {"type": "bid", "tricks": read_number("a bid", word)}
        held = sorted({*view["hand"]} or {play["die"] for play in legal if play["type"] == "play"})
        dice = [die for die in held if self._word(die).lower().startswith(word)]
        dice = dice or [die for die in held if die.startswith(word)]
        if len(dice) > 1 and word not in dice:
            raise InputValueError(phrase("which_die", dice=dice))
        return {"type": "play", "die": dice[0] if dice else self._english(word)}

    def _word(self, name: object) -> str:
        """For a die or a face."""
        return term(str(name), self.language)

    def _english(self, typed: str) -> str:
        names = (str(name) for die in self.rules.bag for name in (die.name, *die.faces))
        return next((name for name in names if self._word(name).lower() == typed.lower()), typed)

    def label(self, action: SeatAction, view: SkullKingView) -> Phrase:
        if action["type"] == "bid":
            return phrase("bid", tricks=action["tricks"])
        return phrase("play_die", die=action["die"])

    def points(self, action: SeatAction, view: SkullKingView) -> int | None:
        """Those of a bid, if it is made."""
        if action["type"] != "bid":
            return None
        return round_score(action["tricks"], action["tricks"], view["round"], 0, self.rules)

    def ask_table(self, view: SkullKingView) -> Iterator[Words]:
        """What the table must report of its real dice."""
        if view["leader"] is None:
            yield _phrase("ask_starter")
        elif view["trick"]:
            last = view["trick"][-1]
            yield _phrase("ask_face", die=last["die"], who=self.names[last["seat"]])
        else:
            if not view["drawing"]:
                yield _phrase("ask_round", how=phrase("type_a_round"))
            yield _phrase("ask_draw", who=self.names[view["drawing"]])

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
            return {"type": "face", "face": checked_face(self._english(text))}
        return {"type": "draw", "dice": list(map(self._english, read_names(text))) or None}
