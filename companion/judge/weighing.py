"""Decides from the ranker's chances whether to rule, to offer guesses or to decline."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from companion.judge.answers import is_entry
from companion.judge.phrasings import MAGIC, NOT_IN, OFF_TOPIC
from companion.judge.ranker import Ranker
from companion.judge.words import Terms
from companion.rulebook import FORMATS, Format

MOST_ANSWERS = 3
# Set by cross-validation: see benchmarks/judge.md.
SURE = 0.6
SURE_MARGIN = 0.45
COVERED = 0.4
_TOO_STRANGE = 0.5
_WORTH_SHOWING = 0.004
# When no format is given. The combined one repeats the other two, so it counts for little.
_FORMAT_ODDS = {"tower": 1.0, "frontier": 1.0, "frontier-tower": 0.15}
_NAMED_FORMATS = (
    ("frontier-tower", re.compile(r"\bfrontier\W*tower\b")),
    ("frontier", re.compile(r"\bfrontier\b")),
    # A Tower is also a land, and the library is "the tower".
    ("tower", re.compile(r"\b(?:in|for) (?:ravnica )?(?:wizard\W?s )?tower\b|\btower format\b")),
)


@dataclass(frozen=True, slots=True)
class Reading:
    """What a question is about."""

    chances: Mapping[str, float]
    strangeness: float

    @property
    def entries(self) -> list[str]:
        """The likeliest rules and keyword entries, best first."""
        likely = (
            t for t, chance in self.chances.items() if chance > _WORTH_SHOWING and is_entry(t)
        )
        return sorted(likely, key=self.chances.__getitem__, reverse=True)[:MOST_ANSWERS]

    @property
    def covered(self) -> bool:
        return sum(self.chances[entry] for entry in self.entries) >= COVERED

    @property
    def confident(self) -> bool:
        best, second, *_ = sorted(self.chances.values(), reverse=True)
        leads = bool(self.entries) and self.chances[self.entries[0]] == best
        clearly = best >= SURE and best - second >= SURE_MARGIN
        return leads and clearly and self.strangeness < _TOO_STRANGE

    @property
    def off_topic(self) -> float:
        return self.chances[OFF_TOPIC]

    @property
    def ordinary_magic(self) -> float:
        return self._total(MAGIC)

    @property
    def another_format(self) -> float:
        return self._total(NOT_IN)

    def glossary_term(self) -> str | None:
        """The key of the glossary term that the question is clearly about."""
        best = max(self.chances, key=self.chances.__getitem__)
        family, _, term = best.partition(".")
        return term if family == MAGIC and term and self.chances[best] >= COVERED else None

    def _total(self, family: str) -> float:
        return sum(chance for topic, chance in self.chances.items() if topic.startswith(family))


def read_question(ranker: Ranker, terms: Terms, format_: Format | None) -> Reading:
    """With no format, a question that the formats answer differently divides its chances."""
    if format_:
        return Reading(ranker.chances(terms, format_), ranker.strangeness(terms))
    mixed: dict[str, float] = defaultdict(float)
    for key, odds in _FORMAT_ODDS.items():
        for topic, chance in ranker.chances(terms, FORMATS[key]).items():
            if not topic.startswith(NOT_IN):
                mixed[topic] += odds * chance
    total = sum(mixed.values())
    return Reading(
        {topic: each / total for topic, each in mixed.items()}, ranker.strangeness(terms)
    )


def format_named(question: str) -> Format | None:
    text = question.lower()
    return next((FORMATS[key] for key, name in _NAMED_FORMATS if name.search(text)), None)
