"""Suggests the card that a misspelt name was meant to be."""

from bisect import bisect
from collections.abc import Mapping

from companion.cards.names import name_key

_LEAST_LIKENESS = 55
# Comparing a name with every card takes milliseconds, which thousands of names cannot each have.
_SEARCHED_IN_FULL = 100
_NEIGHBOURS = 40


def nearest_names(unknown: list[str], known: Mapping[str, str]) -> dict[str, str | None]:
    """`known` holds each card's name by key. None where nothing is at all like the name."""
    from rapidfuzz import fuzz, process

    keys = sorted(known)
    endings = sorted(key[::-1] for key in keys) if len(unknown) > _SEARCHED_IN_FULL else []
    nearest: dict[str, str | None] = {}
    for position, name in enumerate(unknown):
        key, choices = name_key(name), keys
        if position >= _SEARCHED_IN_FULL:
            # A slip leaves either the start or the end of a name as it should be.
            choices = _around(key, keys) + [each[::-1] for each in _around(key[::-1], endings)]
        best = process.extractOne(key, choices, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS)
        # People shorten a legend to its first name, which is like nothing letter for letter.
        longer = [each for each in _around(key, keys) if each.startswith(f"{key} ")]
        if longer and (best is None or best[1] < 90):
            nearest[name] = known[longer[0]]
        else:
            nearest[name] = known[best[0]] if best else None
    return nearest


def _around(key: str, keys: list[str]) -> list[str]:
    place = bisect(keys, key)
    return keys[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS]
