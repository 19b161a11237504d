"""Brings the catalogues in src/dice/locale into line with the source, and lists what they lack.

    python tests/catalogues.py          every language
    python tests/catalogues.py de       that one, which is added if it is new
    python tests/catalogues.py pl -     also takes translations as JSON from standard input, by
                                        key or by the page's English; a plural is a list

Each area of the source has a file. Entries are sorted and name no line, so merges seldom
conflict. If one does, run this: it keeps the translations of both sides.
"""

import io
import json
import re
import sys
from importlib import import_module
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).parents[1] / "src"
LOCALE = SOURCE / "dice/locale"
_STRING = r'"(?:[^"\\\n]|\\.)*"'
_TEXT = rf"\s*({_STRING}(?:\s*\+\s*{_STRING})*)\s*"
_PAGE_CALL = re.compile(rf"(?<![\w.])(?:t\({_TEXT}|tn\({_TEXT},{_TEXT})")
_CONFLICT = re.compile(r"^<{7} .*?\n(.*?)^={7}\n(.*?)^>{7} .*?\n", re.MULTILINE | re.DOTALL)
_HEADER = """\
msgid ""
msgstr ""
"Language: {language}\\n"
"Plural-Forms: {plurals}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""


def phrases():
    """(area, key, template) from every phrasebook."""
    for path in sorted(SOURCE.rglob("*.py")):
        parts = path.relative_to(SOURCE).with_suffix("").parts
        for name in re.findall(r"^(\w+) = Phrasebook\(", path.read_text("utf-8"), re.MULTILINE):
            area = parts[-2] if parts[-2] in ("checker", "effort", "worksheets") else parts[1]
            for key, template in getattr(import_module(".".join(parts)), name).templates.items():
                yield area, key, template


def page_texts(script):
    """What it gives to t() and tn(). Babel's own reader misses a call inside another."""
    for call in _PAGE_CALL.findall(script):
        texts = ["".join(map(json.loads, re.findall(_STRING, text))) for text in call if text]
        yield texts[0] if len(texts) == 1 else tuple(texts)


def messages():
    """(area, context, English) by a phrase's key, or by the English of a text of the page."""
    found = {}
    for area, key, template in phrases():
        found.setdefault(key, (area, key, template))
    for path in sorted((SOURCE / "numgame/server/web").glob("*.js")):
        for text in page_texts(path.read_text("utf-8")):
            found[page_name(text)] = "web", None, text
    return found


def page_name(text):
    return "page: " + forms(text)[0]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    """Each with its format, unless that has a space: then it joins a list, and is translated."""
    parts = (part for form in forms(text) for part in Formatter().parse(form))
    named = ((name, spec) for _, name, spec, _ in parts if name)
    return {f"{name}:{spec}" if spec and " " not in spec else name for name, spec in named}


def stored(language, side=None):
    """Babel's messages, named as in `messages`. `side` is that of git's conflicts, 1 or 2."""
    found = {}
    for path in sorted((LOCALE / language).glob("*.po")):
        text = path.read_text("utf-8")
        text = _CONFLICT.sub(rf"\{side}", text) if side else text
        for message in read_po(io.StringIO(text), abort_invalid=True):
            if message.id:
                found[message.context or page_name(message.id)] = message
    return found


def faults(language, wanted, found):
    """Why a message is not translated, by its name."""
    plurals = Catalog(language).num_plurals
    for name, (_, _, english) in wanted.items():
        message, is_plural = found.get(name), not isinstance(english, str)
        optional = {"count"} if is_plural else set()
        if message is None or not all(forms(message.string)):
            yield name, "it has no translation"
        elif message.fuzzy or forms(message.id) != forms(english):
            yield name, "its English has changed"
        elif len(forms(message.string)) != (plurals if is_plural else 1):
            yield name, f"it needs {plurals if is_plural else 1} forms"
        elif wrong := (fields(message.string) ^ fields(english)) - optional:
            yield name, f"its values differ: {', '.join(sorted(wrong))}"


def update(language, wanted, given):
    found, areas = stored(language, side=1) | stored(language, side=2), {}
    for name, (area, context, english) in sorted(wanted.items()):
        catalog = areas.setdefault(area, Catalog(language))
        old, string = found.get(name), given.pop(name, None)
        if string is None and context is None:
            string = given.pop(forms(english)[0], None)
        is_stale = string is None and old and (old.fuzzy or forms(old.id) != forms(english))
        if string is None and old and old.pluralizable != isinstance(english, str):
            string = old.string
        if string is None and not re.search(r"[^\W\d]", re.sub(r"\{.*?\}", "", str(english))):
            string = english  # it has no words
        comments = old.user_comments if old else ()
        message = catalog.add(english, string, context=context, user_comments=comments)
        message.flags = {"fuzzy"} if is_stale else set()
    (folder := LOCALE / language).mkdir(exist_ok=True)
    for path in folder.glob("*.po"):
        path.unlink()
    for area, catalog in areas.items():
        # Babel's header holds the time of writing, on which every merge would conflict.
        body = io.BytesIO()
        write_po(body, catalog, width=0, no_location=True, omit_header=True)
        header = _HEADER.format(language=language, plurals=catalog.plural_forms)
        (folder / f"{area}.po").write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")


def main(arguments):
    wanted, is_whole = messages(), True
    given = json.load(sys.stdin) if "-" in arguments else {}
    for name, text in given.items():
        if name not in wanted and page_name(name) not in wanted:
            print(f"No message is called {name!r}.")
        fields(text)  # a brace that is never closed stops us before anything is written
    for language in arguments[:1] or sorted(path.name for path in LOCALE.iterdir()):
        update(language, wanted, given)
        for name, fault in faults(language, wanted, stored(language)):
            english = json.dumps(wanted[name][2], ensure_ascii=False)
            print(f"{language}, {name}: {fault}: {english}")
            is_whole = False
    return 0 if is_whole else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
