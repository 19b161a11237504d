"""The one conversion of a batch, be it a list, an array, a data frame or a frame's column."""

from typing import Any

from dice.support.checks import items, numpy_types


def by_rows(batch: Any) -> Any:
    """A frame or a column as an array with a row for each of its rows. Anything else is unchanged.

    pandas, polars and Arrow iterate a frame by its columns, but all of them make an array of it by
    its rows. A column of lists becomes a list of lists, since they may differ in length.
    """
    if not hasattr(batch, "__array__") or isinstance(batch, numpy_types("generic")):
        return batch
    import numpy as np  # which a batch of plain lists does not need

    array = np.asanyarray(batch)
    if array.dtype.kind == "f" and array.ndim and not isinstance(batch, np.ndarray):
        # One empty cell makes a frame's whole numbers floats. The gap is the cause to name.
        gaps = np.isnan(array)
        if gaps.any() and (array[~gaps] % 1 == 0).all():
            array = np.where(gaps, 0, array).astype(np.int64).astype(object)
            array[gaps] = None
    if array.dtype == object and array.ndim == 1:
        if hasattr(batch, "isna"):  # pandas has NaN or NA where the others have None
            array = np.where(batch.isna(), np.array(None), array)
        return [row.tolist() if isinstance(row, np.ndarray) else row for row in array]
    return array


def rows_of(name: str, batch: object, fewest: int, most: int) -> list[Any]:
    """The rows of a batch as Python values. Their number is checked."""
    rows = by_rows(batch)
    is_array = isinstance(rows, numpy_types("ndarray"))
    if is_array and rows.ndim:
        rows = rows[: most + 1].tolist()
    return items(name, rows, fewest, most)
