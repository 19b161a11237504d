"""What a match and the pipe take at most."""

MOST_MATCH_STEPS = 100_000
MOST_UNDOS = 200
LONGEST_MOVE_SECONDS = 86_400
LONGEST_TYPED_MOVE = 10_000  # characters

MOST_MATCHES = 100_000
LONGEST_REQUEST = 16 << 20  # bytes in a line of the pipe
MOST_BATCHED_REQUESTS = 1000
