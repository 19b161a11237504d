"""Which answers are the same, and what each costs a person. Each file uses only those above it."""

include "listing/table.pxi"
include "listing/nodes.pxi"
include "listing/effort.pxi"
include "listing/chains.pxi"
include "listing/plan.pxi"
include "listing/orders.pxi"
