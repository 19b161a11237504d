"""Reads a line: with editing, history and a running clock at a terminal, else plainly."""

import asyncio
import sys
from collections import defaultdict
from collections.abc import Callable

from numgame.cli.output import say

TimeLeft = Callable[[], float | None]

_CLEAR = "\033[2J\033[3J\033[H"  # also what has scrolled away


def clear_screen() -> None:
    from prompt_toolkit.output import create_output  # which has a Windows console obey such codes

    sys.stdout.flush()
    terminal = create_output()
    terminal.write_raw(_CLEAR)
    terminal.flush()


def _next_line() -> str:
    """In UTF-8, if it is that: on Windows, Python takes a pipe to be in the system's code page."""
    line = sys.stdin.buffer.readline()
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return line.decode(sys.stdin.encoding, "replace")


class Keyboard:
    """Raises `EOFError` at the end of input, and `TimeoutError` when the time is up."""

    def __init__(self) -> None:
        self._histories: dict[int | None, list[str]] = defaultdict(list)

    def read(self, prompt: str, seat: int | None, time_left: TimeLeft) -> str:
        """Each seat has its own history, since a line may be a secret."""

        def with_clock() -> str:
            left = time_left()
            return prompt.replace("{clock}", "" if left is None else f" ({left:.0f} s)")

        if sys.stdin.isatty() and sys.stdout.isatty():
            line = self._edit(with_clock, self._histories[seat], time_left())
        else:
            say(with_clock(), end="")
            sys.stdout.flush()
            if not (line := _next_line()):
                raise EOFError
        if time_left() == 0:
            raise TimeoutError
        return line.strip()

    def _edit(self, prompt: Callable[[], str], history: list[str], seconds: float | None) -> str:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.history import InMemoryHistory

        session: PromptSession[str] = PromptSession(
            prompt, history=InMemoryHistory(history), refresh_interval=0.25
        )

        def time_out() -> None:
            if not session.app.is_done:
                session.app.exit(exception=TimeoutError())

        def start_clock() -> None:
            if seconds is not None:
                asyncio.get_running_loop().call_later(seconds, time_out)

        history.append(line := session.prompt(pre_run=start_clock))
        return line
