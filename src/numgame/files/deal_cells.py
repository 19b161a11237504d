"""What a cell says as cards, as a number, or as one answer or several."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from dice.support.typed_numbers import read_number
from numgame.dzialania.rules import Rules, faces
from numgame.files.paths import parsed
from numgame.files.typed_cards import read_typed_cards

_TEXT_KEYS = ("content", "text", "completion", "response", "full_model_response", "output")


def read_cards(cards: Any, rules: Rules) -> Any:
    """From text or a list. Anything else is left for the check of arguments to name."""
    if isinstance(cards, list | tuple):
        letters = faces(rules)
        return [
            letters.get(card.strip().upper()) or read_number("a card", card)
            if isinstance(card, str)
            else read_whole("a card", card)
            for card in cards
        ]
    return read_typed_cards(cards, rules) if isinstance(cards, str) else cards


def read_whole(name: str, value: object) -> object:
    if isinstance(value, float | Decimal) and abs(float(value)) < 1e30 and value == int(value):
        return int(value)  # JSON has one kind of number, and databases like decimals
    return read_number(name, value) if isinstance(value, str) else value


def cards_and_target(cell: Any) -> tuple[Any, Any] | None:
    """If the cell is a pair such as [[8, 21, 60], 47], in either order."""
    pair = parsed(cell) if isinstance(cell, str) and cell.count("[") == 2 else cell
    if isinstance(pair, list | tuple) and len(pair) == 2:
        first, second = (each.tolist() if hasattr(each, "tolist") else each for each in pair)
        if isinstance(first, list | tuple) != isinstance(second, list | tuple):
            return (first, second) if isinstance(first, list | tuple) else (second, first)
    return None


def samples_in(cell: Any) -> list[Any]:
    """The completions in a cell. A chat is one, and so are the parts of a message."""
    samples = parsed(cell)
    if not isinstance(samples, list) or not samples:
        return [cell]
    is_one = any(isinstance(each, Mapping) and ({"role", "type"} & set(each)) for each in samples)
    are_texts = all(each is None or isinstance(each, str | list | Mapping) for each in samples)
    return samples if are_texts and not is_one else [cell]


def answer_text(answer: Any) -> Any:
    """A list of steps as lines, and a chat as its last reply."""
    parts = [answer] if isinstance(answer, Mapping) else answer
    if not isinstance(parts, list | tuple):
        return answer
    if all(isinstance(part, str) for part in parts):
        return "\n".join(parts)
    if not all(isinstance(part, Mapping) for part in parts):
        return answer
    if any("role" in part for part in parts):
        replies = [part.get("content") for part in parts if part.get("role") == "assistant"]
    else:
        replies = [next(filter(None, map(part.get, _TEXT_KEYS)), None) for part in parts]
    last = replies[-1] if replies else None
    if isinstance(last, list):
        return "\n".join(str(part.get("text") or "") for part in last if isinstance(part, Mapping))
    return last
