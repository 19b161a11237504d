"""What a client may ask of the server. docs/server.md explains each limit."""

from typing import NamedTuple

# Requests
LARGEST_BODY = 1 << 20
LARGEST_MATCH = 120 << 20  # bytes in its stored steps
LARGEST_RECORD = 128 << 20  # so that it holds any match
LONGEST_HEAD = 1 << 16
HIGHEST_COUNT = 2**53  # of an event's number; JavaScript would round a higher one

# Connections
MOST_CONNECTIONS = 8000
MOST_PIPELINED = 1000  # unanswered requests on one connection
STALL_SECONDS = 10  # to send a request's head, and each further 64 KiB of it or of a reply
IDLE_SECONDS = 60
MOST_STREAMS_FOR_A_TOKEN = 8
MOST_STREAMS_FOR_SPECTATORS = 64  # of one match

# The lobby
TABLE_SECONDS = 86_400  # since a table's last change, unless its match is in play
MOST_WRONG_CODES = 10  # from one address, in a minute
ABSENT_SECONDS = 20  # with no stream and no request, after which the others may go on without one
LONGEST_LINK = 300  # bytes in a QR code
SHORTEST_KEY, LONGEST_KEY = 32, 200

# Work, by its estimate
INSTANT_SECONDS = 0.001  # below this, it is done at once and waits for no worker
QUICK_SECONDS, SLOW_SECONDS = 1, 5  # these part the lanes of quick, middling and slow work
STEPS_IN_A_BUDGET = 15  # so by default a step, such as the one that scores a deal, may take 2 s
ESTIMATE_ERROR = 10  # how many times too high an estimate may be
BUDGET_SECONDS = 30  # the default of --budget
WORKER_MEGABYTES = 512  # the default of --worker-memory
LONG_MATCH_STEPS = 2000  # from here, work on a whole match takes turns with that on other long ones


class LaneSize(NamedTuple):
    running: int
    waiting: int


BOT_MOVES = LaneSize(2, 2000)
QUICK_WORK = LaneSize(2, 200)
MIDDLING_WORK = LaneSize(1, 200)  # such as hints that may have to solve a game first
SLOW_WORK = LaneSize(1, 8)
SLOW_STEPS = LaneSize(3, MOST_CONNECTIONS)
LONG_MATCHES = LaneSize(1, 8)
LARGE_RECORDS = LaneSize(1, 2)

# Matches in memory: 64 MB in all
BYTES_IN_PLAY = 44_000_000
BYTES_FINISHED = 4_000_000  # they are only looked at for a little longer
BYTES_LARGE = 16_000_000
LARGE_MATCH_BYTES = 2_000_000
