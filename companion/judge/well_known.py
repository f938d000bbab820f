"""Cards that players name from memory, which the judge reads without the card index."""

import tomllib
from functools import cache

from companion.judge.keywords import DATA
from companion.judge.words import words_of

CARDS_FILE = DATA / "well_known_cards.toml"
_LONGEST_NAME = 5


@cache
def meanings() -> dict[str, str]:
    """By name, with no spaces, since players split and join a name's words as they please."""
    listed: dict[str, str] = tomllib.loads(CARDS_FILE.read_text("utf-8"))
    return {_key(name): meaning for meaning, names in listed.items() for name in names.split(",")}


def meaning_of(name: str) -> str | None:
    key = _key(name)
    return meanings().get(key) or meanings().get(key.removesuffix("s"))


def in_plain_words(text: str) -> str:
    """Puts "extra turn" for "Time Warp". The longest name wins."""
    words = words_of(text)
    plain: list[str] = []
    at = 0
    while at < len(words):
        for end in range(min(at + _LONGEST_NAME, len(words)), at, -1):
            if meaning := meaning_of(" ".join(words[at:end])):
                break
        plain.append(meaning or words[at])
        at = end
    return " ".join(plain)


def _key(name: str) -> str:
    return "".join(words_of(name))
