"""Farkle in lines of text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from dice.farkle._core.turn_rules import Rulebook
from dice.farkle.game import choice_in
from dice.farkle.messages import Bank, FarkleEvent, FarkleView, RollOn, SeatAction
from dice.farkle.rules import Rules
from dice.farkle.scoring_table import scoring_rows
from dice.support.checks import whole
from dice.support.errors import InputValueError
from dice.support.text import spaced, table_lines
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


class FarkleScreen(Screen[Rules, FarkleView, SeatAction, FarkleEvent]):
    help = "Type dice to keep, then r to roll or b to bank: 115 r. A bare r or b keeps the most."
    has_secrets = False
    sentences: ClassVar[Mapping[str, str]] = {
        "rolled": "{who} rolls {dice}.",
        "kept": "{who} keeps {dice} for {points}: {turn_points} this turn.",
        "banked": "{who} banks {points}, and has {score}.",
        "farkle": "Farkle! {who} loses {lost}.",
        "penalty": "A third farkle costs {who} {lost}.",
        "second_try": "{who} misses, and has one more try.",
        "six_of_a_kind": "{who} has six of a kind!",
        "final_round": "{who} has reached the goal: everyone else has one last turn.",
        "took_over": "{who} takes over {points} points.",
        "started_afresh": "{who} starts afresh.",
    }

    def sentence(self, event: FarkleEvent) -> str:
        if event["type"] == "order":
            starter = event["starter"]
            outcome = "A tie" if starter is None else f"{self.names[starter]} starts"
            return f"The roll for order. {self.each(event['dice'], event['seats'])}. {outcome}."
        if event["type"] == "kept" and event["hot_dice"]:
            bonus = f", with a bonus of {event['bonus']}" if event["bonus"] else ""
            return f"{super().sentence(event)} Hot dice{bonus}!"
        return super().sentence(event)

    def tell(self, event: FarkleEvent) -> Iterator[str]:
        yield from super().tell(event)
        if event["type"] in ("order", "banked", "farkle"):
            yield ""

    def points(self, action: SeatAction, view: FarkleView) -> int | None:
        if action["type"] == "roll" or action["type"] == "bank":
            bonus = Rulebook(self.rules).bonus_for(len(view["roll"]), view["bonuses"])
            return choice_in(view, self.rules, action).keep.points + bonus
        return view["offer"]["points"] if action["type"] == "take_over" else 0

    def label(self, action: SeatAction, view: FarkleView) -> str:
        if action["type"] == "start_afresh":
            return "Start afresh"
        if action["type"] == "take_over":
            return f"Take over {view['offer']['points']} and roll {_dice(view['offer']['dice'])}"
        total = view["turn_points"] + (self.points(action, view) or 0)
        left = len(choice_in(view, self.rules, action).left)
        then = f"bank {total}" if action["type"] == "bank" else f"roll {_dice(left)}"
        return f"Keep {_kept(action)} and {then}"

    def rules_lines(self) -> Iterator[str]:
        rows = [(row["name"], row["points"]) for row in scoring_rows(self.rules.scoring)]
        yield from table_lines(rows)
        yield f"The rules are {self.rules!r}, and the goal is {self.rules.goal}."

    def ask(self, view: FarkleView, legal: Sequence[SeatAction]) -> Iterator[str]:
        yield f"{self.each(view['scores'])}; the goal is {view['goal']}."
        if "offer" in view:
            yield f"{self.label(legal[0], view)} (t), or start afresh (s)?"
            return
        keeps = [f"{_kept(a)} ({self.points(a, view)})" for a in legal if a["type"] == "roll"]
        yield f"You hold {view['turn_points']}, and rolled {spaced(view['roll'])}."
        if "places" in view:
            yield f"Those are dice {counted_from_one(view['places'])}. Name them so: 1 5 @ 2 4 r."
        yield f"Keep: {' | '.join(keeps)}"

    def read(self, text: str, view: FarkleView, legal: Sequence[SeatAction]) -> SeatAction:
        words = set(re.findall(r"[a-z]+", text.lower()))
        most = legal[0]
        if most["type"] == "take_over" or most["type"] == "start_afresh":
            takes, starts = bool(words & {"t", "take"}), bool(words & {"s", "start", "afresh"})
            if takes == starts:
                raise InputValueError("Type t to take over, or s to start afresh.")
            return legal[starts]
        rolls, banks = bool(words & {"roll", "r"}), bool(words & {"bank", "b"})
        if rolls == banks or words - {"roll", "r", "bank", "b", "keep", "and"}:
            raise InputValueError(self.help)
        faces, _, places = re.sub("[a-zA-Z]", " ", text).partition("@")
        keep = read_dice(faces) or most["keep"]
        move: RollOn | Bank = (
            {"type": "bank", "keep": keep} if banks else {"type": "roll", "keep": keep}
        )
        if places:
            move["places"] = read_places(places, self.rules.dice)
        elif "places" in most and not faces.strip():
            move["places"] = most["places"]
        return move


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def _kept(action: RollOn | Bank) -> str:
    which = f" @ {counted_from_one(action['places'])}" if "places" in action else ""
    return spaced(action["keep"]) + which
