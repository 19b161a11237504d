"""Farkle in lines of text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from dice.farkle.game import after_keep_in, choice_in
from dice.farkle.loadout import loadout_at
from dice.farkle.messages import (
    Bank,
    Farkled,
    FarkleEvent,
    FarkleView,
    RollOn,
    SeatAction,
    TableAction,
    WholeTurn,
)
from dice.farkle.rules import FARKLES_FOR_PENALTY, Rules
from dice.farkle.rules_in_force import rules_in_force
from dice.farkle.scoring_table import scoring_rows
from dice.farkle.wording import phrase
from dice.support.checks import whole
from dice.support.errors import InputValueError
from dice.support.phrases import Phrase
from dice.support.text import spaced, table_lines
from dice.support.typed_numbers import read_number, read_words
from dice.table.real_dice import seat_named
from dice.table.screen import Screen

_REMARK = re.compile(r"(?<=[0-9] )\([0-9w][^()]* on [^()]*\)")  # a label's names of dice
_BANKED = re.compile(r"(?:=|\+|banks?|banked|b)\s*([0-9][^a-z]*?)(?:\s*left\s*([0-9])|\s*@(.*))?")
_FARKLED = re.compile(r"(?:farkled?|f|bust|0)(\s*(?:1|first))?")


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
    help = str(phrase("type_a_keep"))
    has_secrets = False
    sentences: ClassVar[Mapping[str, str]] = {
        "rolled": "{who} rolls {dice}.",
        "kept": "{who} keeps {dice} for {points}: {turn_points} this turn.",
        "banked": "{who} banks {points}, and has {score}.",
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
            if not event["dice"]:
                return f"{outcome}."
            return f"The roll for order. {self.each(event['dice'], event['seats'])}. {outcome}."
        if event["type"] == "kept" and event["hot_dice"]:
            bonus = f", with a bonus of {event['bonus']}" if event["bonus"] else ""
            return f"{super().sentence(event)} Hot dice{bonus}!"
        if event["type"] == "farkle":
            return self._farkled(event)
        return super().sentence(event)

    def _farkled(self, event: Farkled) -> str:
        who, lost = self.names[event["seat"]], event["lost"]
        cause = "Past the goal!" if event.get("overshot") else "Farkle!"
        sentence = f"{cause} {who} loses {lost}." if lost else f"{cause} {who} scores nothing."
        if "streak" in event:
            sentence += (
                f" That is {event['streak']} of the {FARKLES_FOR_PENALTY} "
                f"that cost {self.rules.farkle_penalty}."
            )
        return sentence

    def tell(self, event: FarkleEvent) -> Iterator[str]:
        yield from super().tell(event)
        if event["type"] in ("order", "banked", "farkle"):
            yield ""

    def points(self, action: SeatAction, view: FarkleView) -> int | None:
        if action["type"] == "roll" or action["type"] == "bank":
            choice = choice_in(view, self.rules, action)
            return after_keep_in(view, self.rules, choice).points - view["turn_points"]
        return view["offer"]["points"] if action["type"] == "take_over" else 0

    def label(self, action: SeatAction, view: FarkleView) -> Phrase:
        if action["type"] == "start_afresh":
            return phrase("start_afresh")
        if action["type"] == "take_over":
            return phrase("take_over", points=view["offer"]["points"], count=view["offer"]["dice"])
        choice = choice_in(view, self.rules, action)
        after, loadout = (
            after_keep_in(view, self.rules, choice),
            loadout_at(self.rules, view["turn"] or 0),
        )
        named = loadout.named_keep(loadout.checked_roll(view["roll"], view.get("places")), choice)
        keep = _kept(action, named)
        if after.overshoots:
            return phrase("keep_and_overshoot", keep=keep)
        if action["type"] == "bank":
            return phrase("keep_and_bank", keep=keep, points=after.points)
        return phrase("keep_and_roll", keep=keep, count=len(choice.left))

    def rules_lines(self) -> Iterator[str]:
        rows = [(row["name"], row["points"]) for row in scoring_rows(self.rules.scoring)]
        yield from table_lines(rows)
        yield from map(str, rules_in_force(self.rules))

    def ask(self, view: FarkleView, legal: Sequence[SeatAction]) -> Iterator[str]:
        yield f"{self.each(view['scores'])}; the goal is {view['goal']}."
        if "offer" in view:
            yield f"{self.label(legal[0], view)} (t), or start afresh (s)?"
            return
        keeps = [
            f"{_typed(move)} ({self.points(move, view)})"
            for move in legal
            if move["type"] == "roll"
        ]
        yield f"You hold {view['turn_points']}, and rolled {spaced(view['roll'])}."
        if "places" in view:
            yield f"Those are dice {counted_from_one(view['places'])}. Name them so: 1 5 @ 2 4 r."
        yield f"Keep: {' | '.join(keeps)}"

    def read(self, text: str, view: FarkleView, legal: Sequence[SeatAction]) -> SeatAction:
        text = _REMARK.sub(" ", text)
        words = set(re.findall(r"[a-z]+", text.lower()))
        most = legal[0]
        if most["type"] == "take_over" or most["type"] == "start_afresh":
            takes, starts = bool(words & {"t", "take"}), bool(words & {"s", "start", "afresh"})
            if takes == starts:
                raise InputValueError(phrase("type_take_or_start"))
            return legal[starts]
        rolls, banks = bool(words & {"roll", "r"}), bool(words & {"bank", "b"})
        if rolls == banks or words - {"roll", "r", "bank", "b", "keep", "and"}:
            raise InputValueError(phrase("type_a_keep"))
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

    def ask_table(self, view: FarkleView) -> Iterator[str]:
        """What the table must report of its real dice."""
        if view["turn"] is None:
            rolling = ", ".join(self.names[seat] for seat in view["rolling"])
            yield f"Who starts? Type a name, or one die each for {rolling}."
            return
        count, held = len(view["rolling"]), view["turn_points"]
        if not held:
            yield f"{self.each(view['scores'])}; the goal is {view['goal']}."
        holds = f" holds {held}, and" if held else ""
        yield f"{self.names[view['turn']]}{holds} rolls. {phrase('type_a_roll', count=count)}"
        if "places" in view:
            dice = loadout_at(self.rules, view["turn"]).dice
            listed = (f"{place + 1} {dice[place].name or ''}".strip() for place in view["places"])
            yield f"Type the faces in the order of the dice: {', '.join(listed)}."
        if not held and self.rules.farkle_penalty and self.rules.penalty_counts == "first_roll":
            yield "A farkle at the first roll counts for the penalty. Type it as: farkle first."
        if not held and self.rules.piggyback:
            left = "@ 2 5" if "places" in view else "left 2"
            yield f"For a bank that leaves dice to take over, type: bank 350 {left}."

    def is_report(self, text: str) -> bool:
        """Whether this, typed in place of a seat's move, is for the table."""
        return text.startswith("=") or text.lower().startswith("farkle")

    def read_table(self, text: str, view: FarkleView) -> TableAction:
        plain = text.lower().strip()
        if view["turn"] is None:
            if plain in map(str.lower, self.names) or re.search(r"[^\W\d]", plain):
                return {"type": "first_player", "seat": seat_named(text, self.names)}
            return {"type": "order", "dice": read_dice(text)}
        if farkled := _FARKLED.fullmatch(plain):
            return {"type": "whole_turn", "points": 0, "first_roll": bool(farkled[1])}
        if banked := _BANKED.fullmatch(plain):
            turn: WholeTurn = {"type": "whole_turn", "points": read_number("the points", banked[1])}
            if banked[3]:
                turn["places"] = read_places(banked[3], self.rules.dice)
            if banked[2] or banked[3]:
                turn["dice_left"] = int(banked[2] or len(turn["places"]))
            return turn
        count = len(view["rolling"] if "rolling" in view else view["roll"])
        if re.search(r"[^\W1-6]", plain) or len(dice := read_dice(text)) != count:
            raise InputValueError(phrase("type_a_roll", count=count))
        return {"type": "dice", "dice": dice}


def _typed(move: RollOn) -> str:
    return str(_kept(move, [])) if "places" in move else spaced(move["keep"])


def _kept(action: RollOn | Bank, named: list[Phrase]) -> Phrase | list[int]:
    faces, numbers = [*action["keep"]], [place + 1 for place in action.get("places", ())]
    if numbers and named:
        return phrase("kept_dice.places_named", faces=faces, numbers=numbers, dice=named)
    if named:
        return phrase("kept_dice.named", faces=faces, dice=named)
    return phrase("kept_dice.places", faces=faces, numbers=numbers) if numbers else faces
