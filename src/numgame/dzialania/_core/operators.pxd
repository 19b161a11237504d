# The table of operators, which operators.h holds and explains.

cdef extern from "numgame/dzialania/_core/operators.h" nogil:
    cdef enum Operator:
        PLUS "OPERATOR_PLUS"
        MINUS "OPERATOR_MINUS"
        TIMES "OPERATOR_TIMES"
        OVER "OPERATOR_OVER"
        UNDER "OPERATOR_UNDER"
        ARITHMETIC_OPERATORS
        POWER "OPERATOR_POWER"
        ROOT "OPERATOR_ROOT"
        FACTORIAL "OPERATOR_FACTORIAL"
        DOUBLE_FACTORIAL "OPERATOR_DOUBLE_FACTORIAL"
        SQUARE_ROOT "OPERATOR_SQUARE_ROOT"
        NEGATION "OPERATOR_NEGATION"
        CARD "OPERATOR_CARD"
        NUMERAL "OPERATOR_NUMERAL"
        OPERATOR_COUNT
        NO_OPERATOR

    cdef struct OperatorRow:
        int stored
        const char* sign
        int operands
        int precedence
        const char* rule
        int inverse
        int chain
        const char* cost
        const char* text
        const char* ascii
        const char* name

    const OperatorRow* OPERATORS "OPERATOR_TABLE"
