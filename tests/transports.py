"""The referee's three transports behind one interface. The pipe and HTTP are real processes."""

import json
import subprocess

import httpx
from commands import COMMAND

from dice.table import Chance, IllegalMove
from numgame.referee import Match

GAMES = {
    "dzialania": {"deals": 3},
    "farkle": {"goal": 2000, "last_die_bonus": True},
    "skullking": {"rounds": 3},
}
NAMES = ["Ala", "Łucja", "Bot"]


class Server:
    def __init__(self, database, *options, command=COMMAND):
        self.process = subprocess.Popen(
            [*command, "serve", "--port", "0", "--database", str(database), *map(str, options)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        self.url = line.split()[2]
        self.client = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.client.close()
        logged = "".join(self.process.communicate())
        assert not logged, logged

    def call(self, method, path, token=None, body=None, **headers):
        if token:
            headers["Authorization"] = f"Bearer {token}"
        content = None if body is None else json.dumps(body)
        headers["Content-Type"] = "application/json"
        return self.client.request(method, path, content=content, headers=headers)


class OverHttp:
    def __init__(self, server, game, players, **options):
        created = server.call(
            "POST", "/matches", body={"game": game, "players": players, **options}
        )
        assert created.status_code == 201, created.text
        self.server, self.path = server, f"/matches/{created.json()['match']}"
        self.tokens = {
            None: created.json()["table_token"],
            **dict(enumerate(created.json()["tokens"])),
        }

    def _call(self, method, path, seat, body=None):
        response = self.server.call(method, self.path + path, self.tokens[seat], body)
        if response.is_error:
            raise IllegalMove(**response.json())
        return response.json()

    def view(self, seat):
        return self._call("GET", "", seat)

    def legal_actions(self, seat):
        return self._call("GET", "/actions", seat)

    def past(self, seat, at):
        return self._call("GET", f"?at={at}", seat)

    def moves(self, seat):
        return self._call("GET", "/moves", seat)

    def parse(self, seat, text):
        return self._call("POST", "/parse", seat, {"text": text})

    def advice(self, seat):
        return self._call("GET", "/advice", seat)

    def review(self):
        return self._call("GET", "/review", None)

    def hint(self, seat):
        return self._call("GET", "/hint", seat)

    def events(self, seat, since=0):
        return self._call("GET", f"/events?since={since}", seat)

    def record(self):
        return self._call("GET", "/record", None)

    def apply(self, seat, action, ticket=None):
        ticket = self.view(seat)["ticket"] if ticket is None else ticket
        return self._call("POST", "/actions", seat, {"action": action, "ticket": ticket})


class Pipe:
    def __init__(self, command=COMMAND):
        self._command = command

    def __enter__(self):
        self.process = subprocess.Popen([*self._command, "referee"], stdin=-1, stdout=-1, stderr=-1)
        return self

    def __exit__(self, *_):
        assert self.process.communicate(timeout=60) == (b"", b"")
        assert self.process.returncode == 0

    def send(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def exchange(self, message):
        self.send(message if isinstance(message, bytes) else json.dumps(message).encode())
        return json.loads(self.process.stdout.readline())

    def call(self, method, *ordered, **named):
        reply = self.exchange(
            {"jsonrpc": "2.0", "id": 1, "method": method, "params": ordered or named}
        )
        if "error" in reply:
            raise IllegalMove(reply["error"]["data"]["code"], reply["error"]["message"])
        return reply["result"]


class OverPipe:
    def __init__(self, pipe, game, players, **options):
        self._pipe, self._match = (
            pipe,
            pipe.call("create", game=game, players=players, **options)["match"],
        )

    def past(self, seat, at):
        return self.view(seat, at)

    def __getattr__(self, method):
        return lambda *arguments: self._pipe.call(method, self._match, *arguments)


def choose(match, seat, chance):
    return chance.choice(match.legal_actions(seat)) if chance.below(3) else match.hint(seat)


def play_out(match, seed=0):
    chance = Chance(seed)
    while seats := match.view(None)["to_act"]:
        seat = chance.choice(seats)
        match.apply(seat, choose(match, seat, chance))
    return match


def replayed(match):
    return Match.from_record(json.loads(json.dumps(match.record())))
