# What each operator makes, and how it is undone.

cdef inline Value value_of(const Arithmetic* rules, i64 whole) noexcept nogil:
    return Value(residue_of(whole), 0) if rules.modular else Value(whole, 1)


cdef inline i64 whole_in(const Arithmetic* rules, Value value) noexcept nogil:
    """The value as a whole number. A fraction gives one that is far from any target."""
    if rules.modular:
        return whole_of(value.top)
    return value.top if value.bottom == 1 else 2 * CEILING


cdef inline bint are_equal(const Arithmetic* rules, Value a, Value b) noexcept nogil:
    return a.top == b.top and (rules.modular or a.bottom == b.bottom)


cdef inline bint is_legal(const Arithmetic* rules, Value value) noexcept nogil:
    """As the result of a step. A card may be past the bound."""
    return rules.modular or (
        (rules.negatives or value.top >= 0)
        and (rules.fractions or value.bottom == 1)
        and max(llabs(value.top), value.bottom) <= rules.bound
    )


cdef inline bint calculate(
    const Arithmetic* rules, int code, Value a, Value b, Value* out
) noexcept nogil:
    """A step with two operands, whether or not its result is legal."""
    if rules.modular:
        if code == PLUS:
            out.top = wrapped(a.top + b.top - PRIME)
        elif code == MINUS:
            out.top = wrapped(a.top - b.top)
        else:
            out.top = residue_product(a.top, b.top if code == TIMES else b.bottom)
        return code != OVER or b.top != 0
    if code == PLUS or code == MINUS:
        return exact_sum(a, b if code == PLUS else negated(b), out)
    if code == TIMES:
        return exact_product(a, b, out)
    if code == OVER and b.top != 0 and not rules.fractions:
        out[0] = Value(a.top // b.top, 1)
        return out.top * b.top == a.top
    if code == OVER:
        return b.top != 0 and exact_product(a, reciprocal(b), out)
    if code == POWER:
        return exact_power(a, b, out)
    return a.bottom == 1 and a.top > 1 and exact_power(b, reciprocal(a), out)


cdef inline bint apply(
    const Arithmetic* rules, Join join, Value small, Value large, Value* out
) noexcept nogil:
    cdef Value left = small, right = large
    if join.small_is_left == (join.is_negated and join.code == MINUS):
        left, right = large, small
    if join.is_negated and join.code == POWER:
        right = negated(right)
    return calculate(rules, join.code, left, right, out) and is_legal(rules, out[0])


cdef inline int undo(
    const Arithmetic* rules, Join join, Value small, Value goal, Value* partners
) noexcept nogil:
    """Write each value that this join takes to a legal goal. Return how many: up to 2, or ANY."""
    cdef int code = join.code, inverse = OPERATORS[code].inverse
    if code == POWER or code == ROOT:
        return undo_power(rules, join, small, goal, partners)
    if small.top == 0 and OPERATORS[code].chain == TIMES:
        return ANY if goal.top == 0 and (code == TIMES or join.small_is_left) else 0
    if join.small_is_left != join.is_negated and code != OPERATORS[code].chain:
        if not calculate(rules, code, small, goal, partners):  # a - b = t, so b = a - t
            return 0
    elif not calculate(rules, inverse, goal, small, partners):
        return 0
    return rules.modular or rules.negatives or partners.top >= 0


cdef inline bint is_one(Value value) noexcept nogil:
    return value.top == 1 and value.bottom == 1


cdef inline bint is_own_power(Value value) noexcept nogil:
    """0, 1 or -1."""
    return llabs(value.top) <= 1 and value.bottom == 1


cdef int undo_power(
    const Arithmetic* rules, Join join, Value small, Value goal, Value* partners
) noexcept nogil:
    """Guess the other operand's size. Then try it with both signs, which settles all else."""
    cdef Value guess, made, size = Value(llabs(goal.top), goal.bottom)
    cdef int _, count = 0
    if join.small_is_left == (join.code == POWER):  # `small` is the base, or the radicand
        if is_own_power(small) and not join.is_negated:
            if are_equal(rules, goal, small) and (small.top >= 0 or join.code == POWER):
                return ANY
            if is_one(goal) and small.top < 0 and join.code == POWER:
                return ANY
        if is_own_power(small) or is_own_power(goal):
            guess = Value(0, 1)
        elif not logarithm(small, goal, &guess):
            return 0
        elif join.code == ROOT:
            guess = reciprocal(guess)
    elif small.top == 0:
        return ANY if is_one(goal) and join.code == POWER and not join.is_negated else 0
    else:
        guess = reciprocal(small) if join.code == POWER else small
        if not exact_power(size, negated(guess) if join.is_negated else guess, &guess):
            return 0
    for _ in range(1 + (guess.top != 0)):
        if rules.negatives or guess.top >= 0:
            if apply(rules, join, small, guess, &made) and are_equal(rules, made, goal):
                partners[count] = guess
                count += 1
        guess = negated(guess)
    return count


cdef inline bint apply_unary(
    const Arithmetic* rules, int code, Value operand, Value* out
) noexcept nogil:
    cdef i64 n
    cdef int table = code == DOUBLE_FACTORIAL
    if code == SQUARE_ROOT:
        return exact_power(operand, Value(1, 2), out) and is_legal(rules, out[0])
    n = whole_in(rules, operand)
    if not 0 <= n < rules.factorial_counts[table]:
        return False
    out[0] = Value(rules.factorials[table][n], 1)
    return is_legal(rules, out[0])


cdef bint undo_unary(const Arithmetic* rules, int code, Value goal, Value* out) noexcept nogil:
    """The operand that gives the goal and is not the goal. Going on like this never circles."""
    cdef int n, table = code == DOUBLE_FACTORIAL
    if code == SQUARE_ROOT:
        return goal.top > 0 and not is_one(goal) and exact_product(goal, goal, out)
    if rules.modular or goal.bottom == 1:
        for n in range(rules.factorial_counts[table]):
            if rules.factorials[table][n] == goal.top:
                out[0] = value_of(rules, n)
                return not are_equal(rules, out[0], goal)
    return False
