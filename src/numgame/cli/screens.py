"""Each game at the terminal: its events in words, a seat's question, and what is typed back."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from dice.table import Action
from numgame.cli.farkle import read_dice
from numgame.cli.options import read_number
from numgame.cli.output import harmless, say, say_table, spaced

Data = Mapping[str, Any]


class Screen:
    usual_players = 2
    usual_bot = ""
    help = ""
    lines: Data = {}  # noqa: RUF012 (never changed)
    """For each type of event, a format of its fields, in which `who` is its seat's name."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = [harmless(name) for name in names]

    def tell(self, event: Data) -> None:
        if event["type"] == "game_over":
            winners = [self.names[seat] for seat in event["winners"]]
            say(f"\n{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the win'}.")
            self.totals(event["scores"])
        elif event["type"] == "undo":
            say("The last entry is taken back.")
        elif line := self.lines.get(event["type"]):
            fields = {
                name: spaced(value) if isinstance(value, list) else value
                for name, value in event.items()
            }
            say(line.format(who=self.names[event.get("seat", event.get("leader", 0))], **fields))

    def each(self, values: Sequence[object], seats: Iterable[int] | None = None) -> str:
        pairs = zip(seats or range(len(values)), values, strict=True)
        return ", ".join(f"{self.names[seat]}: {value}" for seat, value in pairs)

    def totals(self, scores: Sequence[int]) -> None:
        say_table(list(zip(self.names, scores, strict=True)))

    def pad(self, view: Data) -> None:
        self.totals(view["scores"])

    def has_secrets(self) -> bool:
        return True

    def ask(self, view: Data, legal: list[Action]) -> None:
        raise NotImplementedError

    def read(self, text: str, view: Data, legal: list[Action]) -> Action:
        raise NotImplementedError

    def advise(self, action: Action) -> str:
        raise NotImplementedError


class DzialaniaScreen(Screen):
    usual_bot = "casual"
    help = "Write your answer, such as 55 x 6 + 15, or pass."
    lines = {  # noqa: RUF012
        "cards": "\nDeal {deal}: make {target} from {cards}",
        "time_up": "Time is up.",
    }

    def tell(self, event: Data) -> None:
        super().tell(event)
        if event["type"] == "deal_scored":
            columns = self.names, event["points"], event["answers"], event["verdicts"]
            for name, points, answer, verdict in zip(*columns, strict=True):
                outcome = f"{harmless(answer)}  [{verdict['message']}]" if answer else "no answer"
                say(f"  +{points} {name}: {outcome}")
            say(f"  Best: {event['best'] or 'there is no legal answer'}")

    def ask(self, view: Data, legal: list[Action]) -> None:
        say(f"Make {view['target']} from {spaced(view['cards'])}. {self.each(view['scores'])}.")

    def read(self, text: str, view: Data, legal: list[Action]) -> Action:
        return legal[0] if text.lower() == "pass" else {**view["send"], "text": text}

    def advise(self, action: Action) -> str:
        return str(action.get("text", "pass"))


class FarkleScreen(Screen):
    usual_bot = "best-points"
    help = "Type dice to keep, then r to roll or b to bank: 115 r. A bare r or b keeps the most."
    lines = {  # noqa: RUF012
        "rolled": "{who} rolls {dice}",
        "kept": "  keeps {dice} for {points}: {turn_points} this turn",
        "banked": "  banks {points}, and has {score}\n",
        "farkle": "  farkle, and {lost} lost\n",
        "penalty": "A third farkle costs {who} {lost}.\n",
        "second_try": "  a miss, with one more try",
        "six_of_a_kind": "  six of a kind!",
        "final_round": "{who} has reached the goal: everyone else has one last turn.\n",
    }

    def tell(self, event: Data) -> None:
        super().tell(event)
        if event["type"] == "order":
            say(f"The roll for order. {self.each(event['dice'], event['seats'])}\n")
        elif event["type"] == "kept" and event["hot_dice"]:
            say(
                f"  hot dice, with a bonus of {event['bonus']}!"
                if event["bonus"]
                else "  hot dice!"
            )

    def has_secrets(self) -> bool:
        return False

    def ask(self, view: Data, legal: list[Action]) -> None:
        keeps = " | ".join(spaced(action["keep"]) for action in legal if action["type"] == "roll")
        say(f"{self.each(view['scores'])}; the goal is {view['goal']}.")
        say(f"You hold {view['turn_points']}, and rolled {spaced(view['roll'])}. Keep: {keeps}")

    def read(self, text: str, view: Data, legal: list[Action]) -> Action:
        words = re.findall(r"[a-z]+", text.lower())
        kinds = [kind for kind in ("roll", "bank") if {kind, kind[0]} & set(words)]
        if len(kinds) != 1 or set(words) - {"roll", "r", "bank", "b", "keep", "and"}:
            raise ValueError(self.help)
        return {
            "type": kinds[0],
            "keep": read_dice(re.sub("[a-zA-Z]", " ", text)) or legal[0]["keep"],
        }

    def advise(self, action: Action) -> str:
        return f"keep {spaced(action['keep'])} and {action['type']}"


class SkullKingScreen(Screen):
    usual_players = 4
    usual_bot = "rule-based"
    help = "Bid with a number. Play a die by its name, or by the start of it."
    lines = {"round": "\nRound {round}: {who} leads.", "rolled": "  {who}: {die} shows {face}"}  # noqa: RUF012

    def tell(self, event: Data) -> None:
        super().tell(event)
        if event["type"] == "bids":
            say(f"Bids. {self.each(event['bids'])}")
        elif event["type"] == "trick":
            bonus = f", with a bonus of {event['bonus']}" if event["bonus"] else ""
            say(f"{self.names[event['seat']]} takes the trick{bonus}.")
        elif event["type"] == "round_scored":
            self._rows([event], event["round"])

    def pad(self, view: Data) -> None:
        self._rows(view["pad"], 1)

    def _rows(self, rows: Sequence[Data], first: int) -> None:
        table: list[Sequence[object]] = [("Taken/bid", *self.names)]
        for number, row in enumerate(rows, first):
            cells = zip(row["tricks"], row["bids"], row["points"], row["totals"], strict=True)
            table.append((f"Round {number}", *("{}/{} {:+} = {}".format(*cell) for cell in cells)))
        say_table(table)

    def ask(self, view: Data, legal: list[Action]) -> None:
        say(f"Your dice: {spaced(view['hand'])}")
        if legal[0]["type"] == "bid":
            say(f"{self.names[view['leader']]} leads. How many tricks, 0 to {view['round']}?")
            return
        progress = [f"{won}/{bid}" for won, bid in zip(view["tricks"], view["bids"], strict=True)]
        table = ", ".join(f"{die['die']} {die['face']}" for die in view["trick"]) or "nothing"
        say(f"Taken/bid. {self.each(progress)}. On the table: {table}.")
        say(f"Play: {' | '.join(action['die'] for action in legal)}")

    def read(self, text: str, view: Data, legal: list[Action]) -> Action:
        word = text.lower().removeprefix(legal[0]["type"]).strip()
        if legal[0]["type"] == "bid":
            return {"type": "bid", "tricks": read_number("a bid", word)}
        dice = sorted({die for die in view["hand"] if die.startswith(word)})
        if len(dice) > 1 and word not in dice:
            raise ValueError(f"which one: {' or '.join(dice)}?")
        return {"type": "play", "die": dice[0] if dice else word}

    def advise(self, action: Action) -> str:
        return f"{action['type']} {action.get('die', action.get('tricks'))}"


SCREENS: Mapping[str, type[Screen]] = {
    "dzialania": DzialaniaScreen,
    "farkle": FarkleScreen,
    "skullking": SkullKingScreen,
}
