"""Every batch function reads every kind of batch by its rows."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import numgame
from dice import farkle

ROWS = [[1, 2], [5, 6]]  # square, so reading it by columns would raise no error
COLUMNS = {"a": [1, 5], "b": [2, 6]}
BATCHES = {
    "array": np.array(ROWS),
    "pandas frame": pd.DataFrame(COLUMNS, index=[7, 3]),
    "nullable pandas frame": pd.DataFrame(COLUMNS, dtype="Int64"),
    "polars frame": pl.DataFrame(COLUMNS),
    "Arrow table": pa.table(COLUMNS),
    "pandas lists": pd.Series(ROWS),
    "pandas arrays": pd.Series(list(np.array(ROWS))),
    "polars lists": pl.Series(ROWS),
    "polars arrays": pl.Series(ROWS, dtype=pl.Array(pl.Int32, 2)),
    "Arrow lists": pa.chunked_array([ROWS]),
}


@pytest.mark.parametrize("hands", BATCHES.values(), ids=BATCHES)
@pytest.mark.parametrize("column", [list, pd.Series, pl.Series, pa.array])
def test_a_batch_is_read_by_rows(hands, column):
    targets, rules = column([3, 30]), numgame.COUNTDOWN
    verdicts = numgame.check_many(column(["1+2", "5*6"]), hands, targets, rules)
    assert [verdict.exact for verdict in verdicts] == [True, True]
    assert numgame.solve_many(hands, targets, rules).distances.tolist() == [0, 0]
    assert numgame.reachable_many(hands, targets, rules).tolist() == [[True, False], [False, True]]
    assert farkle.score_many(hands).tolist() == [100, 50]


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_an_empty_cell_is_named(frame):
    hands = frame({"a": [1, 5], "b": [2, None]})
    with pytest.raises(TypeError, match="None"):
        numgame.solve_many(hands, 3)
    with pytest.raises(TypeError, match="None"):
        numgame.check_many(["1+2", "5"], hands, 3)


def test_hands_to_check_may_differ_in_length():
    verdicts = numgame.check_many(["1+2", "3"], pl.Series([[1, 2], [3]]), 3, "countdown-tasks")
    assert [verdict.exact for verdict in verdicts] == [True, True]
