"""What a user may ask of Działania's solvers. Input past a limit is refused at once."""

LARGEST_CARD = 1_000_000
LARGEST_TARGET = 1_000_000_000
LARGEST_FACTORIAL = 100
LARGEST_WHOLE_VALUE = 10**18  # of a step, under the rules that bound steps

# The cards of one deal.
MOST_CARDS = 64
MOST_GRADED_CARDS = 20  # also in a deal of a match or of `generate`, since those are graded

# `Rules`, and a match.
MOST_DECK_CARDS = 1_000
MOST_RULE_TARGETS = 100_000
MOST_DEALS = 1_000
LONGEST_TIME_LIMIT = 86_400  # seconds
MOST_PLAYERS = 40
MOST_ANSWERS_IN_A_DEAL = 50  # of one seat, so that a record cannot grow without end

# The work on one deal of more cards than `rules.exhaustive_size` allows.
MOST_SEARCH_STEPS = 10**8  # for each stage of the search
MOST_TRIES = 5_000  # random ones

# `reachable` and `reachable_many`.
MOST_TARGETS = 10_000_000
MOST_VERDICTS = 10**10  # hands × targets
MOST_ESTIMATED_STEPS = 10**11  # for one hand of more cards than `rules.exhaustive_size` allows

MOST_STATES = 10_000_000  # for `can_reach_many`

# `generate`.
MOST_PUZZLES = 10_000_000
MOST_COUNTED_ANSWERS = 5_000
MOST_WANTED_STEPS = 100

# The events of one `trace`.
USUAL_EVENTS = 1_000
MOST_EVENTS = 1_000_000

# `census` and `rank_decks`.
MOST_HANDS = 1_000_000
MOST_CENSUS_CELLS = 1_000_000_000  # hands × the highest target
MOST_DECKS = 4_000_000
LARGEST_RANKED_TARGET = 100_000

# `check --file` searches each deal for its best answer, up to so many cards.
MOST_MARKED_CARDS = 6
