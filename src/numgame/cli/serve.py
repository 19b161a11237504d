"""numgame referee and numgame serve."""

import socket
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from dice.support.checks import shown
from dice.support.errors import InputValueError
from numgame._extras import needing
from numgame.cli.output import say
from numgame.referee.operations import Operations
from numgame.referee.pipe import Pipe
from numgame.server.live_matches import MOST_MATCHES, LiveMatches
from numgame.server.operations import SharedOperations
from numgame.server.store import Store


def referee() -> None:
    """Referee any number of matches in JSON-RPC 2.0, a message a line."""
    with closing(Store()) as store:
        Pipe(Operations(LiveMatches(store))).serve(sys.stdin.buffer, sys.stdout.buffer)


def serve(
    database: Annotated[Path, typer.Option(help="The SQLite file.")] = Path("numgame.sqlite"),
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    allow_origin: Annotated[
        list[str] | None, typer.Option(help="A web page's origin that may call; repeatable.")
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A name that a proxy passes on; repeatable.")
    ] = None,
    max_matches: Annotated[int, typer.Option(min=1, help="Stored at one time.")] = MOST_MATCHES,
) -> None:
    """Referee over HTTP, and keep the matches in SQLite."""
    with needing("server"):
        import uvicorn

        from numgame.server.app import create_app
        from numgame.server.middleware import LOOPBACK

    origins = [origin.rstrip("/").lower() for origin in allow_origin or ()]
    named = [name.lower() for name in allow_host or ()]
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
