"""Runs the `numgame` command, in this process or in one of its own."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import warnings
from unittest import mock

from numgame.cli import main

COMMAND = [sys.executable, "-m", "numgame"]


def in_its_own_process(arguments, folder, stdin=b"", **environment):
    done = subprocess.run(
        [*COMMAND, *arguments],
        input=stdin,
        capture_output=True,
        cwd=folder,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        timeout=200,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def in_this_process(arguments, folder, stdin=b""):
    """The streams are real files, since the command may ask for their descriptors."""
    with contextlib.ExitStack() as stack:
        streams = {
            name: stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n"))
            for name in ("stdin", "stdout", "stderr")
        }
        streams["stdin"].buffer.write(stdin)
        streams["stdin"].seek(0)
        streams["stdin"].reconfigure(newline=None)
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.getsignal(number))
        stack.enter_context(contextlib.chdir(folder))
        stack.enter_context(mock.patch.multiple(sys, argv=["numgame", *arguments], **streams))
        stack.enter_context(warnings.catch_warnings())
        warnings.showwarning = lambda message, *_: print(message, file=sys.stderr)
        status = 0
        try:
            main()
        except SystemExit as end:
            status = end.code or 0
        written = []
        for name in ("stdout", "stderr"):
            streams[name].seek(0)
            written.append(streams[name].read())
    return subprocess.CompletedProcess(arguments, status, *written)
