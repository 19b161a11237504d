"""What every game shares: the `Game` protocol, refusals, events and chance."""

from dice.support.lazy import offer

offer(
    __name__,
    {
        "dice.table.chance": "Chance",
        "dice.table.errors": "IllegalMove",
        "dice.table.protocol": "TABLE Action Bot Event Game",
    },
)
