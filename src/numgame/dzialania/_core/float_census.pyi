from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from numgame.dzialania._core.subhands import Subhands

EXACT_BELOW: int

def is_exact(largest_cards: Sequence[int], high: int) -> bool: ...
def mark_plain(
    subhands: Subhands,
    wanted: NDArray[np.uint64],
    optional: bool,
    table: NDArray[np.uint64],
    stop: bytearray,
) -> None: ...
