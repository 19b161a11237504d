/* The one table of operators. It is constant, so that every kernel's compiler can fold it. */
#ifndef NUMGAME_OPERATORS_H
#define NUMGAME_OPERATORS_H
#include <stddef.h>

enum Operator {
    /* The five ways to join two values by arithmetic. They come first to index a search's arrays. */
    OPERATOR_PLUS,
    OPERATOR_MINUS,
    OPERATOR_TIMES,
    OPERATOR_OVER,
    OPERATOR_UNDER, /* OVER with its operands swapped: searches use it, and no answer holds it */
    ARITHMETIC_OPERATORS,
    OPERATOR_POWER = ARITHMETIC_OPERATORS,
    OPERATOR_ROOT, /* its first operand is the index */
    OPERATOR_FACTORIAL,
    OPERATOR_DOUBLE_FACTORIAL,
    OPERATOR_SQUARE_ROOT,
    OPERATOR_NEGATION,
    OPERATOR_CARD,
    OPERATOR_NUMERAL, /* cards side by side, or with a decimal point */
    OPERATOR_COUNT,
    NO_OPERATOR = OPERATOR_COUNT
};

struct OperatorRow {
    int stored;        /* its number in pickles and in hashes, which never changes */
    const char* sign;  /* its name in Python */
    int operands;
    int precedence;    /* the higher binds tighter */
    const char* rule;  /* the field of Rules that allows it, or NULL if it is always allowed */
    int inverse;       /* what undoes it, to work back from a result */
    int chain;         /* PLUS for the steps of a sum, TIMES for those of a product, else itself */
    const char* cost;  /* its weight in the model of effort, on top of what any step costs */
    const char* text;  /* how it is written, with {} for each operand */
    const char* ascii;
    const char* name;  /* what a hint calls it */
};

#define OP(name) OPERATOR_##name
static const struct OperatorRow OPERATOR_TABLE[OPERATOR_COUNT] = {
    [OP(PLUS)] = {1, "+", 2, 1, NULL, OP(MINUS), OP(PLUS),
                  NULL, "{} + {}", "{} + {}", "an addition"},
    [OP(MINUS)] = {2, "-", 2, 1, NULL, OP(PLUS), OP(PLUS),
                   "subtraction", "{} − {}", "{} - {}", "a subtraction"},
    [OP(TIMES)] = {3, "*", 2, 2, "multiply", OP(OVER), OP(TIMES),
                   "multiplication", "{} × {}", "{} * {}", "a multiplication"},
    [OP(OVER)] = {4, "/", 2, 2, "divide", OP(TIMES), OP(TIMES),
                  "division", "{} ÷ {}", "{} / {}", "a division"},
    [OP(UNDER)] = {-1, NULL, 2, 2, "divide", OP(UNDER), OP(TIMES)},
    [OP(POWER)] = {6, "^", 2, 4, "powers", OP(ROOT), OP(POWER),
                   "power", "{} ^ {}", "{} ^ {}", "a power"},
    [OP(ROOT)] = {7, "root", 2, 7, "roots", OP(POWER), OP(ROOT),
                  "root", "root({}, {})", "root({}, {})", "a root"},
    [OP(FACTORIAL)] = {5, "!", 1, 6, "max_factorial", NO_OPERATOR, OP(FACTORIAL),
                       "factorial", "{}!", "{}!", "a factorial"},
    [OP(DOUBLE_FACTORIAL)] = {8, "!!", 1, 6, "double_factorial", NO_OPERATOR, OP(DOUBLE_FACTORIAL),
                              "double_factorial", "{}!!", "{}!!", "a double factorial"},
    [OP(SQUARE_ROOT)] = {9, "sqrt", 1, 5, "square_roots", OP(POWER), OP(SQUARE_ROOT),
                         "square_root", "√{}", "sqrt({})", "a square root"},
    [OP(NEGATION)] = {10, "neg", 1, 3, "leading_minus", OP(NEGATION), OP(NEGATION),
                      "negation", "−{}", "-{}", "a change of sign"},
    [OP(CARD)] = {0, NULL, 0, 7, NULL, NO_OPERATOR, OP(CARD)},
    /* Each part of a numeral has its own rule: `join`, or `decimal_point`. */
    [OP(NUMERAL)] = {11, NULL, 0, 7, NULL, NO_OPERATOR, OP(NUMERAL), "numeral"},
};
#undef OP
#endif
