"""numgame referee, numgame serve and numgame backup."""

import math
import signal
import socket
import sys
from contextlib import closing
from pathlib import Path

import click

from dice.support.checks import shown
from dice.support.errors import InputValueError
from numgame._extras import needing
from numgame.cli.options import path
from numgame.cli.output import say
from numgame.referee.limits import MOST_MATCHES
from numgame.referee.pipe import Pipe
from numgame.server.limits import BUDGET_SECONDS, WORKER_MEGABYTES

_EXPOSED = (
    "Anyone on this network can now open tables here, and join or watch those whose code they "
    "have.\nThe traffic is not encrypted, so use a network that you trust."
)


@click.command()
def referee() -> None:
    """Referee matches in JSON-RPC 2.0, a message a line."""
    Pipe().serve(sys.stdin.buffer, sys.stdout.buffer)


@click.command()
@click.argument("database", type=path)
@click.argument("copy", type=path)
@click.option("--allow-damage", is_flag=True, help="Make the copy even if the check finds damage.")
@click.option("--skip-damaged", is_flag=True, help="Copy only the whole matches and tables.")
def backup(database: Path, copy: Path, allow_damage: bool, skip_damaged: bool) -> None:
    """Check a server's DATABASE and copy it to a new file, also while the server runs."""
    from numgame.server.backup import DamagedDatabase, back_up

    try:
        matches, faults = back_up(database, copy, allow_damage, skip_damaged)
    except DamagedDatabase as error:
        for fault in error.faults:
            say(f"Damaged: {fault}", sys.stderr)
        raise
    for fault in faults:
        say(f"Damaged: {fault}")
    say(f"Matches in {copy}: {matches:,}")


@click.command()
@click.option(
    "--database",
    type=path,
    default="numgame.sqlite",
    show_default=True,
    help="The SQLite file, or :memory:.",
)
@click.option("--host", help="The address to listen on; 127.0.0.1 by default.")
@click.option("--lan", is_flag=True, help="Let phones on the local network join.")
@click.option(
    "--lan-address",
    metavar="ADDRESS",
    help="As --lan, with this address, or this adapter's, in the QR code.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes a free one.",
)
@click.option(
    "--allow-origin", multiple=True, help="A web page's origin that may call; repeatable."
)
@click.option("--allow-host", multiple=True, help="A name that a proxy passes on; repeatable.")
@click.option(
    "--max-matches",
    type=click.IntRange(1),
    default=MOST_MATCHES,
    show_default=True,
    help="Stored at one time.",
)
@click.option("--keep-days", type=float, help="Delete matches so long after their end; else never.")
@click.option("--root-path", default="", help="The prefix that a proxy takes off, such as /games.")
@click.option(
    "--budget",
    type=click.IntRange(1, 3600),
    default=BUDGET_SECONDS,
    show_default=True,
    help="Seconds of work for a request.",
)
@click.option(
    "--worker-memory",
    type=click.IntRange(128, 1 << 20),
    default=WORKER_MEGABYTES,
    show_default=True,
    help="Megabytes for each process that solves.",
)
def serve(
    database: Path,
    host: str | None,
    lan: bool,
    lan_address: str | None,
    port: int,
    allow_origin: tuple[str, ...],
    allow_host: tuple[str, ...],
    max_matches: int,
    keep_days: float | None,
    root_path: str,
    budget: int,
    worker_memory: int,
) -> int:
    """Host games in the browser, referee over HTTP, and keep the matches in SQLite."""
    with needing("server"):
        from numgame.server import running
        from numgame.server.lan import chosen_first, lan_addresses
        from numgame.server.middleware import LOOPBACK
        from numgame.server.store import MEMORY, Store

    if keep_days is not None and not 0 <= keep_days < math.inf:
        raise InputValueError(f"--keep-days must be 0 or more, not {keep_days}")
    if not root_path.isascii() or not root_path.isprintable():
        raise InputValueError(f"--root-path must be plain ASCII, not {shown(root_path)}")
    lan = lan or lan_address is not None
    if lan and host is not None:
        raise InputValueError("give --lan or --host, not both")
    found = chosen_first(lan_addresses(), lan_address) if lan else []
    addresses, adapters = [each.address for each in found], [each.adapter for each in found]
    host = "0.0.0.0" if lan else "127.0.0.1" if host is None else host
    named = [name.lower() for name in allow_host]
    if lan:
        named += *addresses, socket.gethostname().lower(), f"{socket.gethostname().lower()}.local"
    with _listen(host, port) as listener, closing(Store(database)) as store:
        # Connections inherit it. Without it, each reply waits for a delayed acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        urls = [_url(name, listener.getsockname()[1]) for name in addresses or [host]]
        settings = running.Settings(
            origins=[origin.rstrip("/").lower() for origin in allow_origin],
            hosts=[*LOOPBACK, host, *named] if host in LOOPBACK or named else [],
            root_path=f"/{root_path.strip('/')}".rstrip("/"),
            most_matches=max_matches,
            keep_days=keep_days,
            budget=budget,
            worker_megabytes=worker_memory,
            lan_address=urls[0] if lan else None,
        )
        stopped_by = running.serve(
            listener, store, settings, lambda: _announce(urls, adapters, str(database) != MEMORY)
        )
    return 128 + stopped_by if stopped_by == signal.SIGINT else 0


def _url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def _announce(urls: list[str], adapters: list[str], is_stored: bool) -> None:
    """With --lan, each address has its adapter."""
    kept = "" if is_stored else "; matches end with the server"
    say(f"Listening on {urls[0]} (open it to play; the API is at /docs{kept})")
    if adapters:
        from numgame.server.lan import qr_code

        say(f"{qr_code(urls[0])}That address is on {adapters[0]}.")
        for url, adapter in zip(urls[1:], adapters[1:], strict=True):
            say(f"Also at {url} ({adapter})")
        if urls[1:]:
            say("If phones cannot reach the first, choose another with --lan-address.")
        say(_EXPOSED)
    sys.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (TypeError, UnicodeError):  # how `socket` refuses a name that it cannot encode
        raise InputValueError(f"--host {shown(host)} is not a name or an address") from None
