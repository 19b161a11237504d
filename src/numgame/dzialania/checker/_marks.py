"""The table of marks: every way in which a completion points at its answer."""

import re
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from numgame.dzialania.checker._prose import goes_on, is_or
from numgame.dzialania.checker.limits import LONGEST_TEXT


class Rank(IntEnum):
    NAMED = 1
    """The mark says that this is the answer."""
    SET_OFF = 2
    """The mark only makes it stand out."""
    DISPLAYED = 3
    """The mark is used for all working alike."""


Extent = Callable[[str], tuple[str, int]]
"""From the text after a mark, up to the next mark: what it holds, and how far it reaches."""


class Mark(NamedTuple):
    name: str
    rank: Rank
    cues: list[str]
    """Each opener holds one of these. Looking for them is far quicker than trying its pattern."""
    opener: re.Pattern[str]
    extent: Extent | None = None
    """None if the opener matches the whole mark, with what it holds as its last group."""
    is_final: bool = False
    """Whatever number it holds is an attempt, and it is never a mere check of an earlier one."""

    def openers(self, text: str, lowered: str) -> Iterable[re.Match[str]]:
        cues = [cue for cue in self.cues if cue in lowered]
        if not cues:
            return ()
        if self.extent is not _paragraph:
            return self.opener.finditer(text)
        # Such an opener lies within one line, and is the slowest to look for.
        lines = sorted({line for cue in cues for line in _lines_with(cue, lowered)})
        return (opener for line in lines for opener in self.opener.finditer(text, *line))


def _lines_with(cue: str, text: str) -> Iterator[tuple[int, int]]:
    end = 0
    while (place := text.find(cue, end)) >= 0:
        start, end = text.rfind("\n", 0, place) + 1, text.find("\n", place)
        end = len(text) if end < 0 else end
        yield start, end


def _paragraph(rest: str) -> tuple[str, int]:
    """The rest of the line and the working under it; or, if that is blank, the paragraph below."""
    line = rest.partition("\n")[0]
    if re.search(r"\w", line):
        return _with_working_below(line, rest)
    block = re.match(
        r"\W*?(?:```.*?```|\$\$.*?\$\$|\\\[.*?\\\]|(\w.*?)(?=\n\s*\n|$))", rest, re.DOTALL
    )
    if block and not re.search("[0-9]", block[0]) and block[0].rstrip("* ").endswith(":"):
        return _paragraph_after(block[0], rest)  # which only announces the next one
    if block and block[1]:
        return _with_working_below(block[0], rest)
    return (block[0], block.end()) if block else ("", 0)


def _with_working_below(start: str, rest: str) -> tuple[str, int]:
    lines, last = [start], start.rpartition("\n")[2]
    for line in rest[len(start) :].split("\n")[1:]:
        is_gap = not line.strip() or is_or(line)
        if not is_gap and not goes_on(last, line):
            break
        lines.append(line)
        last = last if is_gap else line
    whole = "\n".join(lines).rstrip()
    return whole, len(whole)


def _paragraph_after(first: str, rest: str) -> tuple[str, int]:
    second = re.match(r"\s*.*?(?=\n\s*\n|$)", rest[len(first) :], re.DOTALL)
    whole = first + (second[0] if second else "")
    return whole, len(whole)


def _braces(rest: str) -> tuple[str, int]:
    depth = 1
    for brace in re.finditer("[{}]", rest[:LONGEST_TEXT]):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return rest[: brace.start()], brace.end()
    return _paragraph(rest)


def _json_value(rest: str) -> tuple[str, int]:
    """A string, or a list of steps. Models often leave the backslashes of LaTeX unescaped."""
    value = re.match(r"""\[[^\]]*\]|"(?:[^"\\]|\\.)*"?|'[^']*'?""", rest, re.DOTALL)
    text = value[0] if value else ""
    lines = re.sub(r"""["']\s*,\s*["']|\\n(?!e)""", "\n", text.strip("[] \n").strip("\"'"))
    lines = re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), lines)
    return lines.replace("\\\\", "\\"), len(text)


def _mark(name: str, rank: Rank, cues: str, opener: str, extent: Extent | None = None) -> Mark:
    pattern = re.compile(opener, re.IGNORECASE | re.MULTILINE)
    return Mark(name, rank, cues.split(), pattern, extent)


_TAG = r"(?:final[_ ]?)?(?:answer|solution|equation|expression) ?>"
_ANSWER = (
    r"answer|final (?:solution|expression|equation|result)|odpowied(?:ź|z\u0301?)|odp\.?"
    "|antwort|réponse|respuesta|resposta|risposta|ответ|答え|정답"
)
_SOLUTION = r"solution|expression|equation|rozwi(?:ą|a\u0328?)zanie"
_IS = (
    r"(?:[*_ ]{0,4}[:：=—]|\** [-–] "
    r"|(?: to th\w+ \w+)? (?:is|would be|will be)\b(?:(?: thus| therefore| then| now)?:)?)"
)
_HEADING = r"^[^\w\n]{{0,12}}(?:[0-9]\. \**)?(?:final )?(?:{})[^\w\n]{{0,6}}$"

MARKS = (
    _mark("tag", Rank.NAMED, "<", rf"<{_TAG}((?:[^<]|<(?!/?{_TAG}))*+)</{_TAG}")._replace(
        is_final=True
    ),
    # A closing tag is often a stop word, and an opening one the end of the prompt.
    _mark("open tag", Rank.NAMED, "<", rf"<{_TAG}", _paragraph),
    _mark("square tag", Rank.NAMED, "[answer]", r"\[answer\]([^\[]*)\[/answer\]"),
    _mark("box tokens", Rank.NAMED, "<|begin_of_box", r"<\|begin_of_box\|>([^<]*)<\|end_of_box\|>"),
    _mark("box", Rank.NAMED, "box", r"\\(?:boxed|fbox) ?\{", _braces),
    _mark(
        "JSON",
        Rank.NAMED,
        "\" '",
        rf"""["'](?:final[_ ]?)?(?:answer|{_SOLUTION})["'] ?: ?(?=["'\[])""",
        _json_value,
    ),
    _mark("JSON null", Rank.NAMED, "null", r'"(?:final[_ ]?)?answer" ?: ?(null)\b'),
    _mark("hashes", Rank.NAMED, "####", r"#### ?(?=[-0-9(\[$\\√])(?![0-9]+\. )", _paragraph),
    _mark(
        "label",
        Rank.NAMED,
        "answer final odp antwort réponse resp risposta ответ 答 정답",
        rf"(?<![a-z])(?:{_ANSWER}){_IS}|(?:答案|回答|答)\W{{0,2}}(?:[:：]|[就即]?[是为為][:：]?)"
        rf"|{_HEADING.format(f'{_ANSWER}|(?:最终|最終)?答案')}",
        _paragraph,
    ),
    _mark("closing tag", Rank.SET_OFF, "</", rf"^([^<\n]{{1,500}})\s{{0,9}}</{_TAG}"),
    _mark("fence", Rank.SET_OFF, "```", r"```(?:[a-z]{2,20}(?=\r?\n))?((?:[^`]|`(?!``))*+)```"),
    _mark("code", Rank.SET_OFF, "`", r"`(?<!``)([^`\n]{1,500})`(?!`)"),
    _mark("bold", Rank.SET_OFF, "**", r"\*\*(?<![0-9)]\*\*)((?:[^*\n]|\*(?!\*)){1,500}+)\*\*"),
    _mark(
        "loose label",
        Rank.SET_OFF,
        "solution expression equation rozwi output 果 式 解",
        rf"(?<![a-z])(?:{_SOLUTION}|output){_IS}"
        r"|(?:结果|結果|表达式|算式|等式|解)(?:[:：]|[是为為][:：]?)"
        rf"|{_HEADING.format(_SOLUTION)}",
        _paragraph,
    ),
    # The same words may set the task, as in "the answer must be 24", so they outrank nothing.
    _mark(
        "hedged label",
        Rank.SET_OFF,
        "should must might could may 答案",
        rf"(?<![a-z])(?:answer|{_SOLUTION}) (?:should|must|might|could|may) be\b"
        r"(?::|(?= [-0-9($\\*`]))|答案(?:[应應][该該当]?|可能|可以)[是为為][:：]?",
        _paragraph,
    ),
    _mark("display", Rank.DISPLAYED, "$$ \\[", r"\$\$([^$]{1,500})\$\$|\\\[([^\[]{1,500}?)\\\]"),
)

_THINKING = "(?:think|thinking|thoughts?|reasoning|scratchpad|seed:think)"
OTHER_REASONING_MARKS = (
    *((mark, "<think>") for mark in ("◁think▷", "[THINK]")),
    *((mark, "</think>") for mark in ("◁/think▷", "[/THINK]", "assistantfinal")),
)
"""They are replaced first, so that the pattern need only be tried at each <."""
BARE_ANALYSIS = re.compile("analysis(?=[A-Z])")
REASONING = re.compile(
    rf"<(?:(?P<opens>{_THINKING}>(?! tags?\b)|\|begin_of_thought\|>"
    r"|\|channel\|>(?:analysis|commentary)|\|channel>thought)"
    rf"|/{_THINKING}>|\|end_of_thought\|>|(?:\|start\|>assistant<)?\|channel\|>final|channel\|>)",
    re.IGNORECASE,
)
SPECIAL_TOKEN = re.compile(
    r"<\|(?:im_)?start\|>assistant|<\|(?!(?:begin|end)_of_box)[^<>\n]{1,40}\|>|<｜[^<>\n]{1,40}｜>"
    r"|</s>|<eos>|<end_of_turn>|<pad>"
)
