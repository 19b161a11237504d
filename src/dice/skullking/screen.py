"""Skull King dice in lines of text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from dice.skullking.messages import PadRowData, SeatAction, SkullKingEvent, SkullKingView
from dice.skullking.pad import round_score
from dice.skullking.rules import Rules
from dice.support.errors import InputValueError
from dice.support.text import spaced, table_lines
from dice.support.typed_numbers import read_number
from dice.table.screen import Screen


class SkullKingScreen(Screen[Rules, SkullKingView, SeatAction, SkullKingEvent]):
    help = "Bid with a number. Play a die by its name, or by the start of it."
    sentences: ClassVar[Mapping[str, str]] = {
        "round": "Round {round}: {who} leads.",
        "played": "{who} plays a {die} die.",
        "rolled": "{who}: {die} shows {face}.",
    }
    unsaid = ("drew", "bid", "played", "round_scored")

    def sentence(self, event: SkullKingEvent) -> str:
        if event["type"] == "drew":
            return f"{self.names[event['seat']]} draws {spaced(event.get('dice', ['in secret']))}."
        if event["type"] == "bid":
            return f"{self.names[event['seat']]} bids {event.get('tricks', 'in secret')}."
        if event["type"] == "bids":
            return f"Bids. {self.each(event['bids'])}."
        if event["type"] == "trick":
            bonus = f", with a bonus of {event['bonus']}" if event["bonus"] else ""
            return f"{self.names[event['seat']]} takes the trick{bonus}."
        if event["type"] == "round_scored":
            return f"The points of round {event['round']}. {self.each(event['points'])}."
        return super().sentence(event)

    def tell(self, event: SkullKingEvent) -> Iterator[str]:
        yield from super().tell(event)
        if event["type"] == "round_scored":
            yield from self.rows([event], event["round"])
            yield ""

    def rules_lines(self) -> Iterator[str]:
        rules = self.rules
        yield from table_lines([(d.name, d.count, spaced(d.faces)) for d in rules.bag], left=3)
        yield "Follow the led colour, or play a character. The highest wins; of equals, the later."
        yield "King beats Pirate, Pirate beats Mermaid, Mermaid beats King."
        yield (
            f"A right bid scores {rules.trick_points} a trick, and a wrong one loses "
            f"{rules.miss_points} for each trick off. "
            f"Zero wins or loses {rules.zero_bid_points} for each trick of the round."
        )

    def pad(self, view: SkullKingView) -> Iterator[str]:
        return self.rows(view["pad"], 1)

    def rows(self, rows: Sequence[PadRowData], first: int) -> Iterator[str]:
        table: list[Sequence[object]] = [("Taken/bid", *self.names)]
        for number, row in enumerate(rows, first):
            cells = zip(row["tricks"], row["bids"], row["points"], row["totals"], strict=True)
            table.append((f"Round {number}", *("{}/{} {:+} = {}".format(*cell) for cell in cells)))
        return table_lines(table)

    def ask(self, view: SkullKingView, legal: Sequence[SeatAction]) -> Iterator[str]:
        yield f"Your dice: {spaced(view['hand'])}"
        if legal[0]["type"] == "bid":
            leader = self.names[view["leader"] or 0]
            yield f"{leader} leads. How many tricks, 0 to {view['round']}?"
            return
        progress = [f"{won}/{bid}" for won, bid in zip(view["tricks"], view["bids"], strict=True)]
        table = ", ".join(f"{die['die']} {die['face']}" for die in view["trick"]) or "nothing"
        yield f"Taken/bid. {self.each(progress)}. On the table: {table}."
        yield f"Play: {' | '.join(play['die'] for play in legal if play['type'] == 'play')}"

    def read(self, text: str, view: SkullKingView, legal: Sequence[SeatAction]) -> SeatAction:
        word = text.lower().removeprefix(legal[0]["type"]).strip()
        if legal[0]["type"] == "bid":
            return {"type": "bid", "tricks": read_number("a bid", word)}
        dice = sorted({die for die in view["hand"] if die.startswith(word)})
        if len(dice) > 1 and word not in dice:
            raise InputValueError(f"which one: {' or '.join(dice)}?")
        return {"type": "play", "die": dice[0] if dice else word}

    def label(self, action: SeatAction, view: SkullKingView) -> str:
        return f"Bid {action['tricks']}" if action["type"] == "bid" else f"Play {action['die']}"

    def points(self, action: SeatAction, view: SkullKingView) -> int | None:
        """Those of a bid, if it is made."""
        if action["type"] != "bid":
            return None
        return round_score(action["tricks"], action["tricks"], view["round"], 0, self.rules)
