"""The sample questions that the ranker learns from, and what each one asks in each format.

A file holds one question a line, under headings like `[tower.life frontier.life]`. A heading lists
the entries that can answer, and each format takes the first that it has.
"""

from collections.abc import Iterator
from typing import NamedTuple

from companion.judge.keywords import DATA, KEYWORDS
from companion.rulebook import RULES, Format

OFF_TOPIC = "off-topic"
# Ordinary Magic that no entry covers. `magic.stack` also names a term of Wizards' glossary.
MAGIC = "magic"
# Followed by a format's key: a rule that this format lacks and another has.
NOT_IN = "not-in."
FOLDER = DATA / "phrasings"


class Phrasing(NamedTuple):
    text: str
    entries: tuple[str, ...]

    def topic_in(self, format_: Format) -> str:
        for entry in self.entries:
            if entry not in RULES or format_.has_rule(entry):
                return standing_for(entry, format_)
        return NOT_IN + format_.key


def read_phrasings() -> Iterator[Phrasing]:
    for path in sorted(FOLDER.glob("*.txt")):
        entries: tuple[str, ...] = ()
        for line in filter(None, path.read_text("utf-8").splitlines()):
            if line.startswith("["):
                entries = tuple(line.strip("[]").split())
            else:
                yield Phrasing(line, entries)


def standing_for(topic: str, format_: Format | None) -> str:
    """The variant's rule, where one says all that there is to say about a keyword here."""
    keyword = KEYWORDS.get(topic)
    if format_ and keyword and keyword.settled_by and not keyword.on_the_board:
        return keyword.settled_by if format_.has_rule(keyword.settled_by) else topic
    return topic


def is_possible(topic: str, format_: Format) -> bool:
    """Whether a question asked in this format can be about this topic."""
    if topic in RULES:
        return format_.has_rule(topic)
    if topic.startswith(NOT_IN):
        return topic == NOT_IN + format_.key
    return standing_for(topic, format_) == topic
