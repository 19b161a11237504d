# From a match in the search to one exact expression.
#
# The search is asked again for the last step of each side, and each step is redone in exact
# arithmetic. If that shows a modular match to be false, every other way is tried.

from numgame.dzialania._core.answers cimport expression_of

cdef enum:
    MOST_TRACED = 40  # six cards, their steps, and two factorials on each


cdef int confirm(Hand hand, Calculator calculator, int mask, u64 value) except -1 nogil:
    """Whether a modular match is a true one. Nearly always, that needs no Python object."""
    cdef Node nodes[MOST_TRACED]
    if trace(hand, calculator, None, mask, value, nodes) and is_exactly(nodes, value):
        return True
    with gil:
        return one_way(hand, calculator, mask, value) is not None


cdef Expression one_way(Hand hand, Calculator calculator, int mask, u64 value):
    """An exact expression for a value that the hand `makes`; None if every match is false."""
    cdef Node nodes[MOST_TRACED]
    cdef list kept = []
    if trace(hand, calculator, kept, mask, value, nodes) and is_exactly(nodes, value):
        return expression_of(calculator, nodes)
    cdef Ways ways = Ways(calculator)
    cdef const Way* way
    cdef Side side
    ways.start(hand, False)
    side = Side(NULL, ways.open(mask, value))
    while ways.next_of(&side, &way):
        if is_exactly(&way.node, value):
            return expression_of(calculator, &way.node)
    return None


cdef int trace(
    Hand hand, Calculator calculator, list kept, int mask, u64 value, Node* nodes
) except -1 nogil:
    """Write one way, its last step first, and give its number of nodes; or 0 if a step fails."""
    cdef LastStep last
    if not hand.last_step(mask, value, &last):
        return 0  # a residue had two meanings
    cdef int count, more, code = last.meeting.join
    cdef const Node* a = nodes + 1
    if code == CARD:
        nodes[0] = card_node(value)
        return 1
    if code == FACTORIAL:
        count = trace(hand, calculator, kept, mask, last.meeting.a, nodes + 1)
        return 1 + count if count and join(calculator, kept, FACTORIAL, a, NULL, nodes) else 0
    count = trace(hand, calculator, kept, last.split.small, last.meeting.a, nodes + 1)
    if not count:
        return 0
    cdef const Node* b = a + count
    more = trace(hand, calculator, kept, last.split.large, last.meeting.b, nodes + 1 + count)
    cdef int steps = steps_for(hand, code, a, b, value) if more else 0
    if not steps:
        return 0
    code = lowest_bit(steps)
    if 1 << code & (A_MINUS_B | A_OVER_B):
        code, a, b = OVER if code == UNDER else MINUS, b, a
    return 1 + count + more if join(calculator, kept, code, b, a, nodes) else 0
