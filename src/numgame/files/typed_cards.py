"""A hand of cards as people type it."""

import re

from dice.support.typed_numbers import read_numbers
from numgame.dzialania.rules import Rules, faces


def read_typed_cards(text: str, rules: Rules) -> list[int]:
    """Numbers, and A, J, Q and K where the deck has them."""
    if letters := faces(rules):
        text = re.sub(r"\b\w\b", lambda word: str(letters.get(word[0].upper(), word[0])), text)
    return read_numbers("a card", text)
