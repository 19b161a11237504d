"""Search traces beside the generator of Stream of Search, and their memory.

NUMGAME_STREAM_OF_SEARCH holds the path of a copy of kanishkg/stream-of-search.
"""

import random
import sys
from functools import partial
from types import ModuleType

from compare_peers import given
from measure import Row, afresh, in_turns

import numgame
from numgame.dzialania.chat import rules_for

RULES = rules_for("stream-of-search", numgame.COUNTDOWN_TASKS)


def our_texts(deals, strategy):
    traces = (numgame.trace(*deal, RULES, strategy=strategy) for deal in deals)
    return [numgame.format_trace(events, "stream-of-search") for events in traces]


def their_texts(deals, search):
    random.seed(1)
    return [search(target, list(cards)) for cards, target in deals]


def lines_in(texts):
    return sum(len(text.splitlines()) for text in texts)


@given("NUMGAME_STREAM_OF_SEARCH")
def stream_of_search(path, count=500):
    sys.path.append(f"{path}/src")
    sys.modules.setdefault("tiktoken", ModuleType("tiktoken"))  # only for its counts of tokens
    from countdown_bfs import bfs
    from countdown_dfs import dfs
    from countdown_utils import metric_fn, mult_heuristic, sum_heuristic

    def depth_first(target, cards):
        return dfs(target, cards, heuristic=sum_heuristic, threshold=target, open_set=[])

    deals = [(puzzle.cards, puzzle.target) for puzzle in numgame.generate(count, RULES, seed=1)]
    # Its two searches, with the settings of its own generator.
    searches = {
        "depth-first": depth_first,
        "beam": partial(bfs, beam_size=5, heuristic=mult_heuristic),
    }
    for text in our_texts(deals, "direct"):
        assert metric_fn(text, "sft")[1] == "Valid path.", text
    for strategy, search in searches.items():
        (ours, written), (theirs, their_own) = in_turns(
            partial(our_texts, deals, strategy), partial(their_texts, deals, search), runs=3
        )
        solved = [text for text in written if text.endswith("Goal Reached")]
        assert all(metric_fn(text, "sft")[1] == "Valid path." for text in solved)
        they_solved = sum("Goal Reached" in text for text in their_own)
        yield Row(
            f"one line of a labelled {strategy} trace, four cards",
            ours / lines_in(written),
            "Stream of Search, with no labels",
            theirs / lines_in(their_own),
            f"we solve {len(solved)} of {count} deals, and its checker accepts them all; "
            f"it solves {they_solved}",
        )


def trace_many(count):
    draw = random.Random(1)
    for seed in range(count):
        cards = draw.choices(range(1, 101), k=3)
        events = numgame.trace(cards, sum(cards), numgame.COUNTDOWN_TASKS, seed=seed)
        assert numgame.format_trace(events).endswith(events[-1].answer)


def trace_memory(count=1_000_000):
    (_, _, few), (seconds, _, many) = (afresh(1, trace_many, n) for n in (count // 100, count))
    note = f"peak {many:.1f} MB, and {few:.1f} MB after {count // 100:,}"
    yield Row(f"{count:,} traces of three cards, as prose", seconds, note=note)


COMPARISONS = (stream_of_search, trace_memory)
