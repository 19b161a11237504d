"""Prints the side-by-side table: `python benchmarks/table.py [comparison ...]`.

A comparison stops the run if the answers of its two sides differ.
"""

import sys
from importlib import import_module
from pathlib import Path

from measure import duration

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "tests"))  # the plain references


def main(names):
    comparisons = {
        comparison.__name__: comparison
        for path in sorted(HERE.glob("compare_*.py"))
        for comparison in import_module(path.stem).COMPARISONS
    }
    if unknown := set(names) - set(comparisons):
        sys.exit(f"no comparison {min(unknown)!r}; there are {', '.join(comparisons)}")
    print("| Work | numgame | Beside | Its time | Ratio | Notes |\n" + "|---" * 6 + "|")
    for name in names or comparisons:
        for row in comparisons[name]():
            ours, theirs, ratio = duration(row.ours) if row.ours else "", "", ""
            if row.theirs is not None:
                theirs, ratio = duration(row.theirs), f"{float(f'{row.theirs / row.ours:.3g}'):g}×"
            cells = [row.work, ours, row.beside, theirs, ratio, row.note]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
