"""The limits of Farkle that a user can meet. `docs/farkle.md` explains them."""

MOST_PLAYERS = 32
MOST_BONUSES = 50  # already won, in a turn that a solver is asked about

# A turn. Points are counted in units, which are 50 points under every preset.
LONGEST_TURN = 1 << 16
LARGEST_TURN_TABLE = 1 << 24  # values
RAREST_BANK = 0.002  # the least share of turns that can bank

# A whole game.
MOST_SOLVED_PLAYERS = 3
MOST_POSITIONS = 16_000_000
MOST_OFFERS = 32_000_000  # turns to take over, with piggyback
MOST_KEEPS_WEIGHED = 2 * 10**13  # which takes about an hour
PENALTIES_BELOW_ZERO = 4  # the usual floor of the scores
ROUGH_PENALTIES_BELOW_ZERO = 2  # the floor of a duel that only serves an estimate

QUICK_SECONDS = 4  # what advice or a bot spends on solving before it estimates instead

MOST_POINTS = 1_000_000  # of a combination, a rule, or a turn that is reported whole

# Choosing a loadout.
MOST_DICE_OWNED = 1000
MOST_KINDS_OWNED = 60
MOST_LOADOUTS_TRIED = 2000  # every choice from 13 different dice is fewer
MOST_LOADOUT_DUELS = 8

# An environment for learning.
ROLLS_SHOWN_PAST_THE_GOAL = 20  # of the best combination; an observation's points stop there
MOST_KEPT_TURN_BYTES = 256_000_000  # of the turns that `best-duel` and the regret have solved
