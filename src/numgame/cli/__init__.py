"""The `numgame` command: reads arguments, calls the library, prints."""

import io
import os
import sys

import typer

from numgame.cli import census, doors, dzialania, farkle, play, skullking
from numgame.cli.output import complain

app = typer.Typer(
    help="Solve and referee Działania, Countdown, 24, Farkle and Skull King dice.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.command()(dzialania.solve)
# An answer may start with a minus.
app.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})(
    dzialania.check
)
app.command()(dzialania.generate)
app.command()(census.census)
app.command()(play.play)
app.command()(play.replay)
app.command()(doors.referee)
app.command()(doors.serve)
app.add_typer(farkle.app, name="farkle")
app.add_typer(skullking.app, name="skullking")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            app(prog_name="numgame")
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(2)
    except (ValueError, TypeError, MemoryError, ImportError) as error:
        complain(str(error) or "out of memory")
        sys.exit(2)
