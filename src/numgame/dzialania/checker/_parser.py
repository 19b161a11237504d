"""Turns tokens into statements. Nothing is evaluated here."""

from numgame.dzialania.checker._tokens import Token, double_factorial
from numgame.dzialania.checker.verdict import Fault, Reason

DEEPEST = 50

Side = list[Token]
"""An expression in postfix order, where the kind "neg" is a leading minus."""
Statement = list[Side]
"""Expressions with = between them."""

_CLOSER = {"(": ")", "[": "]", "{": "}"}


def parse(tokens: list[Token], end: int, cards: int) -> list[Statement]:
    """`end` is the position just past the text."""
    return _Parser(_join_lines(tokens), end, max(DEEPEST, cards)).statements()


def _join_lines(tokens: list[Token]) -> list[Token]:
    """Drop the line breaks that fall inside a statement: beside = or after an operation."""
    if not any(token[0] == ";" for token in tokens):
        return tokens
    joined: list[Token] = []
    for token in tokens:
        if token[0] in "=*/)":
            while joined and joined[-1][0] == ";" and joined[-1][1] in "\n\\":
                joined.pop()
        if token[:2] != (";", "\n") or not joined or joined[-1][0] not in "+-*/(":
            joined.append(token)
    return joined


class _Parser:
    def __init__(self, tokens: list[Token], end: int, deepest: int) -> None:
        self._deepest = deepest
        self._rest = iter(tokens)
        self._end: Token = ("end", None, end)
        self._token = next(self._rest, self._end)
        self._side: Side = []
        self._depth = 0

    def statements(self) -> list[Statement]:
        statements = []
        while self._token is not self._end:
            if self._token[0] == ";":
                self._take()
            else:
                statements.append(self._statement())
        if not statements:
            raise Fault(Reason.EMPTY, "the answer is empty", 0)
        return statements

    def _take(self) -> Token:
        token, self._token = self._token, next(self._rest, self._end)
        return token

    def _statement(self) -> Statement:
        sides = []
        if self._token[0] == "=":  # as in a spreadsheet
            self._take()
        while True:
            self._side = []
            self._sum()
            sides.append(self._side)
            kind, mark, position = self._token
            if kind == ")":
                raise Fault(Reason.UNBALANCED_BRACKETS, f"this {mark} closes nothing", position)
            if kind == "=":
                self._take()
            if self._token[0] in (";", "end"):
                return sides

    def _sum(self) -> None:
        self._product()
        while self._token[0] in ("+", "-"):
            operator = self._take()
            self._product()
            self._side.append(operator)

    def _product(self) -> None:
        bracketed = self._factor()
        divided = False
        while True:
            kind, _, position = operator = self._token
            if kind in ("*", "/"):
                self._take()
                divided = kind == "/"
            elif kind in ("(", "n", "f"):
                _check_unwritten_product(kind, bracketed, divided, position)
                operator = ("*", None, position)
            else:
                return
            bracketed = self._factor()
            self._side.append(operator)

    def _factor(self) -> bool:
        """Says whether the factor was in brackets."""
        kind, mark, position = token = self._take()
        if kind == "n":
            self._side.append(token)
        elif kind == "(":
            self._brackets(mark, position)
        elif kind == "f":
            self._fraction(position)
        elif kind in ("+", "-"):
            self._descend(position)
            bracketed = self._factor()
            self._depth -= 1
            if kind == "-":
                self._side.append(("neg", None, position))
            return bracketed
        elif kind == ")" and not self._depth:
            raise Fault(Reason.UNBALANCED_BRACKETS, f"this {mark} closes nothing", position)
        else:
            raise Fault(Reason.UNREADABLE, "a number is missing here", position)
        if self._token[0] == "!":
            self._side.append(self._take())
            if self._token[0] == "!":
                raise double_factorial(self._side[-1][2])
        return kind != "n"

    def _brackets(self, opener: str, position: int) -> None:
        self._descend(position)
        self._sum()
        self._depth -= 1
        kind, closer, place = self._take()
        if kind != ")":
            raise Fault(Reason.UNBALANCED_BRACKETS, f"this {opener} is never closed", position)
        if closer != _CLOSER[opener]:
            raise Fault(Reason.UNBALANCED_BRACKETS, f"{opener} is closed by {closer}", place)

    def _fraction(self, position: int) -> None:
        for _ in range(2):
            kind, mark, place = self._take()
            if (kind, mark) != ("(", "{"):
                raise Fault(Reason.UNREADABLE, r"write a fraction as \frac{a}{b}", place)
            self._brackets(mark, place)
        self._side.append(("/", None, position))

    def _descend(self, position: int) -> None:
        self._depth += 1
        if self._depth > self._deepest:
            raise Fault(
                Reason.TOO_DEEP, f"the limit of nesting is {self._deepest} levels", position
            )


def _check_unwritten_product(kind: str, bracketed: bool, divided: bool, position: int) -> None:
    if kind == "n" and not bracketed:
        raise Fault(Reason.UNREADABLE, "an operation is missing before this number", position)
    if kind == "f" and not bracketed:
        raise Fault(
            Reason.AMBIGUOUS, "a number before a fraction may mean + or ×: write which", position
        )
    if divided:
        raise Fault(
            Reason.AMBIGUOUS,
            "a ÷ b(c) may mean (a ÷ b) × c or a ÷ (b × c): add brackets",
            position,
        )
