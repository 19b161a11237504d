# What one step of arithmetic costs a person: a weighted sum of its features (see docs/effort.md).
#
# On the way to 300, the step 25 × 14 = 350 costs `step` + `multiplication` + `past_the_tables` +
# `product_size` × log 4 × log 14 + `overshoot` × log(350 ÷ 300), since 25 has the size 4.

cimport cython
from libc.math cimport fabs, log

cdef enum:
    TABLES = 12
    LOGS_KEPT = 1024

cdef double HUGE = 1e15  # no value counts as larger
cdef double ALL_WHOLE = 2.0 ** 52  # from here on, doubles have no decimals
cdef double LOGS[LOGS_KEPT]  # of whole numbers; 0 counts as 1
cdef double SIZES[LOGS_KEPT]


cdef struct Work:
    # One step as a person sees it: `a` is the first operand, and `b` is 0 if there is no second.
    int code
    double a, b, result
    bint is_last


cdef tuple feature_names():
    cdef Weights weights
    memset(&weights, 0, sizeof(Weights))
    cdef list names = [name for name in <dict>weights if name != "operators"]
    cdef int code
    for code in range(<int>OPERATOR_COUNT):
        if OPERATORS[code].cost:
            names.append(OPERATORS[code].cost.decode())
    return tuple(names)


NAMES = feature_names()


cdef void tabulate_logs() noexcept:
    cdef int whole
    for whole in range(1, LOGS_KEPT):
        LOGS[whole], SIZES[whole] = log(whole), find_size(whole)


tabulate_logs()


@cython.final
cdef class Effort:
    """`weights` has one for each of NAMES. Only a last step may cost less than nothing."""

    def __cinit__(self, weights):
        cdef int code
        cdef list operators = []
        for code in range(<int>OPERATOR_COUNT):
            operators.append(weights[OPERATORS[code].cost.decode()] if OPERATORS[code].cost else 0)
        self.weights = dict(weights, operators=operators)

    def cost(self, Expression expression not None, double target):
        """Of all its steps, in the order written."""
        cdef Node* nodes = new_nodes(expression)
        cdef double cost = total_cost(&self.weights, nodes, target, True)
        free(nodes)
        return cost


cdef inline double nearest_whole(double value) noexcept nogil:
    """Of a value that is not negative. The sum has no room for decimals, so it rounds."""
    return value + ALL_WHOLE - ALL_WHOLE if value < ALL_WHOLE else value


cdef inline bint is_whole(double value) noexcept nogil:
    value = fabs(value)
    cdef double off = fabs(value - nearest_whole(value))
    return off == 0 or off <= 1e-12 * max(1.0, value)


cdef inline double size_of(double value) noexcept nogil:
    if 0 <= value < LOGS_KEPT and value == <int>value:
        return SIZES[<int>value]
    return find_size(value)


cdef double find_size(double value) noexcept nogil:
    """Trailing zeros are no trouble, and 25 and 75 are as easy as 4 and 3."""
    value = min(fabs(value), HUGE)
    if not is_whole(value):
        return min(max(value, 1 / value), HUGE) + 1
    cdef uint64_t whole = <long long>nearest_whole(value)
    while whole and whole % 10 == 0:
        whole //= 10
    return 4 if whole == 25 or whole == 75 else <long long>whole


cdef inline double log_of(double size) noexcept nogil:
    return LOGS[<int>size] if size < LOGS_KEPT and size == <int>size else log(max(1.0, size))


cdef inline bint is_by_one(Work work) noexcept nogil:
    if work.code == TIMES:
        return work.a == 1 or work.b == 1
    return work.code == OVER and work.b == 1


cdef inline bint is_chain(int code) noexcept nogil:
    return code == PLUS or code == TIMES


cdef inline bint changes_kind(const Node* step, const Node* operand) noexcept nogil:
    """Whether a sum holds a product, or a product a sum. No order of the steps alters that."""
    cdef int inner = OPERATORS[operand.code].chain
    return is_chain(inner) and inner != OPERATORS[step.code].chain


cdef double step_cost(const Weights* weights, Work work, double target) noexcept nogil:
    cdef double a, b, sizes, cost = weights.step + weights.operators[work.code]
    if is_by_one(work):
        return weights.by_one  # and nothing else, wherever it stands
    if OPERATORS[work.code].chain == PLUS:
        sizes = weights.sum_size * log_of(1 + min(size_of(work.a), size_of(work.b)))
    elif OPERATORS[work.code].chain == TIMES:
        # A division is its multiplication backwards.
        a, b = size_of(work.a if work.code == TIMES else work.result), size_of(work.b)
        if work.is_last and work.code == TIMES:
            cost += weights.ends_on_multiplication
        elif work.is_last:
            cost += weights.ends_on_division
        if max(a, b) > TABLES and min(a, b) > 1:
            cost += weights.past_the_tables
        sizes = weights.product_size * (log_of(a) * log_of(b))
    elif work.code == FACTORIAL or work.code == DOUBLE_FACTORIAL:
        sizes = weights.factorial_size * log(max(1.0, work.a / 3))
    elif work.code == NEGATION:
        sizes = 0
    else:  # a root is its power backwards
        a = work.result if work.code == POWER else work.b if work.code == ROOT else work.a
        sizes = weights.power_size * log_of(size_of(a))
    if work.a == work.b and is_chain(OPERATORS[work.code].chain):
        cost += weights.twins
    if not is_whole(work.result):
        cost += weights.fraction
    cost += sizes
    if fabs(work.result) > max(1.0, target):
        cost += weights.overshoot * log(min(fabs(work.result), HUGE) / max(1.0, target))
    return cost + weights.negative if work.result < 0 else cost


cdef double total_cost(
    const Weights* weights, const Node* node, double target, bint is_last
) noexcept nogil:
    if node.left == NULL:
        return weights.operators[node.code]
    cdef double b = node.right.value if node.right else 0
    cdef Work work = Work(node.code, node.left.value, b, node.value, is_last)
    cdef double cost = step_cost(weights, work, target)
    if is_chain(OPERATORS[node.code].chain) and not is_by_one(work):
        cost += weights.change * (changes_kind(node, node.left) + changes_kind(node, node.right))
    cost += total_cost(weights, node.left, target, is_last and is_by_one(work))
    return cost + total_cost(weights, node.right, target, False) if node.right else cost
