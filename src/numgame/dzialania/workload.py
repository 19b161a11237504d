"""Roughly how long Działania's work takes on one core, for whoever must schedule it."""

from dice.table.work import Work
from numgame.dzialania.rules import Rules, is_wider

_CHECK = 1e-4
_GRADE = 0.02  # of a usual deal
_GRADED_DEAL = 0.1
_SAMPLE_OF_DEALS = 0.02
_USUAL_TARGET = 10_000  # past it an exact answer is rare, and the nearest takes a long search
_USUAL_CARDS = 6
_LONGEST_SEARCH = 30.0
_AIMS = 4  # the values that a bot tries, on average, before it finds one


def seconds(rules: Rules, work: Work) -> float:
    """Every estimate is a number of searches, each for the easiest best answer to a deal."""
    if work.kind == "setup":
        return _CHECK
    if work.kind == "helper":
        return _helper_seconds(rules, work)
    if work.kind == "draw":
        return _CHECK if rules.difficulty == "any" else _GRADED_DEAL
    search = _search_seconds(rules, rules.hand_size, rules.targets[-1])
    if work.kind == "review":  # a deal takes three steps at least
        return search * min(rules.deals, work.steps // 3 + 1)
    is_person = work.kind == "move" and work.name not in ("expert", "perfect")
    return search * (_AIMS if is_person else 1) + _CHECK * work.players


def _helper_seconds(rules: Rules, work: Work) -> float:
    if work.name == "check":
        return _CHECK
    if work.name == "describe":  # it tries a sample of deals
        return _SAMPLE_OF_DEALS if rules.difficulty == "any" else _CHECK
    cards, target, answers = map(work.arguments.get, ("cards", "target", "answers"))
    size = len(cards) if isinstance(cards, list) else rules.hand_size
    checks = _CHECK * len(answers) if isinstance(answers, list) else 0
    return _search_seconds(rules, size, target if isinstance(target, int) else 0) + checks


def _search_seconds(rules: Rules, size: int, target: int) -> float:
    """Each card past the usual number costs ten times as much, up to the limit on one search."""
    usual = _USUAL_CARDS - 2 * is_wider(rules)
    far = 100 if target > _USUAL_TARGET and size >= usual else 1
    return min(_GRADE * far * 10.0 ** min(max(size - usual, 0), 9), _LONGEST_SEARCH)
