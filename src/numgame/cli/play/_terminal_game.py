"""People at one keyboard: whose turn it is, what they may see, and the clock."""

import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from dice.support.errors import InputError, InputValueError
from dice.support.phrases import Words
from dice.support.text import harmless
from dice.table import TABLE, Action, IllegalMove
from dice.table.real_dice import RealDiceScreen, seat_named
from numgame.cli.amounts import amount
from numgame.cli.output import say, say_lines, say_table, worded
from numgame.cli.play._keyboard import Keyboard, clear_screen
from numgame.cli.play._wording import COMMANDS, phrase
from numgame.referee import Match
from numgame.referee.match import state_of
from numgame.referee.timed_match import TimedMatch

_LAST_UNDO = phrase("terminal.last_undo")
_MOST_ADVISED = 5
_RESIGNS = re.compile(r"resigns?\s+(.+)|(.+?)\s+resigns?", re.IGNORECASE)


class TerminalGame:
    def __init__(self, match: Match, save: Callable[[], None], language: str) -> None:
        self._match, self._save, self._language = match, save, language
        self._timed = TimedMatch(state_of(match), time.monotonic, drives=True)
        self._screen = screen = state_of(match).setup.screen(language)
        is_real = match.view(None)["chance"] == "frontend"
        self._real = screen if is_real and isinstance(screen, RealDiceScreen) else None
        self._hides = screen.has_secrets and match.bots.count(None) > 1 and not is_real
        self._keyboard, self._told = Keyboard(), 0
        *words, last = (phrase(f"command.{w}") for w in COMMANDS if is_real or w != "undo")
        self._help = phrase("terminal.help", how=screen.help, words=words, last=last)

    def play(self) -> None:
        """Until the end, or until someone quits."""
        match = self._match
        if not match.is_over:
            say_lines([*self._screen.warnings(), self._help, ""])
        if match.view(None)["paused"]:
            self._timed.apply(TABLE, {"type": "resume"}, None)
        with suppress(EOFError):
            while True:
                for event in match.events(None, self._told):
                    say_lines(self._screen.tell(event))
                    self._told = event["number"]
                if match.is_over:
                    if not self._real or self._read(_LAST_UNDO, TABLE).lower() != "undo":
                        return
                    self._timed.apply(TABLE, {"type": "undo"}, None)
                elif self._real and match.chance_due:
                    self._report(self._real)
                else:
                    self._take_turn(match.to_act[0])
                self._save()
        say()

    def _report(self, real: RealDiceScreen) -> None:
        view = self._match.view(None)
        say_lines(real.ask_table(view))
        while True:
            text = self._read(phrase("terminal.table"), TABLE)
            try:
                if text.lower() in ("hint", "advice"):
                    has_hints = view["options"]["hints"]
                    say(phrase("terminal.dice_first" if has_hints else "terminal.no_hints"))
                elif not self._explain(text.lower(), None):
                    step = self._control(text) or (TABLE, real.read_table(text, view))
                    return self._timed.apply(*step, None)
            except InputError as error:
                say(harmless(worded(error.phrase)))

    def _take_turn(self, seat: int) -> None:
        name = self._screen.names[seat]
        try:
            if self._match.view(seat)["waiting_for_ready"]:
                self._read(phrase("terminal.ready", who=name), None)
                self._timed.apply(seat, {"type": "ready"}, None)
                return
            if self._hides:
                self._read(phrase("terminal.pass_on", who=name), None)
            try:
                self._act(seat)
            finally:
                if self._hides and sys.stdout.isatty():
                    clear_screen()
        except TimeoutError:
            self._timed.keep_time()

    def _act(self, seat: int) -> None:
        match, screen = self._match, self._screen
        view = match.view(seat)
        say_lines(screen.ask(view, match.legal_actions(seat)))
        best = self._advise_unasked(seat) if self._real else None
        hints: list[Words] = []
        while True:
            text = self._read(f"{screen.names[seat]}{{clock}}> ", seat)
            word = text.lower()
            try:
                if word in ("hint", "h", "advice") and not view["options"]["hints"]:
                    say(phrase("terminal.no_hints"))
                elif word in ("hint", "h"):
                    hints = hints or list(screen.hints(view, lambda: match.hint(seat)))
                    say(phrase("terminal.hint", value=hints.pop(0) if hints[1:] else hints[0]))
                elif word == "advice":
                    self._advise(seat)
                elif not word and best:
                    return self._timed.apply(seat, best, None)
                elif not word:
                    say(self._help)
                elif not self._explain(word, seat):
                    return self._timed.apply(*self._step(seat, text), None)
            except InputError as error:
                say(harmless(worded(error.phrase)))

    def _step(self, seat: int, text: str) -> tuple[int | None, Action]:
        if text.lower() == "resign":
            return seat, {"type": "resign"}
        if self._real and (step := self._control(text)):
            return step
        if self._real and self._real.is_report(text):
            return TABLE, self._real.read_table(text, self._match.view(None))
        return seat, self._match.parse(seat, text, language=self._language)

    def _control(self, text: str) -> tuple[int | None, Action] | None:
        """What a table with real dice can do at any prompt."""
        names = self._screen.names
        if text.lower() == "undo":
            return TABLE, {"type": "undo"}
        if text.lower() == "resign":
            raise InputValueError(phrase("terminal.who_resigns", who=names[-1]))
        if named := _RESIGNS.fullmatch(text):
            return seat_named(named[1] or named[2], names), {"type": "resign"}
        return None

    def _explain(self, word: str, seat: int | None) -> bool:
        """Says whether the word asks for that."""
        if word == "pad":
            say_lines(self._screen.pad(view := self._match.view(seat)))
            if view["resigned"]:
                say(phrase("terminal.resigned", names=self._screen.named(view["resigned"])))
        elif word in ("help", "?", "rules"):
            say_lines([*self._screen.rules_lines(), self._help])
        return word in ("pad", "help", "?", "rules")

    def _advise(self, seat: int) -> Action:
        """Returns the best move."""
        moves = self._match.advice(seat, language=self._language)[:_MOST_ADVISED]
        head = "terminal.wins" if moves[0]["unit"] == "win_probability" else "terminal.points"
        rows = [(m["label"], amount(m["value"], m["unit"], m["exact"]), m["reason"]) for m in moves]
        say_table([(phrase("terminal.advice"), phrase(head), ""), *rows], left=3)
        return moves[0]["action"]

    def _advise_unasked(self, seat: int) -> Action | None:
        try:
            best = self._advise(seat)
        except IllegalMove:  # the table plays without hints, or does not know this hand
            return None
        say(phrase("terminal.take_first"))
        return best

    def _read(self, prompt: Words, seat: int | None) -> str:
        line = self._keyboard.read(worded(prompt), seat, lambda: self._timed.time_left)
        if line.lower() in ("quit", "q", "exit"):
            raise EOFError
        return line
