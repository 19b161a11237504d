"""Lists all that the installed numgame offers to programs, as a set of facts.

A later release may add facts, and may lose none. Run at a release, this writes its samples:
`PYTHONPATH=tests python tests/release/surface.py NAME`.
"""

import dataclasses
import inspect
import json
import pickle
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from commands import in_this_process
from release.stored import SPECIAL, contents, stored_values
from transports import NAMES, OverHttp, OverPipe, Pipe, Server, play_out

from numgame.cli.app import app
from numgame.referee import Match

SAMPLES = Path(__file__).parent / "samples"
MODULES = [
    "numgame",
    "numgame.referee",
    "numgame.rewards",
    "dice.table",
    "dice.farkle",
    "dice.skullking",
]
CARDS = [10, 5, 55, 6, 15, 9]
DEAL = {"cards": CARDS, "target": 344}
MATCHES = [
    ("dzialania", {"deals": 2}),
    ("dzialania", {"preset": "countdown", "deals": 2}),
    ("farkle", {"goal": 4000, "penalty_counts": "any_roll", **SPECIAL}),
    ("skullking", {"rounds": 3}),
]
HELPERS = {
    "dzialania.solve": DEAL,
    "dzialania.grade": DEAL,
    "dzialania.check": {"text": "55 x 6 = 331", **DEAL},
    "dzialania.score": {"answers": ["55 x 6", "5 +", None], **DEAL},
    "farkle.score": {"roll": [1, 1, 5]},
    "farkle.table": {},
    "farkle.advise": {
        "roll": [1, 5, 3],
        "turn_points": 100,
        "mine": 100,
        "theirs": 200,
        "bonuses": 0,
        "farkles": [0, 0],
        "opened": [True, True],
    },
    "skullking.trick": {"faces": ["pirate", "king"], "dice": ["pirate", None]},
    "skullking.odds": {"dice": ["red", "king"]},
    "skullking.legal": {"hand": ["red", "blue"], "played": ["red"]},
    "skullking.score": {"bid": 1, "tricks": 1, "round_size": 2, "bonus": 30},
    "skullking.advise": {"hand": ["red"], "players": 3, "seat": 1, "seed": 1, "samples": 100},
}
COMMANDS = [
    "solve 10 5 55 6 15 9 -t 344 --json",
    "solve 1 2 3 -t 7 --all --json",
    "check 55x6=331 55 6 -t 330 --json",
    "check 55x 55 6 -t 330 --json",
    "solve 1 2",
    "generate 2 --seed 1 --json",
    "generate 2 --seed 1",
    "solve -f deals.csv",
    "solve -f deals.csv --json",
    "check -f deals.csv",
    "check -f deals.csv --json",
    "census --rules 24 --json",
    "play farkle --humans 0 --seed 1 --save match.json",
    "replay match.json --json",
    "farkle score 115 --json",
    "farkle advise 115 --json",
    "farkle strategy --json",
    "skullking trick pirate king --json",
    "skullking trick red king --odds --json",
    "skullking bid red --samples 100 --json",
    "skullking score --bid 1 --tricks 1 --round 1 --json",
    "grade 3 3 8 8 -t 24 --rules 24 --json",
    "grade -f deals.csv",
    "grade -f deals.csv --json",
    "generate 2 --seed 1 --rules countdown-tasks --split test --json",
    "check -f deals.csv --extract --json",
    "check -f deals.csv --summary --json",
    "worksheet 2 --seed 1 --rules 24 --output sheet.html",
    "decks --keep 1-6 --choose 1 --from 25,50 --json",
    "review match.json --json",
    "farkle advise 115 --mine 100 --theirs 200 --rules farkle.toml --json",
    "farkle advise 115334 --loadout dice.toml --json",
    "farkle loadout dice.toml --json",
    "skullking pad pad.json --name A --name B --name C --bids 1,0,1 --tricks 1,0,0 --json",
    "skullking play mermaid red --bids 1,0,1 --played king:king --seed 1 --samples 100 --json",
]
FILES = {
    "deals.csv": "id,cards,target,answer\nAla,1 2,3,1+2=3\n",
    "dzialania.toml": """
        preset = "countdown"
        divide = false
        deals = 1
        hand_size = 4
        deck = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
        targets = [12, 18, 20]
        time_limit = "none"
    """,
    "farkle.toml": """
        preset = "standard"
        goal = 1000
        opening = true
        last_die_bonus = 250
        [scoring]
        triples = { 1 = 700 }
        three_pairs = 0
        other = { 1234 = 300 }
    """,
    "skullking.toml": "rounds = 2",
    "dice.toml": """
        [[dice]]
        name = "Favourable"
        weights = [6, 0, 1, 1, 6, 4]
        count = 5
        [[dice]]
        weights = [1, 1, 1, 1, 1, 1]
        wilds = [1]
    """,
}


def fields(value, path):
    """The path and the type of each part of a JSON value. A "type" is a part of the path."""
    if isinstance(value, dict):
        path += f"<{value['type']}>" if isinstance(value.get("type"), str) else ""
        return {path}.union(*(fields(item, f"{path}.{name}") for name, item in value.items()))
    if isinstance(value, list):
        return {path}.union(*(fields(item, f"{path}[]") for item in value))
    kind = "number" if type(value) in (int, float) else type(value).__name__
    return {path} if value is None else {path, f"{path}: {kind}"}


def parameters(function, name):
    """Each way to pass each argument, its default, and which arguments a call needs."""
    try:
        listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    except (TypeError, ValueError):
        return set()
    facts = {f"{name} needs {[p.name for p in listed if p.default is p.empty]}"}
    for place, parameter in enumerate(listed):
        facts.add(f"{name} takes {parameter.name}")
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            facts.add(f"{name} takes {parameter.name} at {place}")
        if parameter.default is not parameter.empty:
            facts.add(f"{name} has {parameter.name}={parameter.default!r}")
    return facts


def public_names(modules=MODULES):
    for module in map(import_module, modules):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def members(kind):
    """What a class offers beyond the built-in types that it extends."""
    own = [base for base in kind.__mro__ if base.__module__.startswith(("numgame", "dice"))]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def python_surface(modules=MODULES):
    facts = set()
    for name, value in public_names(modules):
        facts.add(name)
        if isinstance(value, type):
            facts |= {
                f"{name} is a {b.__name__}" for b in value.__mro__ if b.__module__ == "builtins"
            }
            facts |= set() if issubclass(value, str) else parameters(value, name)
            for member in members(value):
                facts.add(f"{name}.{member}")
                if inspect.isroutine(getattr(value, member, None)):
                    facts |= parameters(getattr(value, member), f"{name}.{member}")
        elif inspect.isroutine(value):
            facts |= parameters(value, name)
        elif dataclasses.is_dataclass(value):
            facts |= {f"{name}.{key}={item!r}" for key, item in flat(dataclasses.asdict(value))}
        elif name.endswith("BOTS"):
            facts |= {f"{name}[{bot!r}]" for bot in value}
    return facts


def flat(table):
    for key, item in table.items():
        if isinstance(item, dict):
            yield from ((f"{key}.{inner}", value) for inner, value in flat(item))
        else:
            yield key, item


def envs_surface():
    return python_surface(["numgame.envs"])


def flags(command, name):
    facts = {name}
    for inner in command.list_commands(None) if hasattr(command, "list_commands") else ():
        facts |= flags(command.get_command(None, inner), f"{name} {inner}")
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    facts |= {f"{name} takes {p.name} at {place}" for place, p in enumerate(arguments)}
    facts.add(f"{name} needs {[p.name for p in command.params if p.required]}")
    for option in command.params:
        for word in () if option in arguments else (*option.opts, *option.secondary_opts):
            takes = "" if option.is_flag else " VALUE"
            facts.add(f"{name} {word}{takes}")
    return facts


def command_line_surface():
    facts = flags(app, "numgame")
    with tempfile.TemporaryDirectory() as folder:
        for name, text in FILES.items():
            Path(folder, name).write_text(text)
        for game in ("dzialania", "farkle", "skullking"):
            line = f"play {game} --humans 0 --seed 1 --rules {game}.toml --save {game}.json"
            assert in_this_process(line.split(), folder).returncode == 0, line
            rules = json.loads(Path(folder, f"{game}.json").read_text())["rules"]
            facts |= {f"{game}.toml gives {key}={item}" for key, item in flat(rules)}
        for line in COMMANDS:
            done = in_this_process(line.split(), folder)
            facts.add(f"{line} ends with {done.returncode}")
            if "--json" in line:
                facts |= fields(list(map(json.loads, done.stdout.splitlines())), line)
            elif "-f" in line.split() or "generate" in line:
                columns = done.stdout.splitlines()[0].split(",")
                facts |= {f"{line} has {name} at {place}" for place, name in enumerate(columns)}
    return facts


def match_fields(start):
    facts = set()
    for game, rules in MATCHES:
        for seed in range(3):
            match = start(game, NAMES, rules=rules, seed=seed)
            seat = match.view(None)["to_act"][0]
            facts |= fields(match.view(seat), f"{game} view")
            facts |= fields(match.legal_actions(seat), f"{game} actions")
            facts |= fields(match.moves(seat), f"{game} moves")
            facts |= fields(match.advice(seat), f"{game} advice")
            facts |= fields(match.apply(seat, match.hint(seat)), f"{game} view")
            play_out(match, seed)
            facts |= fields(match.view(0), f"{game} view")
            facts |= fields(match.events(0), f"{game} events")
            facts |= fields(match.record(), f"{game} record")
        facts |= fields(match.review(), f"{game} review")
        facts |= fields(match.past(0, 3), f"{game} past view")
        table = start(game, NAMES, rules=rules, wait_for_ready=True, hints=False, move_seconds=60)
        for seat, kind in [(None, "pause"), (None, "resume"), (1, "resign")]:
            facts |= fields(table.apply(seat, {"type": kind}), f"{game} view")
        facts |= fields(table.events(0), f"{game} events")
        table = start(game, NAMES, rules=rules, chance="frontend")
        facts |= fields(table.view(None), f"{game} view")
    rules = {"farkle_penalty": True, "six_of_a_kind_wins": True}
    table = start("farkle", ["Ala"], rules=rules, chance="frontend")
    for step in [*[{"type": "dice", "dice": [2, 2, 3, 3, 4, 6]}] * 3, {"type": "undo"}]:
        table.apply(None, step)
    table.apply(None, {"type": "dice", "dice": [4] * 6})
    timed = start("dzialania", ["Ala"])
    timed.apply(None, {"type": "clock", "seconds": 120})
    return facts | fields(table.events(0), "farkle events") | fields(timed.events(0), "deal events")


def pipe_surface():
    with Pipe() as pipe:
        facts = match_fields(lambda *given, **options: OverPipe(pipe, *given, **options))
        facts |= fields(pipe.call("games"), "games")
        facts.add(f"schemas has {sorted(pipe.call('schemas', 'farkle'))}")
        for method, given in HELPERS.items():
            rules = {"goal": 500} if method.startswith("farkle") else None
            named = pipe.call(method, **given, rules=rules)
            assert named == pipe.call(method, *given.values(), rules)
            facts |= fields(named, method)
        created = pipe.call("create", "farkle", ["Ala"], None, "1", [None], "referee")
        name = created["match"]
        action = pipe.call("hint", match=name, seat=0)
        ticket = pipe.call("view", match=name, seat=0)["ticket"]
        for method, given in {
            "legal_actions": {"match": name, "seat": 0},
            "apply": {"match": name, "seat": 0, "action": action, "ticket": ticket},
            "events": {"match": name, "seat": 0, "since": 2**40},
            "load": {"record": pipe.call("record", match=name)},
            "delete": {"match": name},
        }.items():
            facts.add(f"{method} gives {type(pipe.call(method, **given)).__name__}")
        for method in ("view", "nothing"):
            refused = pipe.exchange({"jsonrpc": "2.0", "id": 1, "method": method, "params": [name]})
            facts |= fields(refused, f"{method} fails with {refused['error']['code']}")
    return facts | fields(created, "create")


def http_surface():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "m.sqlite")) as server:
        facts = match_fields(lambda *given, **options: OverHttp(server, *given, **options))
        for path, methods in server.call("GET", "/openapi.json").json()["paths"].items():
            for method, route in methods.items():
                facts.add(name := f"{method.upper()} {path}")
                facts |= {f"{name} takes {p['name']}" for p in route.get("parameters", ())}
        record = Match("farkle", ["Ala"], seed=1).record()
        match = OverHttp(server, "farkle", ["Ala"])
        for method, path, token, body in [
            ("GET", "/games", None, None),
            ("GET", "/health", None, None),
            *(("POST", f"/games/{n.replace('.', '/')}", None, b) for n, b in HELPERS.items()),
            ("POST", "/matches", None, {"game": "farkle", "players": ["Ala"], "bots": [None]}),
            ("POST", "/matches", None, {"game": "chess", "players": ["Ala"]}),
            ("POST", "/records", None, {"record": record}),
            ("GET", f"{match.path}/hint", "wrong", None),
            ("GET", f"{match.path}/record", None, None),
            ("DELETE", match.path, match.tokens[None], None),
            ("GET", match.path, None, None),
        ]:
            reply = server.call(method, path, token, body)
            name = f"{method} {path.replace(match.path, '/matches/ID')} {reply.status_code}"
            facts |= fields(reply.json() if reply.content else None, name)
        return facts | lobby_fields(server)


def lobby_fields(server):
    setup = {"game": "skullking", "open_seats": 2, "bots": ["random"] * 2, "rules": {"rounds": 1}}
    table = server.call("POST", "/tables", None, setup).json()
    facts, host = fields(table, "POST /tables"), table["table_token"]
    for method, path, token, body in [
        ("POST", "/seats", None, {"name": "Ala", "key": "k" * 32}),
        ("GET", "", None, None),
        ("POST", "/start", host, None),
        ("POST", "/rematch", host, None),
        ("POST", "/seats", None, {"name": "Ola"}),
    ]:
        reply = server.call(method, f"/tables/{table['code']}{path}", token, body)
        facts |= fields(reply.json(), f"{method} /tables/CODE{path} {reply.status_code}")
    return facts


SURFACES = {
    "python": python_surface,
    "envs": envs_surface,
    "command_line": command_line_surface,
    "pipe": pipe_surface,
    "http": http_surface,
}


def write_samples(release):
    folder = SAMPLES / release
    folder.mkdir()  # fails if it is there: a release's samples are written once
    for name, surface in SURFACES.items():
        lines = "".join(f"{fact}\n" for fact in sorted(surface()))
        (folder / f"{name}.txt").write_text(lines, encoding="utf-8")
    (folder / "pickles").mkdir()
    values = stored_values()
    for name, value in values.items():
        (folder / "pickles" / f"{name}.pickle").write_bytes(pickle.dumps(value))
    held = (f"{json.dumps(name)}: {json.dumps(contents(value))}" for name, value in values.items())
    (folder / "pickles.json").write_text("{\n" + ",\n".join(held) + "\n}\n")
    census = ["census", "--rules", "24", "--output", "census.npz"]
    assert in_this_process(census, folder).returncode == 0


if __name__ == "__main__":
    write_samples(sys.argv[1])
