"""Starts the command in a process of its own."""

import atexit
import gc


def start() -> None:
    # Loading makes no garbage, and the end of the process frees everything. Looking for garbage
    # at those two times would be a tenth of a quick command.
    gc.disable()
    from numgame.cli import main

    gc.freeze()
    gc.enable()
    atexit.register(gc.freeze)
    main()


if __name__ == "__main__":
    start()
