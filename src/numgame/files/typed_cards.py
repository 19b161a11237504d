"""A hand of cards as people type it."""

import re

from dice.support.typed_numbers import read_numbers
from numgame.dzialania.rules import Rules, faces


def read_typed_cards(text: str, rules: Rules) -> list[int]:
    """Numbers, and A, J, Q and K where the deck has them.

    Where every card is a digit, a whole hand may be one word, such as the year 2027.
    """
    word = text.strip()
    if len(word) == rules.hand_size and word.isdecimal() and max(rules.deck) <= 9:
        text = " ".join(word)
    if letters := faces(rules):
        text = re.sub(r"\b\w\b", lambda face: str(letters.get(face[0].upper(), face[0])), text)
    return read_numbers("a card", text)
