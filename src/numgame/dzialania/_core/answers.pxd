cimport cython
from libc.stdint cimport uint32_t, uint64_t

from numgame.dzialania._core.expression cimport Calculator, Expression, small_step
from numgame.dzialania._core.number cimport Number
from numgame.dzialania._core.operators cimport CARD, OPERATOR_COUNT, OPERATORS, PLUS, TIMES

cdef enum:
    MOST_NODES = 256  # in an answer that is put in order; the tuned kernels make at most 33
    MOST_TERMS = 8  # in a sum or a product that is put in order


cdef struct Shape:
    # A hash of an expression that ignores the order and the grouping of each sum and product.
    int chain  # PLUS, TIMES, or CARD for anything else
    uint64_t kept  # the sum of the hashes of the terms added or the factors multiplied
    uint64_t undone  # and of those subtracted or divided by


cdef struct Node:
    # An expression that needs no Python object: see listing/nodes.pxi.
    int code  # an Operator
    const Node* left
    const Node* right
    Number number
    double value  # near enough to judge effort by
    void* made  # the node as an Expression, if `number` cannot stand for it; or NULL


cdef struct Entry:
    uint64_t key
    uint32_t tag  # the rest of the key
    uint32_t age  # the entry is in use if this is the table's
    void* item


cdef struct Table:
    # A hash table that is emptied at no cost. A zeroed one must be emptied before use.
    Entry* entries
    size_t size, count
    uint32_t age


cdef struct Part:
    # A number, a step that is no sum or product, or a whole sum or product in whatever order.
    int code
    Node* node
    double value
    uint64_t shape
    int count
    Part* terms[MOST_TERMS]  # of a sum or product: the kept ones, largest first; then the others
    unsigned undone  # a bit for each term that is subtracted or divided by


cdef struct Chains:
    Part parts[MOST_NODES]
    int used
    bint is_too_long
    Part* whole
    Part* ones[MOST_NODES]  # factors of 1, taken out of wherever they stood
    int one_count
    uint64_t shape


cdef struct Weights:
    double operators[<int>OPERATOR_COUNT]
    double step, by_one, ends_on_division, ends_on_multiplication, past_the_tables, fraction
    double sum_size, product_size, overshoot, factorial_size, power_size, negative
    double twins, change


@cython.final
cdef class Effort:
    cdef Weights weights


@cython.final
cdef class Orders:
    cdef Calculator calculator
    cdef Weights weights
    cdef double target, max_value
    cdef bint optional, padded
    cdef Table seen
    cdef Chains* chains
    cdef Node* nodes
    cdef int used
    cdef Node* tidied
    cdef list kept
    cdef bint has_kept
    # The last answer that `offer` took, until the next call.
    cdef const Node* easiest
    cdef double cost

    cdef void aim(self, double target, bint optional) noexcept nogil
    cdef int offer(self, const Node* way) except -1 nogil


cdef Expression expression_of(Calculator calculator, const Node* node)
cdef int join_slowly(Calculator calculator, list kept, Node* node) except -1 nogil
cdef int grow(Table* table) except -1 nogil
cdef void empty(Table* table) noexcept nogil


cdef inline Node card_node(uint64_t value) noexcept nogil:
    return Node(CARD, NULL, NULL, Number(value, 1), value, NULL)


cdef inline int join(
    Calculator calculator, list kept, int code, const Node* left, const Node* right, Node* node
) except -1 nogil:
    """Take a step, if it is legal. `kept` keeps large values alive; with None, they fail."""
    node.code, node.left, node.right, node.made = code, left, right, NULL
    if small_step(calculator, code, left.number, (right if right else left).number, &node.number):
        node.value = <double>node.number.top
        if node.number.bottom != 1:
            node.value /= node.number.bottom
        return True
    return kept is not None and join_slowly(calculator, kept, node)


cdef inline uint64_t scramble(uint64_t bits) noexcept nogil:
    bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15ULL + 1
    bits = (bits ^ bits >> 29) * 0x9E3779B97F4A7C15ULL
    return bits ^ bits >> 32


cdef inline uint64_t digest(Shape shape) noexcept nogil:
    return scramble(shape.kept + scramble(shape.undone + shape.chain))


cdef inline Shape shape_after(int code, Shape left, Shape right) noexcept nogil:
    """A step on one operand takes it as both."""
    cdef int chain = OPERATORS[code].chain
    if chain != PLUS and chain != TIMES:
        return Shape(CARD, digest(left) + code, digest(right))
    if left.chain != chain:
        left = Shape(chain, digest(left), 0)
    if right.chain != chain:
        right = Shape(chain, digest(right), 0)
    if code == chain:
        return Shape(chain, left.kept + right.kept, left.undone + right.undone)
    return Shape(chain, left.kept + right.undone, left.undone + right.kept)


cdef inline Entry* entry_for(Table* table, uint64_t key, uint32_t tag) except NULL nogil:
    """Where the key is, or where `fill` can put it."""
    cdef Entry* entry
    if 2 * table.count >= table.size:
        grow(table)
    cdef size_t place = (key + (<uint64_t>tag << 24)) * 0x9E3779B97F4A7C15ULL >> 32
    while True:
        entry = &table.entries[place & (table.size - 1)]
        if entry.age != table.age or (entry.key == key and entry.tag == tag):
            return entry
        place += 1


cdef inline void fill(
    Table* table, Entry* entry, uint64_t key, uint32_t tag, void* item
) noexcept nogil:
    entry[0] = Entry(key, tag, table.age, item)
    table.count += 1
