"""What any game takes at most."""

LONGEST_NAME = 100  # characters of a player's name
MOST_BOT_MOVES = 1_000_000  # in one game between bots
