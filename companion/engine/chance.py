"""Random results that depend only on a seed and a purpose, in every version of Python."""

from collections.abc import Iterable
from hashlib import sha256


def roll(sides: int, seed: str, *purpose: object) -> int:
    """A number from 0 to `sides - 1`."""
    text = "|".join(str(part) for part in (seed, *purpose))
    return int.from_bytes(sha256(text.encode()).digest()) % sides


def shuffled(items: Iterable[str], seed: str, *purpose: object) -> list[str]:
    return sorted(items, key=lambda item: roll(2**64, seed, *purpose, item))
