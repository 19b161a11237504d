# All the joins of two residues at once, without the branches of `apply` and `undo`.
#
# Residues have no bound, so (x + y) + b is x + (y + b), which a split with a smaller part makes.
# A small value that came of a sum therefore skips the sums, and one from a product the products.

cdef enum:
    SUMS = 1 << PLUS | 1 << MINUS | 1 << TAKEN_FROM


cdef inline int joins_for(const Arithmetic* rules, int side, int chain) noexcept nogil:
    if chain == TIMES and rules.regroups_products:
        return rules.join_bits[side] & SUMS
    return rules.join_bits[side] & ~SUMS if chain == PLUS else rules.join_bits[side]


cdef inline int join_residues(
    int joins, Value small, Value large, Value* made, uint8_t* chains
) noexcept nogil:
    """Write each result and the chain of its step, and return how many."""
    cdef int sums = 0, count
    if joins & SUMS:
        made[0].top = wrapped(large.top + small.top - PRIME)
        made[1].top = wrapped(large.top - small.top)
        sums = 1 + (joins >> MINUS & 1)
        made[sums].top = wrapped(small.top - large.top)
        sums += joins >> TAKEN_FROM & 1
    count = sums
    if joins >> TIMES & 1:
        made[count].top = residue_product(large.top, small.top)
        count += 1
    if joins >> OVER & 1 and small.top:
        made[count].top = residue_product(large.top, small.bottom)
        count += 1
    if joins >> UNDER & 1 and large.top:
        made[count].top = residue_product(small.top, large.bottom)
        count += 1
    chains[0] = chains[1] = chains[2] = PLUS
    chains[sums] = chains[sums + 1] = chains[sums + 2] = TIMES
    return count


cdef inline int undo_residues(int joins, Value small, Value goal, Value* partners) noexcept nogil:
    """For a small value that is not 0. Write each partner, and return how many."""
    cdef int count = 0
    if joins & SUMS:
        partners[0].top = wrapped(goal.top - small.top)
        partners[1].top = wrapped(goal.top + small.top - PRIME)
        count = 1 + (joins >> MINUS & 1)
        partners[count].top = wrapped(small.top - goal.top)
        count += joins >> TAKEN_FROM & 1
    if joins >> TIMES & 1:
        partners[count].top = residue_product(goal.top, small.bottom)
        count += 1
    if joins >> OVER & 1:
        partners[count].top = residue_product(goal.top, small.top)
        count += 1
    if joins >> UNDER & 1 and goal.top:
        partners[count].top = residue_product(small.top, goal.bottom)
        count += 1
    return count
