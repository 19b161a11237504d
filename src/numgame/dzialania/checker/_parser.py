"""Turns tokens into statements. Nothing is evaluated here.

From the loosest to the tightest: + and −; × and ÷; a leading sign; ^, from the right; ! and !!;
a root. So −2^2 is −4, and √9! is (√9)!, since no factorial past 1! has an exact square root.
"""

from numgame.dzialania.checker._tokens import Token
from numgame.dzialania.checker.limits import DEEPEST
from numgame.dzialania.checker.verdict import Fault
from numgame.dzialania.checker.wording import phrase
from numgame.dzialania.rules import Rules

Side = list[Token]
"""An expression in postfix order. Each kind is "n" or an operator's sign."""
Statement = list[Side]
"""Expressions with = between them."""

LAST_RESULT = "last"
"""The kind of the token that stands before a step's first operation if no number does.

If the operation is a minus, its detail is the side as read with that minus as a number's sign.
"""

_CLOSER = {"(": ")", "[": "]", "{": "}"}
_ROOTS = ("sqrt", "root", "nth")


def parse(tokens: list[Token], end: int, cards: int, rules: Rules) -> list[Statement]:
    """`end` is the position just past the text."""
    signs = {token.detail for token in tokens}
    if not signs.isdisjoint("\n\\"):
        tokens = _join_lines(tokens)
    if "∵" in signs:
        tokens = _with_reasons_first(tokens)
    if "/" in signs and not signs.isdisjoint(";,\n\\∵"):
        tokens = _with_stated_fractions_bracketed(tokens)
    return _Parser(tokens, end, max(DEEPEST, cards), rules).statements()


def _join_lines(tokens: list[Token]) -> list[Token]:
    """Drop the line breaks that fall inside a statement: beside = or after an operation."""
    joined: list[Token] = []
    depth, is_sum = 0, False
    for token in tokens:
        if token.kind in ("=", "*", "/", ")"):
            while joined and joined[-1].kind == ";" and joined[-1].detail in "\n\\":
                joined.pop()
                if is_sum and not depth and token.kind in ("*", "/"):
                    raise Fault(phrase("ambiguous.line"), token.position)
        before = joined[-1].kind if joined else ""
        depth += (token.kind == "(") - (token.kind == ")")
        is_sum = is_sum and token.kind != "=" and (before != ";" or token.kind == ";")
        is_sum |= token.kind in ("+", "-") and not depth and before in ("n", ")", "!", ";")
        is_inside = token[:2] == (";", "\n") and before in ("+", "-", "*", "/", "(")
        if not is_inside and not before == token.kind == "=":  # = may end a line and start the next
            joined.append(token)
    return joined


def _with_reasons_first(tokens: list[Token]) -> list[Token]:
    """In "4 × 6 = 24 because 9 − 5 = 4", the rest of the line comes before the step."""
    ordered: list[Token] = []
    step: list[Token] = []
    waiting: list[Token] = []
    for token in tokens:
        if token.kind != ";":
            step.append(token)
        elif token.detail == "∵":
            waiting, step = [token, *step, *waiting], []
        elif token.detail == "\n":
            ordered, step, waiting = [*ordered, *step, *waiting, token], [], []
        else:
            ordered, step = [*ordered, *step, token], []
    return [*ordered, *step, *waiting]


def _with_stated_fractions_bracketed(tokens: list[Token]) -> list[Token]:
    """After a step that comes to 1/4, the step 6 : 1/4 divides by that result."""
    stated, bracketed, index = set(), [], 0
    while index < len(tokens):
        bracketed.append(token := tokens[index])
        index += 1
        part = tokens[index : index + 3] if token.kind in ("=", "/", "^") else []
        if [each.kind for each in part] == ["n", "/", "n"] and part[1].detail == "/":
            fraction = part[0].detail, part[2].detail
            if token.kind == "=":
                stated.add(fraction)
            elif fraction in stated:
                place = part[0].position
                bracketed += [Token("(", "(", place), *part, Token(")", ")", place)]
                index += 3
    return bracketed


class _Parser:
    def __init__(self, tokens: list[Token], end: int, deepest: int, rules: Rules) -> None:
        self._deepest = deepest
        self._rules = rules
        self._end = Token("end", None, end)
        self._rest = tokens[::-1]
        self._token = self._rest.pop() if tokens else self._end
        self._side: Side = []
        self._depth = 0

    def statements(self) -> list[Statement]:
        statements: list[Statement] = []
        while self._token is not self._end:
            if self._token.kind == ";":
                self._take()
                continue
            if statements and self._token.kind in ("+", "-", "*", "/", "^"):
                self._put_last_result_first()
            statements.append(self._statement())
        if not statements:
            raise Fault(phrase("empty.answer"), 0)
        return statements

    def _take(self) -> Token:
        token, self._token = self._token, self._rest.pop() if self._rest else self._end
        return token

    def _put_last_result_first(self) -> None:
        operator, rest = self._token, [*self._rest, self._token]
        self._side = []
        if operator.kind == "-":
            self._sum()
        self._token, self._rest = Token(LAST_RESULT, self._side, operator.position), rest

    def _statement(self) -> Statement:
        sides = []
        if self._token.kind == "=":  # as in a spreadsheet
            self._take()
        while True:
            self._side = []
            self._sum()
            sides.append(self._side)
            if self._token.kind == ")":
                raise _never_opened(self._token)
            if self._token.kind == "=":
                self._take()
            if self._token.kind in (";", "end"):
                return sides

    def _sum(self) -> None:
        self._product()
        while self._token.kind in ("+", "-"):
            operator = self._take()
            self._product()
            self._side.append(operator)

    def _product(self) -> None:
        bracketed = self._factor()
        divided = False
        while True:
            operator = self._token
            if operator.kind in ("*", "/"):
                self._take()
                divided = operator.kind == "/"
            elif operator.kind in ("(", "n", "frac", *_ROOTS):
                self._check_unwritten_product(bracketed, divided)
                operator = Token("*", None, operator.position)
            else:
                return
            bracketed = self._factor()
            self._side.append(operator)

    def _check_unwritten_product(self, bracketed: bool, divided: bool) -> None:
        kind, position = self._token.kind, self._token.position
        if kind == "n" and not bracketed:
            raise Fault(phrase("unreadable.no_operation"), position)
        if kind == "frac" and not bracketed:
            raise Fault(phrase("ambiguous.fraction"), position)
        if kind in _ROOTS and self._rules.roots and self._token.detail == "√":
            raise Fault(phrase("ambiguous.root"), position)
        if divided:
            raise Fault(phrase("ambiguous.divisor"), position)

    def _factor(self) -> bool:
        """Says whether the factor ends in brackets."""
        if self._token.kind in ("+", "-"):
            sign = self._descend(self._take())
            bracketed = self._factor()
            self._depth -= 1
            if sign.kind == "-":
                self._side.append(Token("neg", None, sign.position))
            return bracketed
        bracketed = self._primary()
        if self._token.kind in ("!", "!!"):
            self._factorial()
        if self._token.kind == "^":
            power = self._descend(self._take())
            bracketed = self._factor()
            self._depth -= 1
            self._side.append(power)
        return bracketed

    def _factorial(self) -> None:
        sign = self._take()
        if sign.kind == self._token.kind == "!":
            self._take()
            sign = sign._replace(kind="!!")
        if self._token.kind in ("!", "!!") or (
            sign.kind == "!!" and not self._rules.double_factorial
        ):
            raise Fault(phrase("ambiguous.factorials"), sign.position)
        self._side.append(sign)

    def _primary(self) -> bool:
        token = self._take()
        if token.kind in ("n", LAST_RESULT):
            self._side.append(token)
            return False
        if token.kind == "(":
            self._brackets(token)
        elif token.kind == "frac":
            self._fraction(token)
        elif token.kind in _ROOTS:
            return self._root(token)
        elif token.kind == ")" and not self._depth:
            raise _never_opened(token)
        else:
            raise Fault(phrase("unreadable.no_number"), token.position)
        return True

    def _brackets(self, opener: Token, has_index: bool = False) -> None:
        self._descend(opener)
        self._sum()
        if has_index:
            if (comma := self._take()).kind != ";":
                raise Fault(phrase("unreadable.root"), comma.position)
            self._sum()
        self._depth -= 1
        closer = self._take()
        if closer.kind != ")":
            words = phrase("unbalanced_brackets.never_closed", opener=opener.detail)
            raise Fault(words, opener.position)
        if closer.detail != _CLOSER[opener.detail]:
            marks = {"opener": opener.detail, "closer": closer.detail}
            raise Fault(phrase("unbalanced_brackets.mismatch", **marks), closer.position)

    def _fraction(self, sign: Token) -> None:
        for _ in range(2):
            if (opener := self._take())[:2] != ("(", "{"):
                raise Fault(phrase("unreadable.fraction"), opener.position)
            self._brackets(opener)
        self._side.append(Token("/", None, sign.position))

    def _root(self, sign: Token) -> bool:
        if sign.kind != "sqrt":
            if (opener := self._take()).kind != "(":
                raise Fault(phrase("unreadable.root"), opener.position)
            self._brackets(opener, has_index=sign.kind == "root")
        self._descend(sign)
        bracketed = sign.kind == "root" or self._primary()
        self._depth -= 1
        self._side.append(Token("sqrt" if sign.kind == "sqrt" else "root", None, sign.position))
        return bracketed

    def _descend(self, token: Token) -> Token:
        self._depth += 1
        if self._depth > self._deepest:
            raise Fault(phrase("too_deep.answer", most=self._deepest), token.position)
        return token


def _never_opened(closer: Token) -> Fault:
    return Fault(phrase("unbalanced_brackets.never_opened", closer=closer.detail), closer.position)
