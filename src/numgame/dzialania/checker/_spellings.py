"""Clears the words and the layout from an answer's arithmetic. Each character keeps its place."""

import re
from collections.abc import Callable
from math import factorial

from numgame.dzialania.checker.limits import LONGEST_TEXT, MOST_TOKENS
from numgame.dzialania.checker.verdict import Fault
from numgame.dzialania.checker.wording import phrase
from numgame.dzialania.rules import Rules

_SAME_AS = {
    " ": "\t\u00a0\u202f\u205f\u3000\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0f✓✔✅"
    + "".join(map(chr, range(0x2000, 0x200B))),
    "\n": "\r\v\f\x85\u2028\u2029",
    ";": "、",
    ".": "。",
}
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_WIDE_AND_INVISIBLE = _NARROW | {
    ord(other): ord(plain) for plain, others in _SAME_AS.items() for other in others
}

# The words that a player may write for a sign. A label such as "Answer:" starts a new step.
_LABEL = (
    r"(?:(?:the|my) +)?(?:final +)?(?:answer|solution|expression|equation|result|steps)"
    r"|odpowied(?:ź|z\u0301?)|odp\.?|rozwi(?:ą|a\u0328?)zanie|wynik(?:iem)?|dzia[łl]ani[ea]"
    r"|obliczenia"
)
_BETWEEN_NUMBERS = r"(?<=[0-9)] )(?:{})(?= +[0-9(])"
# "Add 6" is a step, but "add 6 to 420" and "add 6 + 420" say what they add to.
_COMMAND = r"(?:{})(?= +[0-9]++ *(?:[=,;\n]|\.(?![0-9])|$|(?:is|gives|makes|equals|then|to get)\b))"
_WORDS = {
    "+": "plus|doda(?:[ćc]|j[ęe]?)|"
    + _COMMAND.format("add")
    + "|"
    + _BETWEEN_NUMBERS.format("add"),
    "-": "minus|odj[ąa][ćc]|odejm(?:ij|uj[ęe])|"
    + _COMMAND.format("take +away|subtract")
    + "|"
    + _BETWEEN_NUMBERS.format("take +away|subtract"),
    "*": "times|multipl(?:ied|y) +by|razy"
    "|(?:pomno[żz](?:one|y[ćc])|pomn[óo][żz]|mno[żz][ęe]) +przez",
    "/": "divided? +by|(?:po)?dziel(?:one|i[ćc]|[ęe])? +(?:przez|na)|przez",
    "=": "equals|is +equal +to|is|makes|gives|r[óo]wna +si[ęe]|to +jest|jest|daje"
    "|(?:we +|(?<=[0-9)] )to +)?(?:got|get)|wysz[łl]o(?: +mi)?"
    "|wychodzi|otrzym(?:a[łl][ae]m|uj[ęe]|ujemy)|" + _BETWEEN_NUMBERS.format("to"),
    # A reason states its result, or it would be one more guess.
    "∵": r"(?:because|bo|poniewa[żz]|gdy[żz])(?=[^=\n]{1,200}= *-?[0-9]++(?! *[-−+*×·x]))",
    ";": rf"(?:{_LABEL})(?: *:| +(?:is|to|jest|wynosi)\b:?)|odp\.?|wynik"
    "|(?:and|then|so|next|finally|first|second|last(?:ly)?|after +that|also|now|therefore|thus"
    "|i|oraz|potem|p[óo][źz]niej|nast[ęe]pnie|teraz|dalej|wi[ęe]c|zatem|czyli|najpierw"
    r"|na +ko(?:niec|[ńn]cu))(?::(?=\s))?|(?<=[0-9,] )(?-i:a)(?= +[\w(])",
}
SPELT_SIGNS = "|".join(_WORDS[sign] for sign in "+-*/")
SPELT_EQUALS = _WORDS["="]
_WORD = re.compile(
    r"(?<![^\W\d])(?<!\\)(?:"
    + "|".join(rf"({words})" for words in _WORDS.values())
    + r")(?![^\W\d])",
    re.IGNORECASE,
)
_SIGNS = ("", *_WORDS)

_OPERAND_FOLLOWS = r"(?=[0-9(\[{\\$√AJQK]|$)"
_EMOJI = r"[\U0001F300-\U0001FAFF☺⭐❤♥✨]"
_CHEER = (
    rf"[:;=]-?[)(DP]++|\(:|xD++|\^_?\^|<3|{_EMOJI}++"
    r"|\b(?:done|exact|ok|yay|gotowe|dobrze|hurra|koniec)\b!*"
)
_TASK = r"step|krok|task|exercise|ex|problem|puzzle|question|zadanie|zad|[ćc]w|ad|nr|no|#"
_LIST_ITEM = (
    r"[0-9]{1,2}(?:\. +|\.?\) *)(?=[0-9(\[{\\$√]|sqrt|root)|\([0-9]{1,2}\) +(?=[0-9])"
    r"|[0-9]{1,2}\. +(?=\.[0-9]|[-−][^ ])|(?<=\n)[0-9]{1,2}\. +(?=[-−+*/×÷·])"
    r"|[a-wz][0-9]{1,3}(?:\)|[.:] )|[0-9]{0,2}[a-h]\)|(?-i:\([a-h]\)|[0-9]{0,2}[a-h]\. )"
)
# "1. ", "b) ", "Step 3:", "Zad. 1" and bullets start a line; a full stop or a cheer may end one.
_DECORATION = re.compile(
    rf"^ *(?:•|{_EMOJI}++|(?:{_TASK})\.? *[0-9]{{1,3}}[a-wz]?"
    rf"(?: *[:)]|\.(?![0-9])\)?| +{_OPERAND_FOLLOWS}|$))? *(?:{_LIST_ITEM})?"
    rf"|(?<![.?])[.?]{{1,3}} *$|(?<=[ 0-9!.)])(?:{_CHEER})(?: ?(?:{_CHEER})){{0,5}} *$",
    re.MULTILINE | re.IGNORECASE,
)
# A note lists numbers. One with an operation in it might change the answer.
_NOTE = re.compile(
    r"[(\[] *(?:(?:numbers|cards|now) +)?"
    r"(?:left|remain(?:s|ing)?|us(?:ed|es|ing)|(?:po)?zosta\w+)\b"
    rf"(?:(?![+*×÷^] *[0-9]|\b(?:{SPELT_SIGNS}|more|less|half)\b)[^()\[\]=\n]){{0,200}}"
    r"[)\]]",
    re.IGNORECASE,
)
# After a number or a bracket, ** is a power.
_BOLD = re.compile(r"(?<![0-9)\]}!*])(?<![0-9)\]}!] )(\*\*|__)(?=\S)([^\n]{1,500}?)\1(?!\*)")
_BRACE = re.compile(r"\\[{}]|(\\(?:boxed|fbox|math[a-z]{2}|text[a-z]{0,2})\s*)?\{|\}")

_RESULT = r"= *[-−]?[0-9]+(?:[./,][0-9]+)?"
_ARROW = r"[→⇒⟶⟹➔➡]|[-=]>|\\(?:to|[rR]ightarrow|implies)\b"
_BRACKETED_RESULT = re.compile(rf"\( *({_RESULT}) *\)")
_END_OF_STEP = re.compile(
    rf"({_RESULT} *)({_ARROW}|\||(?<! )\.(?= )|(?<= )(?:[0-9]{{1,2}}|[a-h])[.)](?= +[0-9(]))"
)
_OTHER_ARROW = re.compile(_ARROW)
_ARROW_TO_A_STEP = re.compile(rf"(?:{_ARROW})(?= *[+*×·/÷] *[0-9(])")
_BAR = re.compile(r"(?<= )\|(?= )")
_SIGN_UNDER_A_NUMBER = re.compile(r"(?<![0-9])([0-9]++)[^0-9\n]{0,12}+\n\s*+[-–—*+](?=([^\n]*))")
_NO_BULLETS = str.maketrans("-–—*+", "−−−×➕")
_ONE_NUMBER = re.compile(r" *[0-9]+ *(?:(=) *[-−]?[0-9]+.*)?[.,;]? *")
_RECURRING = re.compile(r"[.,][0-9]*+(?:\\(?:overline|bar|dot)\b|(?<=[0-9])[\u0304\u0305\u0307])")
_RECURRING_IN_BRACKETS = re.compile(r"(?<![0-9)!])0?[.,]\([0-9]+\)")
_COMMA_FOR_POINT = re.compile(r"(?:^|(?<=[-−+*×·/÷:^(√])|(?<=[-−+*×·/÷:] )),(?=[0-9])")
_NO_ANSWER = re.compile(
    r"[\W_]*(?:(?:sorry|przepraszam|niestety)\W+)?(?:x*|n\W?[abw]|idk|dunno|pass|skip(?:ped)?"
    r"|blank|nothing|absent|no +(?:answer|idea|clue|time)|not +sure|(?:i +)?g[ia]ve +up"
    r"|(?:i +)?(?:(?:do|did|ca|could)n\W?t|(?:do|did|can|could) *not)"
    r" +(?:know|finish|(?:do|solve|get)(?: +it)?)"
    r"|nie *(?:wiem|umiem|potrafi[ęe]|rozumiem|mam(?: +poj[ęe]cia)?|ma|obecn[ay]"
    r"|(?:zd[ąa][żz]y|zrobi)[łl](?:[ae]m|a)?)|brak(?: +(?:odp(?:owiedzi)?|pomys[łl]u|czasu))?"
    r"|nic|pas|poddaj[ęe] +si[ęe])[\W_]*",
    re.IGNORECASE,
)
_EXCLAIMED = re.compile(r"([=;\n]) *([0-9]{1,20}) *!+ *$", re.MULTILINE)
_DOT_FOR_TIMES = re.compile(
    r"(?<=[0-9)]) *\. *(?=\()|(?<=\)) *\. *(?=[0-9])|(?<=[0-9]) \. (?=[0-9])"
)
_DOT_IN_A_STEP = re.compile(r"(?<![^ \n;,])([0-9]{1,9})\.([0-9]{1,9})(?= *= *([0-9]{1,18})\b)")
_DOT_BETWEEN_DIGITS = re.compile(r"(?<=[0-9]) ?\.(?=[0-9])")
_MIXED_IN_WORDS = re.compile(
    r"= *(([0-9]{1,9}) (?:and|i) ([0-9]{1,3}/[0-9]{1,3}))(?= *(?:[;,\n]|$))"
)

_DASH = re.compile(r"^ *[-–—*+]( ?)", re.MULTILINE)
_PRODUCT_OVER_LINES = re.compile(r"\s*[0-9(][^=\n]*\n *\*")
_COMMA_BETWEEN_STEPS = re.compile(r"(= *-?[0-9/]+),(?=[0-9]+ *[^0-9 ;,.=\n$])")
_SPACE_BETWEEN_STEPS = re.compile(rf"({_RESULT}) (?= *(?:[(\[√]|[0-9AJQK][0-9.,]* *[^0-9 ;,.=\n]))")
_SIGN_BETWEEN_STEPS = re.compile(rf"({_RESULT} )[/&](?= )")
_RESULT_BELOW = re.compile(r"(= *)\n")
_GAP_BETWEEN_STEPS = re.compile(rf"({_RESULT}(?: [0-9]+/[0-9]+)?) (?= +[0-9(\[])")


# Most answers are only numbers, signs and results, in which there is nothing to clear.
_CLEAN_STEP = r"\(*+[0-9]++\)*+(?: ?[-+*/×÷·−] ?\(*+[0-9]++\)*+)*+(?: ?= ?[0-9]++)?+"
_CLEAN = re.compile(rf"{_CLEAN_STEP}(?:(?:; ?|\n){_CLEAN_STEP})*+")


def is_clean(text: str) -> bool:
    return len(text) <= MOST_TOKENS and _CLEAN.fullmatch(text) is not None


def is_no_answer(text: str) -> bool:
    """Whether it is what a player or a teacher writes for a blank, such as "-" or "nie wiem"."""
    text = plain_characters(text)
    return len(text) <= 60 and bool(text.strip() and _NO_ANSWER.fullmatch(text))


def plain_characters(text: str) -> str:
    is_plain = text.isascii() and text.isprintable()
    return text if is_plain else text.translate(_WIDE_AND_INVISIBLE)


def spellings(text: str, rules: Rules, target: int | None = None) -> list[list[str]]:
    """The text in plain signs, for each way to read it, the likeliest first.

    The outer list is for a dash that starts a line, which may be a bullet or a minus. The inner
    ones are for where steps end: in "5*6=30,30+1" the comma ends one, but in "15:2=7,5*4" it is a
    decimal comma, and a space may end a step or lie within 3 300 or 4 4/5.
    """
    if is_clean(text):
        return [[text]]
    if len(text) > LONGEST_TEXT:
        raise Fault(phrase("too_long.characters", most=LONGEST_TEXT), LONGEST_TEXT)
    text = _NOTE.sub(_blank, _BOLD.sub(r"  \2  ", _unboxed(plain_characters(text))))
    in_brackets = rules.decimal_point and _RECURRING_IN_BRACKETS.search(text)
    if recurring := in_brackets or _RECURRING.search(text):
        raise Fault(phrase("forbidden_operation.recurring"), recurring.start())
    text = _with_signs_kept(_in_signs(text))
    return [
        _with_steps_parted(_with_punctuation_read(each, rules, target))
        for each in _with_and_without_dashes(text)
    ]


def with_dots_for_times(text: str) -> str:
    return _DOT_BETWEEN_DIGITS.sub(_put("*"), text)


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _put(sign: str) -> Callable[[re.Match[str]], str]:
    return lambda match: sign.ljust(len(match[0]))


def _unboxed(text: str) -> str:
    """A box round a whole statement is no bracket, and neither is \\text{}."""
    if "{" not in text:
        return text
    chars = list(text)
    opened: list[re.Match[str]] = []
    for brace in _BRACE.finditer(text):
        if brace[0] == "}" and opened:
            first = opened.pop()
            inside = text[first.end() : brace.start()]
            if first[1] and ("=" in inside or first[1].rstrip() == r"\text"):
                chars[first.start() : first.end()], chars[brace.start()] = _blank(first), " "
        elif brace[0] not in ("}", r"\{", r"\}"):
            opened.append(brace)
    return "".join(chars)


def _in_signs(text: str) -> str:
    """An arrow ends a step whose result is stated, and otherwise leads to the result."""
    for words, whole, part in set(_MIXED_IN_WORDS.findall(text)):  # a result such as "4 and 4/5"
        text = text.replace(words, f"{whole} {part}".rjust(len(words)))
    text = _WORD.sub(_sign_for, text)
    text = _BRACKETED_RESULT.sub(lambda match: match[1].center(len(match[0])), text)
    text = _END_OF_STEP.sub(lambda match: match[1] + ";".ljust(len(match[2])), text)
    text = _ARROW_TO_A_STEP.sub(_put(";"), text)
    return _BAR.sub(";", _OTHER_ARROW.sub(_put("="), text))


def _sign_for(word: re.Match[str]) -> str:
    sign, start = _SIGNS[word.lastindex or 0].ljust(len(word[0])), word.start()
    return sign.translate(_NO_BULLETS) if word.string[start - 1 : start] == "\n" else sign


def _with_signs_kept(text: str) -> str:
    """Under "2 + 5 = 7", the line "+ 8" has no bullet. It gets a sign that is never one."""
    if "\n" not in text or _PRODUCT_OVER_LINES.match(text):
        return text
    is_list, is_alone = bool(_DASH.match(text.lstrip(" \n;"))), len(_DASH.findall(text)) == 1

    def kept(match: re.Match[str]) -> str:
        number = _ONE_NUMBER.fullmatch(match[2])
        is_new = (is_alone or match[0][-1] == "+") and match[1] not in re.findall(
            "[0-9]+", match[2]
        )
        is_sign = (number and number[1]) or (not is_list and (number or is_new))
        return match[0][:-1] + match[0][-1].translate(_NO_BULLETS) if is_sign else match[0]

    return _SIGN_UNDER_A_NUMBER.sub(kept, text)


def _with_and_without_dashes(text: str) -> list[str]:
    """With a space after it, a dash is a bullet in a list or before a stated result."""
    spaces = [] if _PRODUCT_OVER_LINES.match(text) else _DASH.findall(text)
    if " " in spaces and ("=" in text or len(spaces) > 1):
        return [_DASH.sub(_blank, text), text]
    return [text, _DASH.sub(_blank, text)] if len(spaces) > 1 and "=" in text else [text]


def _with_punctuation_read(text: str, rules: Rules, target: int | None) -> str:
    """Tells a full stop from a sign for times, and an exclamation from a factorial."""

    def exclaimed(match: re.Match[str]) -> str:
        number, most = int(match[2]), rules.max_factorial
        is_allowed = rules.double_factorial or (most is not None and number <= most)
        is_cheer = number == target or (match[1] == "=" and not is_allowed)
        is_last = match[1] == "=" and not match.string[match.end() :].strip()
        if is_last and target is not None and not (rules.double_factorial and "!!" in match[0]):
            is_cheer |= abs(number - target) <= abs(factorial(min(number, 30)) - target)
        return match[0].replace("!", " ") if is_cheer else match[0]

    def multiplied(match: re.Match[str]) -> str:
        is_product = int(match[1]) * int(match[2]) == int(match[3])
        return f"{match[1]}*{match[2]}" if is_product else match[0]

    text = _EXCLAIMED.sub(exclaimed, _DECORATION.sub(_blank, text))
    if rules.decimal_point:
        return _COMMA_FOR_POINT.sub(".", text)
    if "." not in text:
        return text
    return _DOT_IN_A_STEP.sub(multiplied, _DOT_FOR_TIMES.sub(_put("*"), text))


def _with_steps_parted(text: str) -> list[str]:
    if "=" not in text:
        return [text]
    found = [
        each
        for whole in (_COMMA_BETWEEN_STEPS.sub(r"\1;", text), text)
        for each in (_SPACE_BETWEEN_STEPS.sub(r"\1;", whole), _GAP_BETWEEN_STEPS.sub(r"\1;", whole))
    ]
    rarer = _SIGN_BETWEEN_STEPS.sub(r"\1;", found[0]), _RESULT_BELOW.sub(r"\1 ", found[0])
    return list(dict.fromkeys([*found, text, *rarer]))
