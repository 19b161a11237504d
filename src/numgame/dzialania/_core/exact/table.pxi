# The table of operators, as Python sees it.

from numgame.dzialania._core.operators cimport (
    CARD,
    DOUBLE_FACTORIAL,
    FACTORIAL,
    MINUS,
    NEGATION,
    NO_OPERATOR,
    NUMERAL,
    OPERATOR_COUNT,
    OVER,
    PLUS,
    POWER,
    ROOT,
    SQUARE_ROOT,
    TIMES,
    UNDER,
    OperatorRow,
)
from numgame.dzialania._core.operators cimport OPERATORS as TABLE

from sys import intern
from types import SimpleNamespace


cdef object text_or_none(const char* text):
    return intern(text.decode()) if text else None


cdef object row_for_python(const OperatorRow* row):
    return SimpleNamespace(
        sign=text_or_none(row.sign),
        operands=row.operands,
        precedence=row.precedence,
        rule=text_or_none(row.rule),
        inverse=None if row.inverse == NO_OPERATOR else text_or_none(TABLE[row.inverse].sign),
        cost=text_or_none(row.cost),
        text=text_or_none(row.text),
        name=text_or_none(row.name),
    )


cdef list ROWS = [row_for_python(&TABLE[index]) for index in range(<int>OPERATOR_COUNT)]
cdef list RULES = [row.rule for row in ROWS]
cdef dict BY_SIGN = {row.sign: index for index, row in enumerate(ROWS) if row.sign}
OPERATORS = {row.sign: row for row in ROWS if row.sign}
