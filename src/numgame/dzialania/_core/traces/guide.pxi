# How promising a step looks to a person, for traces. It knows nothing of what can be solved.
#
# A step's *look* is how far its result seems to be from an answer, and the lowest is tried first.
# Looks are only a guide, so they are worked out in doubles; Python takes each step exactly.
#
# For 24 from 3 7 8 12, the step 12 - 3 gives 9, which is 15 short. The other values add up to 15,
# so its distance is 0. The step 7 + 3 is 14 short where they add up to 20, so its distance is 6.
# Chance stretches 1 + the distance to up to twice as much, which gives the look.

cdef enum:
    WINS = -2
    ONE_STEP_AWAY = -1
    FACTOR_DISTANCE = 4  # a factor of the target seems to be no farther than this

cdef double LARGEST_GUIDED = 1e15  # doubles hold every whole value up to here
cdef tuple SIGNS = ("+", "-", "*", "/")


cdef inline bint is_near(double a, double b) noexcept nogil:
    return fabs(a - b) < 1e-9


cdef inline bint divides(double part, double whole) noexcept nogil:
    cdef double times = whole / part
    return fabs(times) < CEILING and <i64>times * part == whole


@cython.final
cdef class Guide:
    """For one target. `take_up` gives it a state, and the other methods judge steps from there."""

    cdef double target, total
    cdef double values[MOST_VALUES]
    cdef int size
    cdef bint needs_all, in_order, multiply, divide
    cdef u64 chance

    def __cinit__(self, double target, rules, u64 seed):
        self.target, self.chance = target, seed
        self.needs_all, self.in_order = rules.all_cards != "optional", rules.in_order
        self.multiply, self.divide = rules.multiply, rules.divide

    def take_up(self, tuple values not None):
        cdef int place
        self.size, self.total = min(len(values), MOST_VALUES), 0
        for place in range(self.size):
            self.values[place] = values[place]
            self.total += self.values[place]

    cpdef double look(self, double result, int first, int last) noexcept:
        """Of a step on the values at these places, which are the same if it takes only one."""
        cdef int place, left = self.size - 1 - (first != last)
        cdef double other, rest = self.total, gap = fabs(self.target - result), luck = self.draw()
        if is_near(gap, 0) and not (left and self.needs_all):
            return WINS
        for place in range(self.size):
            other = self.values[place]
            if place == first or place == last:
                rest -= other
            elif (left == 1 or not self.needs_all) and self.finishes(result, other):
                return ONE_STEP_AWAY - luck
        gap = min(gap, fabs(gap - rest))
        if gap > FACTOR_DISTANCE and result > 1 and divides(result, self.target):
            gap = FACTOR_DISTANCE
        return (1 + gap) * (1 + luck)

    def whole_moves(self):
        """(look, sign, places) for each step that stays whole and not negative, the best first."""
        cdef list moves = []
        cdef double[<int>UNDER] results
        cdef int place, other, first, last, code
        cdef double a, b
        for place in range(self.size - 1):
            for other in range(place + 1, place + 2 if self.in_order else self.size):
                first, last = place, other
                if self.values[first] < self.values[last] and not self.in_order:
                    first, last = last, first
                a, b, places = self.values[first], self.values[last], (first, last)
                results[<int>PLUS], results[<int>MINUS] = a + b, a - b
                results[<int>TIMES] = a * b if self.multiply else -1
                results[<int>OVER] = a / b if self.divide and b and divides(b, a) else -1
                for code in range(<int>UNDER):
                    if 0 <= results[code] <= LARGEST_GUIDED:
                        moves.append((self.look(results[code], first, last), SIGNS[code], places))
        moves.sort()
        return moves

    cdef bint finishes(self, double a, double b) noexcept:
        """Whether one step on these two makes the target."""
        cdef double target = self.target
        if is_near(a + b, target) or is_near(fabs(a - b), target):
            return True
        if self.multiply and is_near(a * b, target):
            return True
        return self.divide and a * b != 0 and (is_near(a / b, target) or is_near(b / a, target))

    cdef double draw(self) noexcept:
        """From 0 to 1, by Knuth's linear congruential generator."""
        self.chance = self.chance * 6364136223846793005ULL + 1442695040888963407ULL
        return (self.chance >> 40) / <double>(1 << 24)
