"""People at one keyboard: whose turn it is, what they may see, and the clock."""

import sys
import time
from collections.abc import Callable

from dice.support.errors import InputError
from dice.support.text import harmless
from numgame.cli.output import say, say_lines
from numgame.cli.play._keyboard import Keyboard
from numgame.referee import Match
from numgame.referee.match import state_of
from numgame.referee.registry import entry_for
from numgame.referee.timed_match import TimedMatch

_CLEAR = "\033[2J\033[3J\033[H"
_COMMANDS = "You can also type hint, pad, rules, help, resign or quit."


class TerminalGame:
    def __init__(self, match: Match, save: Callable[[], None]) -> None:
        self._match, self._save = match, save
        self._timed = TimedMatch(state_of(match), time.monotonic, drives=True)
        self._screen = entry_for(match.game).screen(match.players, match.rules)
        self._hides = self._screen.has_secrets and match.bots.count(None) > 1
        self._keyboard, self._told = Keyboard(), 0

    def play(self) -> None:
        """Until the end, or until someone quits."""
        match = self._match
        if not match.is_over:
            say(f"{self._screen.help} {_COMMANDS}\n")
        if match.view(None)["paused"]:
            self._timed.apply(None, {"type": "resume"}, None)
        try:
            while True:
                for event in match.events(None, self._told):
                    say_lines(self._screen.tell(event))
                    self._told = event["number"]
                if match.is_over:
                    return
                self._take_turn(match.to_act[0])
                self._save()
        except EOFError:
            say()

    def _take_turn(self, seat: int) -> None:
        name = self._screen.names[seat]
        try:
            if self._match.view(seat)["waiting_for_ready"]:
                self._read(f"{name}, press Enter when you are ready. ", None)
                self._timed.apply(seat, {"type": "ready"}, None)
                return
            if self._hides:
                self._read(f"Pass the keyboard to {name}, and press Enter. ", None)
            try:
                self._act(seat)
            finally:
                if self._hides and sys.stdout.isatty():
                    print(_CLEAR, end="")
        except TimeoutError:
            self._timed.keep_time()

    def _act(self, seat: int) -> None:
        match, screen = self._match, self._screen
        view, legal = match.view(seat), match.legal_actions(seat)
        say_lines(screen.ask(view, legal))
        hints: list[str] = []
        while True:
            text = self._read(f"{screen.names[seat]}{{clock}}> ", seat)
            word = text.lower()
            try:
                if word in ("hint", "h") and not view["options"]["hints"]:
                    say("This table plays without hints.")
                elif word in ("hint", "h"):
                    hints = hints or screen.hints(view, lambda: match.hint(seat))
                    say(f"Hint: {hints.pop(0) if len(hints) > 1 else hints[0]}")
                elif word == "pad":
                    say_lines(screen.pad(view))
                elif word in ("help", "?", "rules", ""):
                    say_lines(screen.rules_lines() if word else ())
                    say(f"{screen.help} {_COMMANDS}")
                else:
                    move = (
                        {"type": "resign"} if word == "resign" else screen.read(text, view, legal)
                    )
                    self._timed.apply(seat, move, None)
                    return
            except InputError as error:
                say(harmless(str(error)))

    def _read(self, prompt: str, seat: int | None) -> str:
        line = self._keyboard.read(prompt, seat, lambda: self._timed.time_left)
        if line.lower() in ("quit", "q", "exit"):
            raise EOFError
        return line
