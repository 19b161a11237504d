# Puts the steps of each distinct answer in the order that costs a person least.
#
# Each sum and each product is planned by itself, and then every step is redone in exact
# arithmetic. An answer that has no such order is only tidied: the rules fix the order of its
# cards, it has a very long sum or product, or it needs a negative step.

cimport cython


@cython.final
cdef class Orders:
    """For one target at a time. If cards are optional, an answer with an idle step is left out."""

    def __cinit__(self, rules, Effort effort not None, double target=0, bint optional=False):
        self.calculator, self.weights, self.kept = Calculator(rules), effort.weights, []
        self.max_value = self.calculator.max_value or INFINITY
        self.chains = <Chains*>malloc(sizeof(Chains))
        self.nodes = <Node*>malloc(MOST_NODES * sizeof(Node))
        if self.chains == NULL or self.nodes == NULL:
            raise MemoryError
        self.aim(target, optional)

    def __dealloc__(self):
        free(self.chains)
        free(self.nodes)
        free(self.tidied)
        free(self.seen.entries)

    def answer(self, Expression expression not None):
        """(cost, the easiest order); None for an answer that is padded, or was given before."""
        cdef Node* nodes = new_nodes(expression)
        cdef bint is_taken
        try:
            if self.calculator.in_order or count_nodes(expression) > MOST_NODES // 2:
                is_taken = offer_as_it_is(self, nodes)
            else:
                is_taken = self.offer(nodes)
            return (self.cost, expression_of(self.calculator, self.easiest)) if is_taken else None
        finally:
            free(nodes)

    cdef void aim(self, double target, bint optional) noexcept nogil:
        self.target, self.optional = target, optional
        empty(&self.seen)

    cdef int offer(self, const Node* way) except -1 nogil:
        """Whether it is a new answer. If so, `easiest` and `cost` are set."""
        cdef int index, by_one = TIMES if self.calculator.multiply else OVER
        if not flatten(self.chains, way, not self.optional):
            return offer_as_it_is(self, way)
        if not is_new(self, self.chains.shape):
            return False
        self.used, self.padded = 0, False
        written(self, self.chains.whole, True, &self.easiest)
        cdef const Node* one
        for index in range(self.chains.one_count):
            if self.easiest:
                written(self, self.chains.ones[index], False, &one)
                add_step(self, by_one, self.easiest, one, &self.easiest)
        if self.padded and self.optional:
            return False
        # Doubles may have been too coarse, or the rules allow no such order.
        if self.easiest == NULL or not is_equal(self.easiest.number, way.number):
            return take_tidied(self, way)
        if self.chains.one_count and is_known_with_other_ones(self):
            return False
        self.cost = total_cost(&self.weights, self.easiest, self.target, True)
        return True


cdef inline bint is_equal(Number a, Number b) noexcept nogil:
    return a.top == b.top and a.bottom == b.bottom


cdef int note(Table* seen, uint64_t shape) except -1 nogil:
    """False if it was there already."""
    cdef Entry* entry = entry_for(seen, shape, 0)
    if entry.age == seen.age:
        return False
    fill(seen, entry, shape, 0, NULL)
    return True


cdef int is_known_with_other_ones(Orders orders) except -1 nogil:
    """In (1 + 3) × 4 ÷ 4, either 4 ÷ 4 or (1 + 3) ÷ 4 is the one, and the answer is the same."""
    cdef uint64_t shape = orders.chains.shape
    if not flatten(orders.chains, orders.easiest, True) or orders.chains.shape == shape:
        return False
    return not note(&orders.seen, orders.chains.shape)


cdef int is_new(Orders orders, uint64_t shape) except -1 nogil:
    if not note(&orders.seen, shape):
        return False
    if orders.has_kept:  # what the last answer needed
        with gil:
            orders.kept.clear()
        orders.has_kept = False
    return True


cdef int offer_as_it_is(Orders orders, const Node* way) except -1 nogil:
    cdef Shape shape
    find_shape(way, &shape)
    if (orders.optional and is_padded(way)) or not is_new(orders, digest(shape)):
        return False
    return take_tidied(orders, way)


cdef bint is_padded(const Node* node) noexcept nogil:
    if node.right == NULL:
        return node.left != NULL and is_padded(node.left)
    if node.number.bottom and (
        is_equal(node.number, node.left.number) or is_equal(node.number, node.right.number)
    ):
        return True
    return is_padded(node.left) or is_padded(node.right)


cdef int take_tidied(Orders orders, const Node* way) except -1 with gil:
    cdef Expression tidied = tidy(orders.calculator, expression_of(orders.calculator, way))
    cdef Node* nodes = new_nodes(tidied)
    free(orders.tidied)
    orders.kept.append(tidied)
    orders.easiest = orders.tidied = nodes
    orders.cost, orders.has_kept = total_cost(&orders.weights, nodes, orders.target, True), True
    return True


# Each of these writes NULL to `made` if a step is not legal.

cdef int written(Orders orders, const Part* part, bint is_last, const Node** made) except -1 nogil:
    cdef Group groups[1 << MOST_TERMS]
    cdef const Node* terms[MOST_TERMS]
    cdef unsigned everything = (1u << part.count) - 1
    cdef int index
    made[0] = NULL if part.count else part.node
    for index in range(part.count):
        terms[index] = part.terms[index].node
        if part.terms[index].count:
            written(orders, part.terms[index], False, &terms[index])
            if terms[index] == NULL:
                return 0
    if not is_chain(part.code):
        if part.count:
            add_step(orders, part.code, terms[0], terms[part.count - 1], made)
        return 0
    plan(orders, part, is_last, groups)
    if groups[everything].cost == INFINITY:
        return 0
    orders.padded |= groups[everything].padded
    return joined(orders, terms, groups, everything, made)


cdef int joined(
    Orders orders, const Node** terms, const Group* groups, unsigned some, const Node** made
) except -1 nogil:
    cdef const Node* first
    cdef const Node* second
    if not some & (some - 1):
        made[0] = terms[lowest_bit(some)]
        return 0
    joined(orders, terms, groups, groups[some].first, &first)
    joined(orders, terms, groups, some ^ groups[some].first, &second)
    add_step(orders, groups[some].code, first, second, made)
    if made[0] and groups[some].code == MINUS and made[0].value < 0:
        made[0] = NULL
    return 0


cdef inline int add_step(
    Orders orders, int code, const Node* left, const Node* right, const Node** made
) except -1 nogil:
    cdef Node* node = &orders.nodes[orders.used]
    made[0] = NULL
    if left == NULL or right == NULL:
        return 0
    if OPERATORS[code].operands == 1:
        right = NULL
    if join(orders.calculator, orders.kept, code, left, right, node):
        orders.used += 1
        orders.has_kept |= node.made != NULL
        made[0] = node
    return 0
