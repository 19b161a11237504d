"""numgame referee and numgame serve."""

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
from numgame.referee.operations import Operations
from numgame.referee.pipe import Pipe
from numgame.server.live_matches import MOST_MATCHES, LiveMatches
from numgame.server.operations import SharedOperations
from numgame.server.store import Store


@click.command()
def referee() -> None:
    """Referee matches in JSON-RPC 2.0, a message a line."""
    with closing(Store()) as store:
        Pipe(Operations(LiveMatches(store))).serve(sys.stdin.buffer, sys.stdout.buffer)


@click.command()
@click.option(
    "--database", type=path, default="numgame.sqlite", show_default=True, help="The SQLite file."
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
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
def serve(
    database: Path,
    host: str,
    port: int,
    allow_origin: tuple[str, ...],
    allow_host: tuple[str, ...],
    max_matches: int,
) -> None:
    """Referee over HTTP, and keep the matches in SQLite."""
    with needing("server"):
        import uvicorn

        from numgame.server.app import create_app
        from numgame.server.middleware import LOOPBACK

    origins = [origin.rstrip("/").lower() for origin in allow_origin]
    named = [name.lower() for name in allow_host]
    hosts = [*LOOPBACK, host, *named] if host in LOOPBACK or named else []
    with _listen(host, port) as listener, closing(Store(database)) as store:
        # Connections inherit it. Without it, each reply waits for a delayed acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        app = create_app(SharedOperations(LiveMatches(store, max_matches)), origins, hosts)
        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        say(f"Listening on {address} (the API is at /docs)")
        sys.stdout.flush()
        # No access log: a stream's address may hold a token.
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            timeout_keep_alive=60,
            timeout_graceful_shutdown=5,
        )
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (TypeError, UnicodeError):  # how `socket` refuses a name that it cannot encode
        raise InputValueError(f"--host {shown(host)} is not a name or an address") from None
