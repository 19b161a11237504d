# One sweep over all positions of a game of two or three, backwards by the sum of the scores.
#
# A bank only raises the sum, so a group of scores depends on higher sums and on itself. Groups with
# the same sum are independent: they fill the lanes of a `Batch`, and the threads. Invariant: a task
# starts only when every task with a higher sum has finished. For example, in a duel to 4 units the
# order is (3, 3); then (2, 3); then (1, 3) and (2, 2) together; and so on down to (0, 0).
#
# A penalty leads to a lower sum, which still holds the last sweep's value. So with a penalty the
# caller repeats the sweep until nothing moves.

cdef extern from "<sched.h>" nogil:
    int sched_yield()
    const int ORDERED "__ATOMIC_SEQ_CST"
    int64_t atomic_add "__atomic_fetch_add"(int64_t* number, int64_t amount, int order)
    void atomic_store "__atomic_store_n"(int64_t* number, int64_t value, int order)
    int64_t atomic_load "__atomic_load_n"(int64_t* number, int order)

GROUP = LANES


@cython.final
cdef class Sweep:
    """`tasks` holds (first group, groups, tasks that must be done before) for each batch of groups.

    `sides` holds the arguments of a `Mover`: once if all roll the same dice, else for each seat. A
    turn is solved again, up to `passes` times, until its bust moves by `tolerance` at most. The
    `first` sweep guesses each chance from its neighbours.
    """

    cdef tuple settings
    cdef const int32_t[:, ::1] groups
    cdef const int64_t[:, ::1] tasks
    cdef const uint8_t[::1] stop
    cdef bint first
    cdef int64_t taken, finished
    cdef readonly list unsettled  # (side, me, them, by how much)

    def __cinit__(self, sides, groups, tasks, first, passes, tolerance, stop):
        self.groups, self.tasks, self.stop = groups, tasks, stop
        self.settings = sides, groups.shape[1], passes, tolerance
        self.first, self.unsettled = first, []

    @property
    def done(self):
        return atomic_load(&self.finished, ORDERED)

    def work(self):
        """Any number of threads may call this. Each takes the next task, and waits its turn."""
        cdef Batch batch = Batch(*self.settings)
        cdef int64_t task, before
        with nogil:
            while not self.stop[0]:
                task = atomic_add(&self.taken, 1, ORDERED)
                if task >= self.tasks.shape[0]:
                    break
                before = self.tasks[task, 2]
                while atomic_load(&self.finished, ORDERED) < before and not self.stop[0]:
                    sched_yield()
                batch.list_cases(
                    &self.groups[self.tasks[task, 0], 0], self.tasks[task, 1], self.first
                )
                batch.settle(&self.stop[0])
                if batch.players == 3:
                    batch.report(<PyObject*>self.unsettled)
                atomic_add(&self.finished, 1, ORDERED)
