"""Who may play what, and who takes a trick. None of it needs a match."""

from collections.abc import Iterable

from dice.skullking._bag import bag_of
from dice.skullking.limits import MOST_PLAYERS, MOST_TRICKS
from dice.skullking.rules import STANDARD, Face, Rules, checked_face
from dice.support.checks import items


def trick_winner(
    faces: Iterable[Face],
    rules: Rules | str = STANDARD,
    *,
    dice: Iterable[str | None] | None = None,
) -> int:
    """The winner's index in playing order. With `dice`, each face is checked against its die.

    >>> trick_winner(["pirate", "mermaid", "king", 7])
    1
    """
    return judge(faces, dice, rules)[0]


def trick_bonus(
    faces: Iterable[Face],
    rules: Rules | str = STANDARD,
    *,
    dice: Iterable[str | None] | None = None,
) -> int:
    """What the trick brings its winner on top.

    >>> trick_bonus(["pirate", "king", "pirate"])
    60
    """
    return judge(faces, dice, rules)[1]


def judge(faces: object, dice: object, rules: Rules | str) -> tuple[int, int]:
    """The winner and the bonus of a trick, once it is known to be possible."""
    bag = bag_of(rules)
    shown = [checked_face(face) for face in items("a trick", faces, 1, MOST_PLAYERS)]
    named = [None] * len(shown) if dice is None else items("dice", dice, len(shown), len(shown))
    kinds = {place: bag.kind(die) for place, die in enumerate(named) if die is not None}
    for place, kind in kinds.items():
        bag.face_on(kind, shown[place])
    unnamed = [face for place, face in enumerate(shown) if place not in kinds]
    bag.check_faces(unnamed, bag.left_after(kinds.values()))
    return bag.judge(shown)


def legal_dice(
    hand: Iterable[str], played: Iterable[str], rules: Rules | str = STANDARD
) -> tuple[str, ...]:
    """The dice of the hand that may follow those `played` in this trick, in the hand's order.

    >>> legal_dice(["red", "blue", "pirate", "blue"], ["king", "blue"])
    ('blue', 'pirate', 'blue')
    """
    bag = bag_of(rules)
    return tuple(bag.named(bag.book.legal(*_hand_and_trick(hand, played, rules))))


def check_play(
    hand: Iterable[str], played: Iterable[str], die: str, rules: Rules | str = STANDARD
) -> None:
    """Raises an `IllegalMove` that gives the rule, unless the die may be played."""
    bag = bag_of(rules)
    bag.check_play(*_hand_and_trick(hand, played, rules), bag.kind(die))


def _hand_and_trick(
    hand: object, played: object, rules: Rules | str
) -> tuple[list[int], list[int]]:
    bag = bag_of(rules)
    held = bag.kinds("hand", hand, 0, MOST_TRICKS)
    trick = bag.kinds("played", played, 0, MOST_PLAYERS - 1)
    bag.left_after(held + trick)
    return held, trick
