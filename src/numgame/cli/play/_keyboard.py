"""Reads a line: with editing, history and a running clock at a terminal, else plainly."""

import asyncio
import io
import sys
from collections import defaultdict
from collections.abc import Callable

from numgame.cli.output import say

TimeLeft = Callable[[], float | None]


class Keyboard:
    """Raises `EOFError` at the end of input, and `TimeoutError` when the time is up."""

    def __init__(self) -> None:
        self._histories: dict[int | None, list[str]] = defaultdict(list)
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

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
            if not (line := sys.stdin.readline()):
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
