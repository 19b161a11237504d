# Answers as native values.
#
# A Node is one exact step, with pointers to its operands. Whoever makes one gives it its place, so
# listing answers allocates no Python object and needs no GIL. Only an answer that is returned
# becomes an Expression.
#
# A value past 64 bits, a wider operator and a numeral are left to Expression: such a node points
# to one, which a list keeps alive. In 25! ÷ 24! the two factorials are such nodes, and the cards
# and the result, 25, are not.

from cpython.object cimport PyObject_GenericSetAttr
from libc.math cimport INFINITY

from numgame.dzialania._core.expression cimport card, step, tidy
from numgame.dzialania._core.operators cimport (
    DOUBLE_FACTORIAL,
    FACTORIAL,
    MINUS,
    NEGATION,
    NUMERAL,
    OVER,
    POWER,
    ROOT,
    SQUARE_ROOT,
)

from numgame.dzialania._core.expression import ForbiddenStep


cdef Expression expression_of(Calculator calculator, const Node* node):
    if node == NULL:
        return None
    if node.made:
        return <Expression>node.made
    if node.code == CARD:
        return card(node.number.top)
    cdef Expression left = expression_of(calculator, node.left)
    return step(calculator, node.code, left, expression_of(calculator, node.right))


cdef object new_object = object.__new__


def as_solution(kind, target, tuple answer):
    """`kind(answer[1], target)` for a Solution, without the cost of its frozen `__init__`."""
    solution = new_object(kind)
    PyObject_GenericSetAttr(solution, "expression", answer[1])
    PyObject_GenericSetAttr(solution, "target", target)
    return solution


cdef int join_slowly(Calculator calculator, list kept, Node* node) except -1 nogil:
    with gil:
        return join_as_expressions(calculator, kept, node)


cdef int join_as_expressions(Calculator calculator, list kept, Node* node) except -1:
    cdef Expression made
    try:
        made = expression_of(calculator, node)
    except ForbiddenStep:
        return False
    kept.append(made)
    node.number, node.value, node.made = made.number, real(made), <void*>made
    return True


cdef double real(Expression expression) except? -1:
    if expression.number.bottom:
        return <double>expression.number.top / expression.number.bottom
    try:
        return expression.known
    except OverflowError:
        return INFINITY


cdef int count_nodes(Expression expression) noexcept:
    if expression is None:
        return 0
    return 1 + count_nodes(expression.left) + count_nodes(expression.right)


cdef Node* new_nodes(Expression expression) except NULL:
    """Its nodes in one block, the last step first. They last while the expression does."""
    cdef Node* nodes = <Node*>malloc(count_nodes(expression) * sizeof(Node))
    if nodes == NULL:
        raise MemoryError
    lay_out(expression, nodes)
    return nodes


cdef Node* lay_out(Expression expression, Node* node) except NULL:
    """Gives the end of its nodes."""
    cdef Node* end = node + 1
    node[0] = Node(
        expression.code, NULL, NULL, expression.number, real(expression), <void*>expression
    )
    if expression.left is not None:
        node.left = end
        end = lay_out(expression.left, end)
    if expression.right is not None:
        node.right = end
        end = lay_out(expression.right, end)
    return end


cdef uint64_t number_hash(const Node* node) except? 0 nogil:
    """Of a card or a numeral. 2.5 is not .25 × 10, and 1 25 is not 12 5."""
    if node.code == CARD:
        return node.number.top
    with gil:
        return hash((<Expression>node.made).spelling)


cdef int find_shape(const Node* node, Shape* shape) except -1 nogil:
    cdef Shape left, right
    if node.left == NULL:
        shape[0] = Shape(CARD, number_hash(node), 0)
        return 0
    find_shape(node.left, &left)
    right = left
    if node.right:
        find_shape(node.right, &right)
    shape[0] = shape_after(node.code, left, right)
    return 0
