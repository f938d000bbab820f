"""What the judge hands back, and what it needs to know of cards and saved rulings."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol

from pydantic import BaseModel, ConfigDict

from companion.judge.keywords import KEYWORDS
from companion.rulebook import FORMATS, ORIGINS, RULES, HouseRules, Origin, Wording, wording

Source = Origin | Literal["table"]


class Card(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def type_line(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def keywords(self) -> Sequence[str]: ...
    @property
    def rulings(self) -> Sequence[str]: ...


class SavedRuling(Protocol):
    """A playgroup's own decision, attached to a rule or on its own."""

    @property
    def id(self) -> str | int: ...
    @property
    def text(self) -> str: ...
    @property
    def rule(self) -> str | None: ...
    @property
    def question(self) -> str: ...


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class Sentence(_Record):
    text: str
    origin: Source
    aside: bool = False


class Link(_Record):
    rule: str
    title: str


class Summary(Link):
    lead: str


class Answer(_Record):
    rule: str
    title: str
    origin: Source
    origin_label: str
    lead: str
    text: str
    clauses: tuple[Sentence, ...]
    related: tuple[Link, ...] = ()
    formats: tuple[str, ...] = tuple(FORMATS)
    edition: str | None = None
    ruling: str | int | None = None


class CardAnswer(_Record):
    name: str
    type_line: str
    text: str
    rulings: tuple[str, ...]
    rules: tuple[Summary, ...]


class Verdict(_Record):
    """`note` says why there is no answer, or what to bear in mind about the first."""

    covered: bool
    confident: bool
    answers: tuple[Answer, ...] = ()
    cards: tuple[CardAnswer, ...] = ()
    note: str | None = None

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


def is_entry(rule_id: str) -> bool:
    """Whether this is a rule of the variants or a keyword entry."""
    return rule_id in RULES or rule_id in KEYWORDS


def entry_wording(rule_id: str, table: HouseRules | None = None) -> Wording:
    return KEYWORDS[rule_id].wording(table) if rule_id in KEYWORDS else wording(rule_id, table)


def link_to(rule_id: str) -> Link:
    return Link(rule=rule_id, title=(KEYWORDS.get(rule_id) or RULES[rule_id]).title)


def entry_answer(rule_id: str, table: HouseRules) -> Answer:
    worded = entry_wording(rule_id, table)
    return Answer(
        rule=rule_id,
        title=worded.title,
        origin=worded.origin,
        origin_label=ORIGINS[worded.origin],
        lead=worded.lead,
        text=worded.text,
        clauses=tuple(
            Sentence(text=each.text, origin=each.origin, aside=each.aside)
            for each in worded.clauses
        ),
        related=tuple(map(link_to, worded.related)),
        formats=RULES[rule_id].formats if rule_id in RULES else tuple(FORMATS),
    )
