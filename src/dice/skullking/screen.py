"""Skull King dice in lines of text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from dice.skullking.messages import PadRowData, SeatAction, SkullKingEvent, SkullKingView
from dice.support.errors import InputValueError
from dice.support.text import spaced, table_lines
from dice.support.typed_numbers import read_number
from dice.table.screen import Screen


class SkullKingScreen(Screen[SkullKingView, SeatAction, SkullKingEvent]):
    help = "Bid with a number. Play a die by its name, or by the start of it."
    lines: ClassVar[Mapping[str, str]] = {
        "round": "\nRound {round}: {who} leads.",
        "rolled": "  {who}: {die} shows {face}",
    }

    def tell(self, event: SkullKingEvent) -> Iterator[str]:
        yield from super().tell(event)
        if event["type"] == "bids":
            yield f"Bids. {self.each(event['bids'])}"
        elif event["type"] == "trick":
            bonus = f", with a bonus of {event['bonus']}" if event["bonus"] else ""
            yield f"{self.names[event['seat']]} takes the trick{bonus}."
        elif event["type"] == "round_scored":
            yield from self._rows([event], event["round"])

    def pad(self, view: SkullKingView) -> Iterator[str]:
        return self._rows(view["pad"], 1)

    def _rows(self, rows: Sequence[PadRowData], first: int) -> Iterator[str]:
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

    def advise(self, action: SeatAction) -> str:
        return f"bid {action['tricks']}" if action["type"] == "bid" else f"play {action['die']}"
