"""What a user may ask of Działania's solvers. Input past a limit is refused at once."""

LARGEST_CARD = 1_000_000
LARGEST_TARGET = 1_000_000_000
LARGEST_FACTORIAL = 100
LARGEST_WHOLE_VALUE = 10**18  # of a step, under the rules that bound steps

# The cards of one deal.
MOST_CARDS = 6
MOST_PLAIN_CARDS = 8  # under rules with no fractions and no factorial
MOST_CHECKED_CARDS = 64  # checking needs no search

# `reachable` and `reachable_many`.
MOST_TARGETS = 10_000_000
MOST_VERDICTS = 10**10  # hands × targets

# `census` and `rank_decks`.
MOST_HANDS = 1_000_000
MOST_CENSUS_CELLS = 1_000_000_000  # hands × the highest target
MOST_DECKS = 4_000_000
LARGEST_RANKED_TARGET = 100_000
