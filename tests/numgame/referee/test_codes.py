"""Every refusal, verdict, label and reason has a code and values that make its sentence."""

import ast
import json
import pkgutil
from collections import defaultdict
from importlib import import_module
from string import Formatter

import pytest
from examples import ROOT
from transports import NAMES

import dice
import numgame
from dice.support.catalogues import catalogue
from dice.support.phrases import PHRASEBOOKS, Phrase
from dice.table import Chance, IllegalMove
from numgame.dzialania.checker.verdict import verdict_data
from numgame.referee import Match
from numgame.referee.match import state_of
from numgame.referee.registry import entry_for

SOURCES = {
    path.relative_to(ROOT / "src"): path.read_text(encoding="utf-8")
    for path in (ROOT / "src").rglob("*.py")
}
REFUSALS = ("IllegalMove", "Refusal", "Later")


@pytest.fixture(scope="module")
def templates():
    """Each key's templates, from every phrasebook."""
    for top in (numgame, dice):
        for module in pkgutil.walk_packages(top.__path__, f"{top.__name__}."):
            path = module.name.replace(".", "/") + ".py"
            if any(p.as_posix() == path and "Phrasebook(" in text for p, text in SOURCES.items()):
                import_module(module.name)
    found = defaultdict(set)
    for book in PHRASEBOOKS:
        for key, template in book.templates.items():
            found[key].add(template)
    return found


@pytest.fixture(scope="module")
def worded(templates):
    """What a frontend does that has only our templates, a code and its details as JSON."""

    def value_of(value):
        if isinstance(value, dict):
            return sentence(value["code"], value["details"])
        return list(map(value_of, value)) if isinstance(value, list) else value

    def sentence(code, details):
        values = json.loads(json.dumps(details, allow_nan=False))
        key = values.pop("phrase", code)
        assert key != "text", f"no code for {values}"
        (template,) = templates[key]
        return str(Phrase(key, template, {name: value_of(v) for name, v in values.items()}))

    return sentence


def calls(*names):
    for path, text in SOURCES.items():
        if any(f"{name}(" in text for name in names):
            for node in ast.walk(ast.parse(text)):
                if isinstance(node, ast.Call) and getattr(node.func, "id", None) in names:
                    yield f"{path}:{node.lineno}", node


def test_a_key_has_one_sentence(templates):
    assert {key: found for key, found in templates.items() if len(found) > 1} == {}


def test_each_phrase_is_given_its_values(templates):
    checked = 0
    for place, call in calls("phrase", "_phrase"):
        given = {keyword.arg for keyword in call.keywords}
        if isinstance(key := call.args[0], ast.Constant) and None not in given:
            assert key.value in templates, place
            for template in templates[key.value]:
                forms = [template] if isinstance(template, str) else [*template, "{count}"]
                needed = {name for form in forms for _, name, _, _ in Formatter().parse(form)}
                assert needed - {None} <= given, place
            checked += 1
    assert checked > 100


def test_no_refusal_is_made_from_plain_text():
    def is_text(node):
        if isinstance(node, ast.Call):
            return getattr(node.func, "id", None) == "str"
        if isinstance(node, ast.Constant):
            return isinstance(node.value, str)
        return isinstance(node, ast.JoinedStr | ast.BinOp)

    refusals = dict(calls(*REFUSALS))
    assert len(refusals) > 50
    plain = [place for place, call in refusals.items() if any(map(is_text, call.args[:2][-1:]))]
    assert not plain, "\n".join(plain)


ODD = {"weights": [4, 1, 4, 1, 4, 1], "wilds": [2]}
TABLES = [
    ("dzialania", {"deals": 1}),
    ("dzialania", {"preset": "countdown", "deals": 1}),
    ("farkle", {"goal": 1000, "opening": 500, "must_roll_hot_dice": True, "final_round": True}),
    ("farkle", {"goal": 600, "piggyback": True, "loadouts": [[ODD, ODD, *[[1] * 6] * 4]] * 3}),
    ("skullking", {"rounds": 2}),
]
WRONG = [None, -1, 0, 7, 1.5, "x", "king", [], [1], [2], [9], [1] * 3, [1] * 6, [3] * 7, ["x"]]
TYPED = ["?", "9", "x", "1 r", "2 b", "1 @ 9 r", "1.000", "1e3", "red", "b", "1 +", "1 / 0"]


def wrong_actions(entry, right):
    """Each field of each type of action with each wrong value, the others being right if known."""
    for kind, shape in entry.actions.items():
        base = right if right["type"] == kind else dict.fromkeys(shape.__required_keys__, 1)
        yield {"type": kind}
        for name in shape.__annotations__.keys() - {"type"}:
            yield from ({**base, "type": kind, name: value} for value in WRONG)


def refusal_of(call, *arguments):
    try:
        call(*arguments)
    except IllegalMove as refusal:
        return refusal
    return None


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_in_play(worded, game, rules):
    match, chance = Match(game, NAMES, rules, seed=1, chance="frontend"), Chance(1)
    refusals, items = [], []
    for _ in range(16):
        if match.is_over:
            break
        seat = match.to_act[0] if match.to_act else None
        if seat is None:
            action = state_of(match).log.game.draw(chance)
        else:
            items += [*match.moves(seat), *(advice := match.advice(seat))]
            refusals += [refusal_of(match.parse, seat, text) for text in TYPED]
            action = chance.choice(advice)["action"]
        trial = match.copy()
        for wrong in wrong_actions(entry_for(game), action):
            refusals.append(refusal := refusal_of(trial.apply, seat, wrong))
            trial = trial if refusal else match.copy()
        match.apply(seat, action)
    review = match.review()
    items += [decision[name] for decision in review["decisions"] for name in ("move", "best")]
    said = [(each.message, each.code, each.details) for each in refusals if each]
    said += [(note["text"], note["code"], note["details"]) for note in review["notes"]]
    for item in items:
        for name in {"label", "reason"} & item.keys():
            said.append((item[name], item[f"{name}_code"], item[f"{name}_details"]))
    assert len({code for _, code, _ in said}) > 5
    for sentence, code, details in {each[0]: each for each in said}.values():
        assert worded(code, details) == sentence
        assert catalogue("pl").sentence(code, details) != sentence


@pytest.mark.parametrize("rules", ["dzialania", "countdown"])
def test_verdicts(worded, rules):
    texts = ["", "(1", "1 +", "7", "3 + 3 + 3", "3 / (8 - 8)", "(3 / 8)!", "(3 - 8)!", "8!!!", "8"]
    texts += [
        "3 / 8",
        "3 - 8",
        "3 + 8 = 12",
        "8 / (3 - 8 / 3)",
        "3 * 8",
        "3 ^ 8",
        "?",
        "1" * 20_000,
    ]
    verdicts = [verdict_data(numgame.check(text, [3, 3, 8, 8], 24, rules)) for text in texts]
    assert len({verdict["reason"] for verdict in verdicts}) > 8
    for verdict in verdicts:
        assert worded(verdict["code"], verdict["details"]) == verdict["message"]
        assert catalogue("pl").sentence(verdict["code"], verdict["details"]) != verdict["message"]


def test_the_least_bank_reaches_every_frontend(pipe, server):
    setup = {"game": "farkle", "players": ["Ala"], "rules": {"minimum_bank": 500}, "seed": 2}
    bank = {"type": "bank", "keep": [1]}
    refusal = refusal_of(Match(**setup).apply, 0, bank)
    assert (refusal.code, refusal.details["least"]) == ("too_few_points", 500)
    params = [pipe.call("create", **setup)["match"], 0, bank]
    piped = pipe.exchange({"jsonrpc": "2.0", "id": 1, "method": "apply", "params": params})
    seating = server.call("POST", "/matches", body=setup).json()
    path, token = f"/matches/{seating['match']}", seating["tokens"][0]
    body = {"action": bank, "ticket": server.call("GET", path, token).json()["ticket"]}
    served = server.call("POST", f"{path}/actions", token, body).json()
    assert piped["error"]["data"]["details"] == served["details"] == refusal.details
    assert IllegalMove(**served).details == refusal.details


def test_ids_and_choices_are_plain_values(server):
    assert server.call("GET", f"/matches/{32 * 'a'}").json()["details"] == {"match": 32 * "a"}
    assert server.call("GET", "/games?language=xx").json()["details"]["choices"] == ["en", "pl"]


def test_both_transports_take_a_language(pipe, server):
    setup = {"game": "dzialania", "players": ["Ala"], "rules": {"deals": 1}, "seed": 2}
    answer = {"type": "answer", "text": "1 +", "final": True}
    name = pipe.call("create", **setup)["match"]
    assert pipe.call("moves", match=name, seat=0, language="pl")[0]["label"] == "Pas"
    view = pipe.call("apply", match=name, seat=0, action=answer, language="pl")
    assert view["last_deal"]["verdicts"][0]["message"] == "brakuje tu liczby"
    refusal = refusal_of(lambda: pipe.call("hint", match=name, seat=0, language="pl"))
    assert (refusal.code, refusal.message) == (
        "not_your_turn",
        "gracz na miejscu 0 nie ma teraz ruchu",
    )

    seating = server.call("POST", "/matches", body=setup).json()
    path, token = f"/matches/{seating['match']}", seating["tokens"][0]
    body = {"action": answer, "ticket": server.call("GET", path, token).json()["ticket"]}
    served = server.call("POST", f"{path}/actions?language=pl", token, body).json()
    assert served["last_deal"] == view["last_deal"]
    events = server.call("GET", f"{path}/events?language=pl").json()
    assert events == pipe.call("events", match=name, language="pl")
    assert events != server.call("GET", f"{path}/events").json()
    streamed = server.call("GET", f"{path}/stream?language=pl").text.splitlines()
    assert [json.loads(line[5:]) for line in streamed if line.startswith("data:")] == events
    assert (
        server.call("GET", f"{path}/hint?language=pl", token).json()["message"] == refusal.message
    )
    review = server.call("GET", f"{path}/review?language=pl").json()
    assert review["decisions"][0]["move"]["reason"] == "brakuje tu liczby."
    rules = server.call("POST", "/games/dzialania/describe?language=pl", body={}).json()
    assert rules["sentences"][0]["text"].startswith("Używaj znaków + − · : !")
    assert server.call("GET", f"{path}?language=xx").status_code == 422
    assert server.call("GET", "/languages").json() == {"en": "English", "pl": "polski"}
    assert server.call("GET", "/languages/pl").json()["signs"] == {"×": "·", "÷": ":"}
