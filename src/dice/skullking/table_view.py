"""A seat's view, made from what its player knows at a real table."""

from collections.abc import Sequence
from typing import Any

from dice.skullking._bag import bag_of
from dice.skullking.limits import FEWEST_PLAYERS, MOST_PLAYERS, MOST_TRICKS
from dice.skullking.rules import Rules
from dice.support.checks import items, whole


def view_at_table(
    hand: list[str],
    bids: Sequence[int | None],
    played: Sequence[tuple[str, ...]],
    scores: list[int] | None,
    rules: Rules,
) -> dict[str, Any]:
    """Seat 0 led the round's first trick. The hand is that of whoever plays next."""
    bag, players = bag_of(rules), len(items("bids", bids, FEWEST_PLAYERS, MOST_PLAYERS))
    leader, faces, dice = 0, [], []
    for die, face in items("played", played, 0, players * MOST_TRICKS - 1):
        faces.append(bag.face_on(bag.kind(die), face))
        dice.append({"seat": (leader + len(faces) - 1) % players, "die": die, "face": face})
        if len(faces) == players:
            leader, faces = (leader + bag.judge(faces)[0]) % players, []
    size = len(hand) + len(dice) // players
    return {
        "seat": (leader + len(faces)) % players,
        "players": players,
        "hand": hand,
        "round": size,
        "rounds": max(size, rules.rounds_for(players)),
        "leader": leader,
        "bids": bids,
        "played": dice,
        "scores": [0] * players if scores is None else scores,
    }


def view_before_bids(hand: list[str], players: int, seat: int, rules: Rules) -> dict[str, Any]:
    """Seat 0 will lead the first trick."""
    players = whole("the number of players", players, FEWEST_PLAYERS, MOST_PLAYERS)
    view = view_at_table(hand, [None] * players, [], None, rules)
    return view | {"seat": whole("seat", seat, 0, players - 1)}
