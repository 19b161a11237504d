"""The limits of the environments that a user can meet."""

MOST_ENVS = 100_000  # games in one vector environment
