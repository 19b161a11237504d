"""Guesses the code page of a text that is not UTF-8."""

import re

from charset_normalizer import from_bytes

_NAMES = {
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "iso8859_2": "ISO 8859-2",
    "mac_roman": "Mac Roman",
    "cp1251": "Windows-1251",
}
# A few names are too little text for statistics, but their letters belong to one alphabet.
_POLISH = "[ąćęłóśźż]|ń(?![aeiouy])"
_ALPHABETS = (
    _POLISH,
    "[áéíóúüñç]",
    "[áâãàçéêíóôõú]",
    "[àâæçéèêëîïôœùûü]",
    "[äöüßé]",
    "[åæøäöé]",
    "[àèéìòù]",
    "[áäčďéěíĺľňóôŕřšťúůýž]",
    "[áéíóöőúüű]",
    "(?<![a-z])[а-яёіїє](?![a-z])",
)
_SIGNS = re.compile(r"[\x00-\x7f×÷·–—’‘“”„…\xa0]")
_MAC = re.compile(rb"[0-9)] ?\xd6 ?[0-9(]")  # its ÷


def guess_code_page(sample: bytes) -> tuple[str, str]:
    """Python's name for it, and the usual one."""
    words = b" ".join(word for word in re.split(rb"[\s,;|]+", sample) if not word.isascii())
    ranked = [
        encoding
        for match in from_bytes(words, cp_isolation=list(_NAMES))
        for encoding in _NAMES
        if encoding in match.could_be_from_charset
    ]
    is_from_a_mac = bool(_MAC.search(sample)) or (b"\r" in sample and b"\n" not in sample)

    def doubt(encoding: str) -> tuple[bool, bool, bool, bool, int]:
        text = words.decode(encoding, "replace").lower()
        fits = [each for each in _ALPHABETS if not _SIGNS.sub("", re.sub(each, "", text))]
        return (
            not fits,
            is_from_a_mac != (encoding == "mac_roman"),
            _POLISH not in fits,
            bool(fits) and encoding != "cp1252",
            [*ranked, encoding].index(encoding),
        )

    best = min(_NAMES, key=doubt)
    return best, _NAMES[best]
