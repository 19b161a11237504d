"""One of each kind of value that a user may pickle, and what it holds."""

import copy
import dataclasses
import tempfile
from collections.abc import Mapping
from pathlib import Path

from transports import NAMES

import numgame
from dice import farkle, skullking
from dice.table import TABLE, Chance, Event, IllegalMove
from numgame.referee import Match, RecordError

SPECIAL = {"opening": 300, "farkle_penalty": 100, "last_die_bonus": 50, "final_round": True}


def read_deal():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "deals.csv").write_text("id,cards,target,answer,note\nAla,1 2,3,1+2,late\n")
        return next(iter(numgame.read_deals(Path(folder, "deals.csv"))))


def begun(game):
    """The game after its first dice or cards."""
    chance = Chance(seed=2)
    while game.chance_due:
        game.apply(TABLE, game.draw(chance))
    return game


def paused_match():
    options = {"wait_for_ready": True, "hints": False, "move_seconds": 30}
    match = Match("skullking", NAMES, seed=1, bots=[None, None, "random"], **options)
    match.pause()
    return match


def stored_values():
    """One of each kind of rules and result, by name."""
    house = farkle.Rules(goal=500, scoring=farkle.Scoring(other={"1234": 300}), **SPECIAL)
    white = skullking.Die("white", 4, (8, 8, 9, 9, "flag", "flag"))
    match = Match("skullking", NAMES, seed=1, bots=[None, "random", "random"])
    match.apply(0, {"type": "bid", "tricks": 0})
    pad, chance, game = skullking.ScorePad(3), Chance(seed=1, stream="s"), numgame.Game(2)
    row = pad.add_round([1, 0, 1], [1, 0, 0], [30, 0, 0])
    for _ in range(2):
        game.apply(TABLE, game.draw(chance))
    wild = farkle.Die((6, 0, 1, 1, 6, 4), wilds=(1,), name="Favourable")
    loaded = farkle.Rules(goal=500, loadouts=[[wild] * 6])
    small = numgame.Rules(
        deck=(1, 2, 3), hand_size=2, targets=(3, 6, 9), max_factorial=None, fractions=False
    )
    return {
        "Rules": numgame.Rules(max_factorial=12, deals=3),
        "Solution": numgame.solve([3, 3, 8, 8], 24, numgame.TWENTY_FOUR),
        "Expression": numgame.solve([3], 720).expression,
        "Batch": numgame.solve_many([[1, 2], [5, 6]], [3, 29]),
        "Census": numgame.census(numgame.Rules(deck=(1, 2, 2, 7), hand_size=2, targets=(3, 9))),
        "Verdict": numgame.check("1 / 2 = 1/2", [1, 2], 3),
        "Reason": numgame.Reason.NOT_DEALT,
        "DealScore": numgame.score_deal(["2 + 3", None], [2, 3], 6),
        "Puzzle": numgame.generate(1, seed=1)[0],
        "Game": game,
        "farkle.Rules": house,
        "farkle.Scoring": house.scoring,
        "farkle.Keep": farkle.keeps([2, 2, 2, 5])[0],
        "farkle.Combination": farkle.keeps([1])[0].combinations[0],
        "farkle.TurnStrategy": farkle.solve_turn(farkle.SIMPLE),
        "farkle.Duel": farkle.solve_duel(house, floor=-100),
        "farkle.Advice": farkle.solve_turn().advise([1, 5])[0],
        "farkle.WinRates": farkle.simulate(["random", "threshold"], 10, seed=1),
        "skullking.Rules": skullking.Rules(bag=(*skullking.STANDARD.bag, white), rounds=3),
        "skullking.Die": white,
        "skullking.PadRow": row,
        "skullking.ScorePad": pad,
        "skullking.TrickDistribution": skullking.trick_distribution(["red"], 3, seed=1),
        "skullking.BidAdvice": skullking.advise_bid(["king", "red"], 3, seed=1),
        "skullking.PlayAdvice": skullking.advise_play(match.view(0), seed=1),
        "Chance": chance,
        "Event": Event({"type": "bid", "seat": 0}, 0, {"tricks": 1}),
        "IllegalMove": IllegalMove("not_held", "you hold no red die"),
        "RecordError": RecordError("no such seat", 3),
        "Match": match,
        "paused.Match": paused_match(),
        "Grade": numgame.grade([3, 3, 8, 8], 24, numgame.TWENTY_FOUR),
        "Deal": read_deal(),
        "DeckRanking": numgame.rank_decks([1, 2], 1, [3, 4, 9], small),
        "farkle.Die": wild,
        "loaded.Rules": loaded,
        "loaded.TurnStrategy": farkle.solve_turn(loadout=[wild] * 6),
        "farkle.SolvedGame": farkle.solve_game(3, farkle.Rules(goal=400)),
        "farkle.Game": begun(farkle.Game(2, house)),
        "skullking.Game": begun(skullking.Game(3)),
    }


def contents(value):
    """All that a stored value holds, and what it can still do, in JSON's types."""
    if isinstance(value, Chance):
        return copy.copy(value).roll(20)
    if isinstance(value, Match):
        return [value.record()["steps"], value.view(0)["hand"]]
    if isinstance(value, numgame.Game):
        return [value.view(0)["cards"], len(copy.deepcopy(value).apply(0, {"type": "done"}))]
    if isinstance(value, farkle.Game | skullking.Game):
        seat, played = value.to_act[0], copy.deepcopy(value)
        return [value.view(seat), len(played.apply(seat, value.legal_actions(seat)[0]))]
    if isinstance(value, farkle.SolvedGame):
        chances = value.win_probabilities([100, 0, 200])
        return contents([value.players, chances, value.advise([1, 5, 3], 100, [100, 0, 200])])
    if isinstance(value, skullking.ScorePad):
        return contents([value.rows, copy.copy(value).add_round([0] * 3, [2, 0, 0])])
    if isinstance(value, Exception):
        return {"text": str(value), **vars(value)}
    if isinstance(value, farkle.Duel):
        advice = value.advise([1, 5, 3], 300, 100, 200, farkles=(2, 1))
        return contents([value.rules, value.floor, value.win_probability(), advice])
    if dataclasses.is_dataclass(value):
        return {f.name: contents(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return contents(value.tolist())
    if isinstance(value, list | tuple):
        return list(map(contents, value))
    if isinstance(value, float):
        return round(value, 9)
    return value if value is None or type(value) in (bool, int, str) else str(value)
