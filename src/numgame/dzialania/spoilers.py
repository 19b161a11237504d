"""Which questions to a helper would give away the answer to a deal in play."""

from collections.abc import Mapping
from typing import Any

from numgame.dzialania.helpers import HELPERS


def _names_its_cards(arguments: Mapping[str, Any], view: Mapping[str, Any]) -> bool:
    """With any target, since the answer to a target nearby is often as good."""
    cards, dealt = arguments.get("cards"), view["cards"]
    if not isinstance(cards, list) or not dealt or len(cards) != len(dealt):
        return False
    return sorted(map(str, cards)) == sorted(map(str, dealt))


SPOILERS = {name: _names_its_cards for name in HELPERS if name != "check"}
