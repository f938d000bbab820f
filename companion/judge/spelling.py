"""Mends typing mistakes, without bending every strange word into one of the game's."""

from collections.abc import Mapping, Sequence

from companion.judge.words import stem

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {
    key: (row, at + row / 2) for row, keys in enumerate(_KEYBOARD) for at, key in enumerate(keys)
}
_SOUND_ALIKE = ("aeiouy", "ckq", "csz", "gj", "fv")
_SHORTEST = 3
_LONGEST = 24
_ROOM_FOR_TWO_SLIPS = 7
# A short word is one slip from many others, so only an everyday word is taken for it.
_EVERYDAY = 25


class Speller:
    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts
        self._words = [word for word in counts if word.isalpha()]
        self._stems = set(map(stem, counts))

    def mended(self, words: Sequence[str]) -> list[str]:
        """The last word may be half typed, and is then completed."""
        mended: list[str] = []
        for at, word in enumerate(words, start=1):
            if (
                stem(word) in self._stems
                or not word.isalpha()
                or not _SHORTEST <= len(word) <= _LONGEST
            ):
                mended.append(word)
            else:
                completed = self._completed(word) if at == len(words) else None
                mended += (self._nearest(word) or completed or self._parted(word) or word).split()
        return mended

    def _nearest(self, typed: str) -> str | None:
        # Most questions are spelt well, and need not wait for this import.
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        slips = 2 if len(typed) >= _ROOM_FOR_TWO_SLIPS else 1
        near = process.extract(
            typed, self._words, scorer=OSA.distance, score_cutoff=slips, limit=20
        )
        likely = [
            (distance, -self._counts[word], word)
            for word, distance, _ in near
            if _is_slip(typed, word, distance)
            and (len(typed) > _SHORTEST + 1 or len(word) > 4 or self._counts[word] >= _EVERYDAY)
        ]
        return min(likely)[2] if likely else None

    def _completed(self, typed: str) -> str | None:
        longer = [word for word in self._words if word.startswith(typed)]
        return max(longer, key=self._counts.__getitem__, default=None)

    def _parted(self, typed: str) -> str | None:
        """Two words with the space missed, or hit as a key beside it."""
        for at in range(1, len(typed)):
            first, rest = typed[:at], typed[at:]
            for second in (rest, rest[1:] if rest[0] in "cvbn" else rest):
                if min(self._counts.get(first, 0), self._counts.get(second, 0)) >= _EVERYDAY // 2:
                    return f"{first} {second}"
        return None


def _is_slip(typed: str, word: str, distance: float) -> bool:
    if sorted(typed) == sorted(word):
        return True
    if distance == 1 and len(typed) == len(word):
        ((hit, meant),) = ((a, b) for a, b in zip(typed, word, strict=True) if a != b)
        return len(word) > _ROOM_FOR_TWO_SLIPS or _are_confused(hit, meant)
    if distance == 1:
        return typed[0] == word[0] or len(word) > 5
    return typed[0] == word[0] and _skeleton(typed)[:4] == _skeleton(word)[:4]


def _are_confused(hit: str, meant: str) -> bool:
    if any(hit in alike and meant in alike for alike in _SOUND_ALIKE):
        return True
    if hit not in _KEYS or meant not in _KEYS:
        return False
    return all(abs(a - b) <= 1 for a, b in zip(_KEYS[hit], _KEYS[meant], strict=True))


def _skeleton(word: str) -> list[str]:
    """The consonants, which a poor speller mostly gets right."""
    return [letter for letter in dict.fromkeys(word) if letter not in "aeiouy"]
