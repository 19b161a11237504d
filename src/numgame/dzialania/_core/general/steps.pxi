# What each operator makes, and how it is undone. No other file of this search names an operator.
#
# A leading minus is not a step here, since it would double every set. Only two steps gain by it,
# and each has a *negated* twin: -(a - b), and a ^ (-b). Anywhere else a minus can be moved
# outwards, until a sum takes it in or a second minus cancels it.

cdef enum:
    MOST_JOINS = 2 * (NO_OPERATOR + 2)
    LARGEST_FACTORIAL = 100
    # What `undo` returns if the other operand could be almost anything, as for 0 * b = 0.
    ANY = -1

cdef enum Side:  # where the small part of a split stands in the answer
    ON_THE_LEFT
    ON_THE_RIGHT
    EITHER_SIDE


cdef struct Join:  # one way to join a value of a split's small part with one of its large part
    int code  # of its operator
    bint is_negated
    bint small_is_left
    int regroups  # small values whose last step is in this chain can be passed over; or -1


cdef struct Arithmetic:
    bint modular  # residues, or else exact fractions
    bint fractions
    bint negatives
    i64 bound
    Join joins[3][MOST_JOINS]  # by Side
    int join_counts[3]
    int unary[<int>NO_OPERATOR]  # the allowed operators that use no card
    int unary_count
    i64 factorials[2][LARGEST_FACTORIAL + 1]  # n! and n!!, as a value's top
    int factorial_counts[2]


cdef void add_join(Arithmetic* rules, int code, bint is_negated) noexcept nogil:
    # Without a bound, (x + y) + b is x + (y + b), which a split with a smaller part makes.
    cdef Join join = Join(code, is_negated, True, -1)
    cdef int side
    if rules.modular and not is_negated:
        join.regroups = OPERATORS[code].chain
    for side in range(2):
        join.small_is_left = side == ON_THE_LEFT
        rules.joins[side][rules.join_counts[side]] = join
        rules.join_counts[side] += 1
        if join.small_is_left or code not in (PLUS, TIMES):
            rules.joins[<int>EITHER_SIDE][rules.join_counts[<int>EITHER_SIDE]] = join
            rules.join_counts[<int>EITHER_SIDE] += 1


cdef void list_factorials(Arithmetic* rules, int stride, int largest) noexcept nogil:
    cdef i64* table = rules.factorials[stride - 1]
    cdef int n
    for n in range(largest + 1):
        if n <= stride:
            table[n] = residue_of(max(n, 1)) if rules.modular else max(n, 1)
        elif rules.modular:
            table[n] = residue_product(table[n - stride], residue_of(n))
        elif table[n - stride] <= CEILING // n:
            table[n] = table[n - stride] * n
        else:
            return
        rules.factorial_counts[stride - 1] = n + 1


cdef int allow_operators(Arithmetic* arithmetic, rules, bint changes_signs) except -1:
    """Read the table, and for each operator the field of the rules that it names."""
    cdef int code, side, index
    for code in range(<int>NO_OPERATOR):
        if code == UNDER or OPERATORS[code].inverse == code:  # the leading minus
            continue
        rule = OPERATORS[code].rule == NULL or getattr(rules, OPERATORS[code].rule.decode())
        if rule is None or rule is False:
            continue
        if OPERATORS[code].operands == 2:
            add_join(arithmetic, code, False)
            if changes_signs and (code == POWER or (code == MINUS and rules.in_order)):
                add_join(arithmetic, code, True)
        elif OPERATORS[code].operands == 1:
            arithmetic.unary[arithmetic.unary_count] = code
            arithmetic.unary_count += 1
    list_factorials(arithmetic, 1, rules.max_factorial or 0)
    list_factorials(arithmetic, 2, LARGEST_FACTORIAL)
    if not (rules.multiply and rules.divide):  # regrouping a product could need the other
        for side in range(3):
            for index in range(arithmetic.join_counts[side]):
                if arithmetic.joins[side][index].regroups == TIMES:
                    arithmetic.joins[side][index].regroups = -1
    return 0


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
