"""The `numgame` command: reads arguments, calls the library, prints."""

import codecs
import errno
import io
import os
import stat
import sys

import click

from dice.support.catalogues import ENGLISH
from dice.support.errors import InputError
from numgame._extras import MissingExtra
from numgame.cli.app import app
from numgame.cli.output import LANGUAGE, complain, nearest_letters, say

BAD_INPUT = 2
BUG = 70  # EX_SOFTWARE
INTERRUPTED = 130  # as if by SIGINT
NO_READER = 141  # as if by SIGPIPE


def main() -> None:
    _prepare_streams()
    LANGUAGE.set(ENGLISH)
    try:
        try:
            sys.exit(app(prog_name="numgame", standalone_mode=False))
        finally:
            sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        say(error.format_message())
        sys.exit(BAD_INPUT)
    except click.UsageError as error:
        complain(error.format_message())
        if error.ctx is not None:
            say(f"Try '{error.ctx.command_path} --help'.", sys.stderr)
        sys.exit(BAD_INPUT)
    except click.Abort:
        sys.exit(INTERRUPTED)
    except OSError as error:
        if _is_broken_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(NO_READER)
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(BAD_INPUT)
    except InputError as error:
        complain(error.phrase)
        sys.exit(BAD_INPUT)
    except (MemoryError, MissingExtra) as error:
        complain(str(error) or "out of memory")
        sys.exit(BAD_INPUT)
    except Exception:
        sys.excepthook(*sys.exc_info())
        complain("this is a bug in numgame, not a fault in your input")
        sys.exit(BUG)


def _is_broken_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument."""
    if error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _prepare_streams() -> None:
    """A stream that was closed before we started, as by `>&-`, is None."""
    if sys.stdin is None:
        sys.stdin = open(os.devnull)  # noqa: SIM115 (it lasts as long as the process)
    if sys.stdout is None:  # then writing fails just as when a reader has gone
        reader, writer = os.pipe()
        os.close(reader)
        sys.stdout = open(writer, "w")  # noqa: SIM115
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    codecs.register_error("numgame.nearest", nearest_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="numgame.nearest")
