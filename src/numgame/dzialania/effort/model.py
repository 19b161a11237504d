"""The model of effort's numbers. `benchmarks/fit_effort.py` prints them all."""

from numgame.dzialania._core.answers import Effort

FITTED = {
    "step": 1.08,
    "subtraction": 0.21,
    "multiplication": 1.12,
    "division": 0.98,
    "by_one": 0.0,
    "ends_on_division": -0.53,
    "ends_on_multiplication": 0.15,
    "past_the_tables": 1.07,
    "fraction": 1.28,
    "sum_size": 0.46,
    "product_size": 0.25,
    "overshoot": 0.18,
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
EVEN_SCORE = 9.47
SLOPE = 0.65

SMALL_TARGET, LARGE_TARGET = 24, 100
SIZES = (3, 4, 5, 6, 7, 8)
# The scores at which medium and hard begin, for each of SIZES: the thirds of random deals.
THIRDS = {
    ("any cards", "small"): (
        (3.0, 4.4),
        (3.1, 4.3),
        (2.4, 3.1),
        (1.8, 2.2),
        (1.2, 1.4),
        (0.6, 1.0),
    ),
    ("any cards", "large"): (
        (4.0, 5.0),
        (6.0, 7.9),
        (7.5, 9.7),
        (6.9, 9.3),
        (6.0, 7.2),
        (4.8, 5.8),
    ),
    ("all cards", "small"): (
        (4.2, 4.7),
        (5.1, 6.1),
        (4.9, 5.7),
        (4.4, 5.1),
        (4.0, 4.4),
        (5.3, 5.6),
    ),
    ("all cards", "large"): (
        (4.9, 6.5),
        (7.0, 8.9),
        (9.0, 10.9),
        (9.3, 10.8),
        (8.8, 9.8),
        (8.2, 9.4),
    ),
}
