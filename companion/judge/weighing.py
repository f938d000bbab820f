"""Decides from the ranker's chances whether to rule, to offer guesses or to decline."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.judge.answers import is_entry
from companion.judge.keywords import KEYWORDS
from companion.judge.phrasings import MAGIC, NOT_IN, OFF_TOPIC
from companion.judge.ranker import Ranker
from companion.judge.references import keywords_in
from companion.judge.words import Terms
from companion.rulebook import FORMATS, RULES, Format

MOST_ANSWERS = 3
# The next five were set by cross-validation: see benchmarks/judge.md.
_SURE = 0.8
_SURE_MARGIN = 0.55
# How much each reason to decline weighs against the entries. Formats share so many words that
# a hint of another format is weak, and words that are new make an off-topic question likelier.
_OFF_TOPIC_WEIGHT = 1.5
_STRANGENESS_WEIGHT = 4.0
_ANOTHER_FORMAT_WEIGHT = 0.05
_TOO_STRANGE = 0.5
# A few words can fit one rule well and still leave out what would tell it from its neighbour.
_FEW_TERMS = 4
_SURE_OF_FEW_TERMS = 0.9
_WORTH_SHOWING = 0.003
_WORTH_A_LOOK = 0.001
# A keyword or term that the question does not name has to be this likely.
_CLEARLY_MEANT = 0.4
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
    """What a question is about. `keywords` are the entries that it names."""

    chances: Mapping[str, float]
    strangeness: float
    keywords: Sequence[str]
    is_terse: bool

    @property
    def entries(self) -> list[str]:
        """The likeliest rules and keyword entries, best first."""
        likely = (
            topic
            for topic, chance in self.chances.items()
            if chance > _WORTH_SHOWING
            and is_entry(topic)
            and (topic not in KEYWORDS or topic in self.keywords or chance > _CLEARLY_MEANT)
        )
        return sorted(likely, key=self.chances.__getitem__, reverse=True)[:MOST_ANSWERS]

    @property
    def covered(self) -> bool:
        against = (
            self.off_topic * (_OFF_TOPIC_WEIGHT + _STRANGENESS_WEIGHT * self.strangeness)
            + self.ordinary_magic
            + self.another_format * _ANOTHER_FORMAT_WEIGHT
        )
        return sum(self.chances[entry] for entry in self.entries) > against

    @property
    def confident(self) -> bool:
        best, second, *_ = sorted(self.chances.values(), reverse=True)
        leads = bool(self.entries) and self.chances[self.entries[0]] == best
        bar = _SURE_OF_FEW_TERMS if self.is_terse else _SURE
        clearly = best >= bar and best - second >= _SURE_MARGIN
        return self.covered and leads and clearly and self.strangeness < _TOO_STRANGE

    @property
    def off_topic(self) -> float:
        return self.chances[OFF_TOPIC]

    @property
    def ordinary_magic(self) -> float:
        return self._total(MAGIC)

    @property
    def another_format(self) -> float:
        return self._total(NOT_IN)

    def exceptions_to(self, entry: str) -> list[str]:
        """The named keywords' rules that bear on this one, as haste does on a new creature."""
        if entry not in RULES:
            return []
        # Flying and shadow mostly just say which creature is meant.
        named = (KEYWORDS[each] for each in self.keywords if not KEYWORDS[each].on_the_board)
        return [each.settled_by for each in named if each.settled_by in RULES[entry].related]

    def partners_of(self, entry: str) -> list[str]:
        """A keyword and the variant's rule that it meets are shown together, whichever leads."""
        if entry in KEYWORDS:
            rules = (each for each in KEYWORDS[entry].related if each in RULES)
            likely = (each for each in rules if self.chances.get(each, 0) > _WORTH_A_LOOK)
            return sorted(likely, key=self.chances.__getitem__, reverse=True)
        named = [KEYWORDS[each] for each in self.keywords]
        return [
            each.id
            for each in named
            if entry == each.settled_by or (entry in each.related and not each.is_everyday_word)
        ]

    def glossary_term(self) -> str | None:
        """The key of the glossary term that the question is clearly about."""
        best = max(self.chances, key=self.chances.__getitem__)
        family, _, term = best.partition(".")
        return term if family == MAGIC and term and self.chances[best] >= _CLEARLY_MEANT else None

    def _total(self, family: str) -> float:
        return sum(chance for topic, chance in self.chances.items() if topic.startswith(family))


def read_question(ranker: Ranker, terms: Terms, format_: Format | None) -> Reading:
    chances = ranker.chances(terms, format_) if format_ else _in_any_format(ranker, terms)
    return Reading(chances, ranker.strangeness(terms), keywords_in(terms), len(terms) <= _FEW_TERMS)


def _in_any_format(ranker: Ranker, terms: Terms) -> dict[str, float]:
    """A question that the formats answer differently divides its chances among the answers."""
    mixed: dict[str, float] = defaultdict(float)
    for key, odds in _FORMAT_ODDS.items():
        for topic, chance in ranker.chances(terms, FORMATS[key]).items():
            if not topic.startswith(NOT_IN):
                mixed[topic] += odds * chance
    total = sum(mixed.values())
    return {topic: each / total for topic, each in mixed.items()}


def format_named(question: str) -> Format | None:
    text = question.lower()
    return next((FORMATS[key] for key, name in _NAMED_FORMATS if name.search(text)), None)
