"""The model of effort's numbers. `benchmarks/fit_effort.py` prints the fitted ones."""

from math import log

from numgame.dzialania._core.answers import Effort

FITTED = {
    "step": 0.98,
    "subtraction": 0.12,
    "multiplication": 0.86,
    "division": 0.93,
    "by_one": 0.0,
    "ends_on_division": -0.26,
    "ends_on_multiplication": 0.16,
    "past_the_tables": 0.9,
    "fraction": 0.92,
    "sum_size": 0.39,
    "product_size": 0.24,
    "overshoot": 0.17,
    "twins": -0.6,
    "change": 0.47,
}
# The data holds only + − × ÷, so these are our own judgement.
JUDGED = {
    "factorial": 2.0,
    "double_factorial": 3.0,
    "factorial_size": 2.0,
    "power": 1.5,
    "square_root": 1.5,
    "root": 2.5,
    "power_size": 0.5,
    "numeral": 1.0,
    "negation": 0.5,
    "negative": 1.0,
}
EFFORT = Effort(FITTED | JUDGED)

# On television, half of the rounds with this score are solved, and each point more lowers the
# log odds by the slope.
EVEN_SCORE = 9.18
SLOPE = 0.66
NEARLY_ALL_SOLVE = EVEN_SCORE - log(19) / SLOPE  # 19 rounds in 20
