# A guided search that tells what it does. Python gives it the moves and the solver's labels.
#
# It runs in *rounds*. In each, a state gets at most `width` tries, its most promising ones, and a
# state that the round has seen is not tried again. If a round fails and has left something out,
# the next starts from the deal with twice the width. The last event always says how it ended.
#
# For 14 from 2 3 4, depth first: reach (2, 3, 4); try 4 * 3, which gives (2, 12); reach (2, 12);
# try 12 + 2; succeed. Had that try failed, the next event would be: back to (2, 3, 4).

cdef enum:
    FIRST_WIDTH = 2
    EVERY_MOVE = -1


@cython.final
@cython.no_gc  # a state points only to earlier ones
cdef class State:
    cdef tuple values, steps, node, moves
    cdef object solvable
    cdef int tries


@cython.final
cdef class Tracer:
    """For one deal. A method that returns true has ended the search."""

    cdef object moves, label, event, target, rules
    cdef bint unusual, in_order, needs_all, left_some_out
    cdef Py_ssize_t most, width
    cdef State here
    cdef list events, winning_moves
    cdef set seen

    def __cinit__(self, moves, label, event, target, rules, Py_ssize_t most):
        """`label` is `is_solvable`, and `event` is the type of an event, a named tuple."""
        self.moves, self.label, self.event = moves, label, event
        self.target, self.rules, self.most, self.unusual = target, rules, most, moves.unusual
        self.in_order, self.needs_all = rules.in_order, rules.all_cards != "optional"

    def run(self, tuple cards not None, solvable, bint is_beam):
        """The events, and the moves that won or None. A "succeed" event still lacks its answer."""
        cdef State root = State.__new__(State)
        root.values, root.steps, root.node, root.moves, root.solvable = cards, (), (), (), solvable
        self.here, self.events, self.winning_moves = root, [], None
        self.width, self.left_some_out = FIRST_WIDTH, True
        self.note("reach", root)
        while self.left_some_out:
            self.seen, self.left_some_out = set(), False
            if self.beam(root) if is_beam else self.explore(root, EVERY_MOVE, None):
                break
            self.width = min(2 * self.width, self.most)
        if self.winning_moves is None:
            self.note("give_up", self.here)
        return self.events, self.winning_moves

    cdef int beam(self, State root) except -1:
        """It takes one step from each of the best states so far, and keeps the best results."""
        cdef list found, beam = [(0, 0, root)]
        while beam:
            found = []
            for _, _, state in beam:
                if self.explore(state, self.width * (1 + (state is root)), found):
                    return True
            self.left_some_out |= len(found) > 2 * self.width
            found.sort()
            beam = found[:2 * self.width]
        return False

    cdef int explore(self, State state, Py_ssize_t width, list found) except -1:
        """Each new state goes into `found` with its look or, with no list, is explored at once."""
        cdef bint goes_on, sees_the_end = len(state.values) <= 3 and not self.unusual
        cdef tuple move, values
        cdef State child
        if sees_the_end and len(state.values) == 2:
            width = 1  # if the best move does not win, no other does
        for move in <list>self.moves.ranked(state.values, state.moves):
            if width == 0:  # a move that seems one step from the target has a negative look
                self.left_some_out |= not sees_the_end or <double>move[0] < 0
                break
            made = self.moves.made(state.values, move)
            if made is None:
                continue
            values, text = made
            goes_on = len(values) > 1 or self.unusual
            if goes_on and not self.is_new(values):
                continue
            width -= 1
            if state is not self.here and self.go_to(state):
                return True
            child = self.after(state, move, values, text)
            if self.note_if_room("try", child) or self.wins(child):
                return True
            if goes_on and found is not None:
                found.append((move[0], len(found), child))
            elif goes_on and self.explore(child, self.width, None):
                return True
        return False

    cdef State after(self, State state, tuple move, tuple values, text):
        cdef State child = State.__new__(State)
        child.values, child.steps = values, state.steps + (text,)
        child.node, child.moves = state.node + (state.tries,), state.moves + (move,)
        # What follows a lost state is lost too, so most labels need no search.
        child.solvable = state.solvable is not False and self.label(values, self.target, self.rules)
        state.tries += 1
        return child

    cdef int is_new(self, tuple values) except -1:
        cdef Py_ssize_t before = len(self.seen)
        self.seen.add(values if self.in_order else tuple(sorted(values)))
        return len(self.seen) > before

    cdef int wins(self, State state) except -1:
        if (self.needs_all and len(state.values) > 1) or self.target not in state.values:
            return False
        self.winning_moves = list(state.moves)
        self.note("succeed", state)
        return True

    cdef int go_to(self, State state) except -1:
        if self.note_if_room("back" if state.tries else "reach", state):
            return True
        self.here = state
        return False

    cdef int note_if_room(self, str kind, State state) except -1:
        return len(self.events) + 1 >= self.most or self.note(kind, state)

    cdef int note(self, str kind, State state) except -1:
        fields = kind, state.values, state.steps, state.node, self.target, state.solvable, None
        self.events.append(NEW_TUPLE(self.event, fields))  # which skips the type's call in Python
        return False


cdef object NEW_TUPLE = getattr(tuple, "__new__")
