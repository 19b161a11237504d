"""People at one keyboard: whose turn it is, what they may see, and the clock."""

import io
import select
import sys
import time
from collections.abc import Callable

from dice.support.errors import InputError
from dice.support.text import harmless
from numgame.cli.output import say, say_lines
from numgame.referee import Match
from numgame.referee.registry import entry_for

_CLEAR = "\033[2J\033[3J\033[H"
_COMMANDS = "You can also type hint, pad, help or quit."


class TerminalGame:
    def __init__(self, match: Match, save: Callable[[], None]) -> None:
        self._match, self._save = match, save
        self._screen = entry_for(match.game).screen(match.players)
        self._hides = self._screen.has_secrets and match.bots.count(None) > 1
        self._told = 0
        self._clock_started = time.monotonic()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def play(self) -> None:
        """Until the end, or until someone quits."""
        match = self._match
        if not match.is_over:
            say(f"{self._screen.help} {_COMMANDS}")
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
        match = self._match
        # A seat's ticket moves only with its own action or with a new deal.
        waiting = {other: match.view(other)["ticket"] for other in match.to_act if other != seat}
        try:
            if self._hides:
                self._read(f"Pass the keyboard to {self._screen.names[seat]}, and press Enter. ")
            self._act(seat)
        except TimeoutError:
            match.tick(match.time_left or 0)
        finally:
            if self._hides and sys.stdout.isatty():
                print(_CLEAR, end="")
        if not any(match.view(other)["ticket"] == ticket for other, ticket in waiting.items()):
            self._clock_started = time.monotonic()

    def _act(self, seat: int) -> None:
        match, screen = self._match, self._screen
        view, legal = match.view(seat), match.legal_actions(seat)
        say_lines(screen.ask(view, legal))
        hints: list[str] = []
        while True:
            left = self._time_left()
            text = self._read(f"{screen.names[seat]}{'' if left is None else f' ({left:.0f} s)'}> ")
            try:
                if text.lower() in ("hint", "h"):
                    hints = hints or screen.hints(view, match.rules, match.hint(seat))
                    say(f"Hint: {hints.pop(0) if len(hints) > 1 else hints[0]}")
                elif text.lower() == "pad":
                    say_lines(screen.pad(view))
                elif text.lower() in ("help", "?", ""):
                    say(f"{screen.help} {_COMMANDS}")
                else:
                    match.apply(seat, screen.read(text, view, legal))
                    return
            except InputError as error:
                say(harmless(str(error)))

    def _time_left(self) -> float | None:
        left = self._match.time_left
        return None if left is None else max(0, left - (time.monotonic() - self._clock_started))

    def _read(self, prompt: str) -> str:
        say(prompt, end="")
        sys.stdout.flush()
        left = self._time_left()
        if (
            left is not None
            and sys.stdin.isatty()
            and not select.select([sys.stdin], [], [], left)[0]
        ):
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)  # half an answer must not start the next
            say()
            raise TimeoutError
        line = sys.stdin.readline()
        if not line or line.strip().lower() in ("quit", "q", "exit"):
            raise EOFError
        if self._time_left() == 0:
            raise TimeoutError
        return line.strip()
