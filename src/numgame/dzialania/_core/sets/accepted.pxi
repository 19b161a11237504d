# The rules that all these kernels accept: + − × ÷ and factorial, on lone cards in any order.

from numgame.dzialania._core.operators cimport (
    ARITHMETIC_OPERATORS, FACTORIAL, NEGATION, OPERATOR_COUNT, OPERATORS
)


cdef tuple refused_rules():
    """Any other operator of the table is refused, so a new one needs no change here."""
    cdef list names = ["join", "decimal_point", "in_order"]
    cdef int code
    for code in range(<int>ARITHMETIC_OPERATORS, <int>OPERATOR_COUNT):
        # Among these operators, a change of sign reaches nothing new.
        if OPERATORS[code].rule and code not in (FACTORIAL, NEGATION):
            names.append(intern(OPERATORS[code].rule.decode()))
    return tuple(names)


cdef tuple REFUSED_RULES = refused_rules()
cdef object last_accepted = None  # rules are frozen, and most programs have just one


cdef bint has_tuned_steps(rules) except -1:
    global last_accepted
    if rules is not last_accepted:
        for name in REFUSED_RULES:
            if getattr(rules, name):
                return False
        last_accepted = rules
    return True
