"""Farkle in lines of text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from dice.farkle.messages import FarkleEvent, FarkleView, SeatAction
from dice.support.checks import whole
from dice.support.errors import InputValueError
from dice.support.text import spaced
from dice.support.typed_numbers import read_number, read_words
from dice.table.screen import Screen


def read_dice(text: str) -> list[int]:
    words = read_words(re.sub(r"(?<=\d)-(?=\d)", " ", text))
    return [
        read_number("a die", die) for word in words for die in (word if word.isdigit() else [word])
    ]


def read_places(text: str, dice: int) -> list[int]:
    """People count dice from 1."""
    return [whole("a die's place", place, 1, dice) - 1 for place in read_dice(text)]


def counted_from_one(places: Sequence[int]) -> str:
    return spaced(place + 1 for place in places)


class FarkleScreen(Screen[FarkleView, SeatAction, FarkleEvent]):
    help = "Type dice to keep, then r to roll or b to bank: 115 r. A bare r or b keeps the most."
    has_secrets = False
    lines: ClassVar[Mapping[str, str]] = {
        "rolled": "{who} rolls {dice}",
        "kept": "  keeps {dice} for {points}: {turn_points} this turn",
        "banked": "  banks {points}, and has {score}\n",
        "farkle": "  farkle, and {lost} lost\n",
        "penalty": "A third farkle costs {who} {lost}.\n",
        "second_try": "  a miss, with one more try",
        "six_of_a_kind": "  six of a kind!",
        "final_round": "{who} has reached the goal: everyone else has one last turn.\n",
    }

    def tell(self, event: FarkleEvent) -> Iterator[str]:
        yield from super().tell(event)
        if event["type"] == "order":
            yield f"The roll for order. {self.each(event['dice'], event['seats'])}\n"
        elif event["type"] == "kept" and event["hot_dice"]:
            bonus = f", with a bonus of {event['bonus']}" if event["bonus"] else ""
            yield f"  hot dice{bonus}!"

    def ask(self, view: FarkleView, legal: Sequence[SeatAction]) -> Iterator[str]:
        keeps = " | ".join(spaced(action["keep"]) for action in legal if action["type"] == "roll")
        yield f"{self.each(view['scores'])}; the goal is {view['goal']}."
        yield f"You hold {view['turn_points']}, and rolled {spaced(view['roll'])}. Keep: {keeps}"

    def read(self, text: str, view: FarkleView, legal: Sequence[SeatAction]) -> SeatAction:
        words = set(re.findall(r"[a-z]+", text.lower()))
        rolls, banks = bool(words & {"roll", "r"}), bool(words & {"bank", "b"})
        if rolls == banks or words - {"roll", "r", "bank", "b", "keep", "and"}:
            raise InputValueError(self.help)
        keep = read_dice(re.sub("[a-zA-Z]", " ", text)) or legal[0]["keep"]
        return {"type": "bank", "keep": keep} if banks else {"type": "roll", "keep": keep}

    def advise(self, action: SeatAction) -> str:
        return f"keep {spaced(action['keep'])} and {action['type']}"
