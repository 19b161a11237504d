# The steps that some rules allow, as read from the table of operators.
#
# A leading minus is not a step here, since it would double every set. Only two steps gain by it,
# and each has a *negated* twin: -(a - b), and a ^ (-b). Anywhere else a minus can be moved
# outwards, until a sum takes it in or a second minus cancels it.

cdef enum:
    MOST_JOINS = 2 * (NO_OPERATOR + 2)
    LARGEST_FACTORIAL = 100
    # What `undo` returns if the other operand could be almost anything, as for 0 * b = 0.
    ANY = -1
    TAKEN_FROM = NO_OPERATOR  # MINUS with its operands swapped, as UNDER is to OVER

cdef enum Side:  # where the small part of a split stands in the answer
    ON_THE_LEFT
    ON_THE_RIGHT
    EITHER_SIDE


cdef struct Join:  # one way to join a value of a split's small part with one of its large part
    int code  # of its operator
    bint is_negated
    bint small_is_left


cdef struct Arithmetic:
    bint modular  # residues, or else exact fractions
    bint fractions
    bint negatives
    i64 bound
    Join joins[3][MOST_JOINS]  # by Side
    int join_counts[3]
    int join_bits[3]  # the same joins, each as its operator's bit in "large op small"
    bint regroups_products
    int unary[<int>NO_OPERATOR]  # the allowed operators that use no card
    int unary_count
    i64 factorials[2][LARGEST_FACTORIAL + 1]  # n! and n!!, as a value's top
    int factorial_counts[2]


cdef void add_join(Arithmetic* rules, int code, bint is_negated) noexcept nogil:
    cdef Join join = Join(code, is_negated, True)
    cdef int side
    for side in range(2):
        join.small_is_left = side == ON_THE_LEFT
        add_join_at(rules, side, join)
        if join.small_is_left or code not in (PLUS, TIMES):
            add_join_at(rules, EITHER_SIDE, join)


cdef void add_join_at(Arithmetic* rules, int side, Join join) noexcept nogil:
    cdef int bit = join.code
    rules.joins[side][rules.join_counts[side]] = join
    rules.join_counts[side] += 1
    if join.code in (MINUS, OVER) and join.small_is_left != join.is_negated:
        bit = UNDER if join.code == OVER else TAKEN_FROM
    rules.join_bits[side] |= 1 << bit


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
    cdef int code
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
    arithmetic.regroups_products = rules.multiply and rules.divide
    return 0
