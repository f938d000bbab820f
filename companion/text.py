"""Making people's text safe to show, and joining words."""

import re
import unicodedata
from collections.abc import Iterable

# Control codes drive terminals, direction overrides reorder the text around them, and lone
# surrogates cannot be encoded.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


def printable(text: str) -> str:
    """The text without codes that a terminal or page would obey. Tabs and line feeds stay."""
    return _UNSAFE.sub("", text)


def one_line(text: str) -> str:
    """Printable text with single spaces and composed accents."""
    return unicodedata.normalize("NFC", " ".join(printable(" ".join(text.split())).split()))


def listed(words: Iterable[str], last: str = "and") -> str:
    """'Ana', 'Ana and Ben', 'Ana, Ben and Cy'."""
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, noun: str) -> str:
    """'1 card', '3 cards'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
