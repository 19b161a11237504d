import json
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import numpy as np
import pytest

from numgame import COUNTDOWN, DZIALANIA, TWENTY_FOUR, census, rank_decks
from numgame.dzialania.solver import _checkpoint, deck_search

SMALL = 2 * list(range(1, 11))
SEARCH = [1, 2, 2, 3, 7], 3, range(20, 27)
SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(deck_search, "HANDS_IN_A_SHARD", 60)


@pytest.mark.parametrize(
    "rules", [COUNTDOWN, TWENTY_FOUR, replace(DZIALANIA, hand_size=5)], ids=repr
)
def test_each_deck_against_its_census(rules):
    ranking = rank_decks(*SEARCH, rules)
    assert len({tuple(deck) for deck in ranking.decks.tolist()}) == 35
    for deck, totals in zip(ranking.decks.tolist(), ranking.solvable.tolist(), strict=True):
        result = census(replace(rules, deck=(*SEARCH[0], *deck)))
        drawn = np.isin(result.hands, deck).sum(axis=1)
        assert totals == [result.solvable[drawn == count].sum() for count in range(4)]
        assert ranking.hands == tuple((drawn == count).sum() for count in range(4))
    by_total = sorted(zip(-ranking.solvable.sum(axis=1), ranking.decks.tolist(), strict=True))
    assert ranking.best(9) == [(tuple(deck), -total) for total, deck in by_total[:9]]
    assert ranking.worst(99, 2)[0].solvable == ranking.solvable[:, 2].min()
    with ThreadPoolExecutor(2) as executor:
        assert pickle.loads(pickle.dumps(ranking)) == rank_decks(*SEARCH, rules, executor=executor)


@pytest.mark.parametrize(
    ("drawn", "deck", "pairs"),
    [
        (1, (83, 93, 95, 97), 5_078_791),
        (1, (11, 12, 14, 16), 4_686_705),
        (2, (13, 62, 75, 97), 3_281_410),
        (2, (12, 16, 18, 24), 3_091_209),
        (3, (21, 23, 34, 37), 754_338),
        (3, (32, 48, 64, 80), 686_495),
        (4, (12, 14, 17, 57), 49_493),
        (4, (48, 49, 97, 98), 40_495),
    ],
)
def test_published_totals(drawn, deck, pairs):
    assert rank_decks(SMALL, 4, deck).best(drawn=drawn) == [(deck, pairs)]


@pytest.mark.parametrize(
    ("search", "words"),
    [
        ((SMALL, 4, range(10, 20)), "card 10 is kept"),
        ((SMALL, 5, range(11, 101)), "limit is 4,000,000"),
        ((SMALL, 3, [25, 50]), "choose must be"),
        (([1], 2, range(5, 9)), "no hand of 6"),
        ((range(99), 1, [100]), "hands of kept cards"),
        ((SMALL, 1, [100], replace(COUNTDOWN, targets=(10**6,))), "highest target"),
        ((SMALL, 1, [100], replace(COUNTDOWN, in_order=True)), "cannot have in_order"),
    ],
)
def test_refusals(search, words):
    with pytest.raises(ValueError, match=words):
        rank_decks(*search)


def test_an_interrupted_search_goes_on(tmp_path):
    def interrupt(done, total):
        if done > total // 2:
            raise KeyboardInterrupt

    path, calls = tmp_path / "decks.npz", []
    with pytest.raises(KeyboardInterrupt):
        rank_decks(*SEARCH, checkpoint=path, progress=interrupt)
    resumed = rank_decks(*SEARCH, checkpoint=path, progress=lambda *call: calls.append(call))
    assert resumed == rank_decks(*SEARCH)
    assert calls[-1][0] / 2 < calls[3][0] < calls[-1][0] == calls[-1][1]


def test_a_killed_search_goes_on(tmp_path, run):
    script = """
        import os, signal, sys, numgame
        from numgame.dzialania.solver import _checkpoint
        _checkpoint.SECONDS_BETWEEN_SAVES = 0
        def kill(done, total):
            if done > total // 2:
                os.kill(os.getpid(), signal.SIGKILL)
        numgame.rank_decks(
            2 * [*range(1, 11)], 4, range(11, 16), threads=1, checkpoint=sys.argv[1], progress=kill
        )
    """
    command, path = ["decks", "--choose", "4", "--from", "11-15", "--json"], tmp_path / "decks.npz"
    assert subprocess.call([sys.executable, "-c", dedent(script), path]) == -signal.SIGKILL
    with np.load(path) as saved:
        assert 0 < (saved["totals"] >= 0).mean() < 1
    resumed = json.loads(run(*command, "--checkpoint", path).stdout)
    assert resumed == json.loads(run(*command, "--keep", "1-10, 1 - 10").stdout)
    assert (resumed["decks"], resumed["rankings"][4]["deals"]) == (5, 55 * 900)


def flip_a_total(path):
    data = bytearray(path.read_bytes())
    data[data.index(b"totals.npy") + 200] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (flip_a_total, "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-40]), "is damaged"),
        (lambda path: path.write_text("my notes"), "not a checkpoint"),
        (lambda path: path.write_bytes(b""), "not a checkpoint"),
        (lambda path: np.savez(path, hands=[1]), "is not a checkpoint"),
        (lambda path: np.savez(path, header=np.array([{}])), "not a checkpoint"),
        (lambda path: (path.unlink(), rank_decks([1] * 5, *SEARCH[1:], checkpoint=path)), "keep"),
        (
            lambda path: (
                path.unlink(),
                rank_decks(*SEARCH, replace(COUNTDOWN, divide=False), checkpoint=path),
            ),
            "another search: it has divide False",
        ),
    ],
)
def test_a_damaged_or_foreign_checkpoint_is_refused(tmp_path, spoil, words):
    rank_decks(*SEARCH, checkpoint=(path := tmp_path / "decks.npz"))
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match=f"decks.npz .*{words}"):
        rank_decks(*SEARCH, checkpoint=path)
    assert path.read_bytes() == before


def test_a_later_version_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(_checkpoint, "VERSION", 99)
        rank_decks(*SEARCH, checkpoint=tmp_path / "decks.npz")
    with pytest.raises(ValueError, match="version 99"):
        rank_decks(*SEARCH, checkpoint=tmp_path / "decks.npz")


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("checkpoint-*.npz")), ids=lambda p: p.stem)
def test_released_checkpoints_go_on(tmp_path, sample):
    (tmp_path / "decks.npz").write_bytes(sample.read_bytes())
    calls = []
    ranking = rank_decks(
        *SEARCH, checkpoint=tmp_path / "decks.npz", progress=lambda *c: calls.append(c)
    )
    assert ranking == rank_decks(*SEARCH)
    assert 0 < calls[3][0] < calls[3][1]
