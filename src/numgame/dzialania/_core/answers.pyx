"""Which answers are the same, what each costs a person, and the draws of deals for puzzles.

Each file uses only those above it.
"""

include "listing/table.pxi"
include "listing/nodes.pxi"
include "listing/effort.pxi"
include "listing/chains.pxi"
include "listing/plan.pxi"
include "listing/orders.pxi"
include "draws.pxi"
