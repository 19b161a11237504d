"""Farkle in lines of text."""

import re
from collections.abc import Iterator, Sequence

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
from dice.support.checks import shown, whole
from dice.support.errors import InputValueError
from dice.support.phrases import Phrase, Phrasebook, Words
from dice.support.text import spaced, table_lines
from dice.support.typed_numbers import read_number, read_words
from dice.table.real_dice import seat_named
from dice.table.screen import Screen

_REMARK = re.compile(r"(?<=[0-9] )\([0-9w][^()]* on [^()]*\)")  # a label's names of dice
_BANKED = re.compile(r"(?:=|\+|banks?|banked|b)\s*([0-9][^a-z]*?)(?:\s*left\s*([0-9])|\s*@(.*))?")
_FARKLED = re.compile(r"(?:farkled?|f|bust|0)(\s*(?:1|first))?")

_phrase = Phrasebook(
    {
        "event.rolled": "{who} rolls {dice}.",
        "event.kept": "{who} keeps {dice} for {points}: {turn_points} this turn.",
        "event.banked": "{who} banks {points}, and has {score}.",
        "event.penalty": "A third farkle costs {who} {lost}.",
        "event.second_try": "{who} misses, and has one more try.",
        "event.six_of_a_kind": "{who} has six of a kind!",
        "event.final_round": "{who} has reached the goal: everyone else has one last turn.",
        "event.took_over": "{who} takes over {points} points.",
        "event.started_afresh": "{who} starts afresh.",
        "order": "The roll for order. {dice:, }. {outcome}",
        "order.starts": "{who} starts.",
        "order.tie": "A tie.",
        "hot_dice": "{kept} Hot dice!",
        "hot_dice.bonus": "{kept} Hot dice, with a bonus of {bonus}!",
        "farkled": "Farkle!",
        "farkled.overshot": "Past the goal!",
        "farkled.loses": "{cause} {who} loses {lost}.",
        "farkled.no_score": "{cause} {who} scores nothing.",
        "farkled.streak": "{told} That is {streak} of the {most} that cost {penalty}.",
        "standings": "{scores:, }; the goal is {goal}.",
        "ask_take_over": "{offer} (t), or start afresh (s)?",
        "ask_keep": "Keep: {keeps: | }",
        "ask_keep.overshoots": "{keep} ({points}, past the goal)",
        "ask_keep.holding": "You hold {points}, and rolled {roll}.",
        "ask_keep.places": "Those are dice {numbers}. Name them so: 1 5 @ 2 4 r.",
        "ask_order": "Who starts? Type a name, or one die each for {names:, }.",
        "ask_roll": "{who} rolls. {how}",
        "ask_roll.holding": "{who} holds {points}, and rolls. {how}",
        "ask_roll.places": "Type the faces in the order of the dice: {names:, }.",
        "ask_roll.penalty": (
            "A farkle at the first roll counts for the penalty. Type it as: farkle first."
        ),
        "ask_roll.piggyback": "For a bank that leaves dice to take over, type: bank 350 {left}.",
    }
)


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
    help = phrase("type_a_keep")
    has_secrets = False
    phrases = _phrase

    def sentence(self, event: FarkleEvent) -> Words:
        if event["type"] == "order":
            outcome = _phrase("order.tie")
            if (starter := event["starter"]) is not None:
                outcome = _phrase("order.starts", who=self.names[starter])
            dice = self.each(event["dice"], event["seats"]) if event["dice"] else None
            return _phrase("order", dice=dice, outcome=outcome) if dice else outcome
        if event["type"] == "kept" and event["hot_dice"]:
            key = "hot_dice.bonus" if event["bonus"] else "hot_dice"
            return _phrase(key, kept=super().sentence(event), bonus=event["bonus"])
        if event["type"] == "farkle":
            return self._farkled(event)
        return super().sentence(event)

    def _farkled(self, event: Farkled) -> Phrase:
        cause = _phrase("farkled.overshot" if event.get("overshot") else "farkled")
        key = "farkled.loses" if event["lost"] else "farkled.no_score"
        told = _phrase(key, cause=cause, who=self.names[event["seat"]], lost=event["lost"])
        if "streak" not in event:
            return told
        streak, most, penalty = event["streak"], FARKLES_FOR_PENALTY, self.rules.farkle_penalty
        return _phrase("farkled.streak", told=told, streak=streak, most=most, penalty=penalty)

    def tell(self, event: FarkleEvent) -> Iterator[Words]:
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

    def rules_lines(self) -> Iterator[Words]:
        rows = scoring_rows(self.rules.scoring, self.language)
        yield from table_lines([(row["name"], row["points"]) for row in rows])
        yield from rules_in_force(self.rules)

    def _standings(self, view: FarkleView) -> Phrase:
        scores = self.each(view["scores"])
        playing = [own for seat, own in enumerate(scores) if seat not in view["resigned"]]
        return _phrase("standings", scores=playing, goal=view["goal"])

    def _overshoots(self, move: RollOn, view: FarkleView) -> bool:
        return after_keep_in(view, self.rules, choice_in(view, self.rules, move)).overshoots

    def _offered(self, move: RollOn, view: FarkleView) -> Words:
        keep, points = _typed(move), self.points(move, view)
        if self._overshoots(move, view):
            return _phrase("ask_keep.overshoots", keep=keep, points=points)
        return f"{keep} ({points})"

    def ask(self, view: FarkleView, legal: Sequence[SeatAction]) -> Iterator[Words]:
        yield self._standings(view)
        if "offer" in view:
            yield _phrase("ask_take_over", offer=self.label(legal[0], view))
            return
        keeps = [self._offered(move, view) for move in legal if move["type"] == "roll"]
        yield _phrase("ask_keep.holding", points=view["turn_points"], roll=view["roll"])
        if "places" in view:
            yield _phrase("ask_keep.places", numbers=counted_from_one(view["places"]))
        yield _phrase("ask_keep", keeps=keeps)

    def read(self, text: str, view: FarkleView, legal: Sequence[SeatAction]) -> SeatAction:
        text = _REMARK.sub(" ", text)
        words = set(re.findall(r"[a-z]+", text.lower()))
        if "offer" in view:
            takes, starts = bool(words & {"t", "take"}), bool(words & {"s", "start", "afresh"})
            if takes == starts:
                raise InputValueError(phrase("type_take_or_start"))
            return legal[starts]
        rolls, banks = bool(words & {"roll", "r"}), bool(words & {"bank", "b"})
        if rolls == banks or words - {"roll", "r", "bank", "b", "keep", "and"}:
            raise InputValueError(phrase("type_a_keep"))
        faces, _, places = re.sub("[a-zA-Z]", " ", text).partition("@")
        keeps = [each for each in legal if each["type"] == "roll"]  # the most points first
        most = next((each for each in keeps if not self._overshoots(each, view)), keeps[0])
        keep = read_dice(faces) or most["keep"]
        move: RollOn | Bank = (
            {"type": "bank", "keep": keep} if banks else {"type": "roll", "keep": keep}
        )
        if places:
            move["places"] = read_places(places, self.rules.dice)
        elif "places" in most and not faces.strip():
            move["places"] = most["places"]
        return move

    def ask_table(self, view: FarkleView) -> Iterator[Words]:
        """What the table must report of its real dice."""
        if view["turn"] is None:
            yield _phrase("ask_order", names=self.named(view["rolling"]))
            return
        who, held = self.names[view["turn"]], view["turn_points"]
        if not held:
            yield self._standings(view)
        how = phrase("type_a_roll", count=len(view["rolling"]))
        yield _phrase("ask_roll.holding" if held else "ask_roll", who=who, points=held, how=how)
        if "places" in view:
            dice = loadout_at(self.rules, view["turn"]).dice
            listed = [f"{place + 1} {dice[place].name or ''}".strip() for place in view["places"]]
            yield _phrase("ask_roll.places", names=listed)
        if not held and self.rules.farkle_penalty and self.rules.penalty_counts == "first_roll":
            yield _phrase("ask_roll.penalty")
        if not held and self.rules.piggyback:
            yield _phrase("ask_roll.piggyback", left="@ 2 5" if "places" in view else "left 2")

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
        how = phrase("type_a_roll", count=count)
        if re.search(r"[^\W1-6]", plain):
            raise InputValueError(phrase("not_a_roll", given=shown(text), how=how))
        if len(dice := read_dice(text)) != count:
            miscounted = phrase("not_a_roll.count", count=len(dice), how=how)
            raise InputValueError(miscounted if dice else how)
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
