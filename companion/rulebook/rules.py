"""The rules, and their wording under a table's options."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import Field, field_validator

from companion.rulebook.data_files import Data, read
from companion.rulebook.formats import FORMATS, Format
from companion.rulebook.options import HouseRules, Options, house_rules

Origin = Literal["house", "classic", "magic", "ruling"]
ORIGINS: dict[Origin, str] = {
    "house": "House rule",
    "classic": "Original variant",
    "magic": "Ordinary Magic",
    "ruling": "Our ruling",
}


class _Sentence(Data):
    text: str
    origin: Origin | None = None
    aside: bool = False
    when: dict[str, Any] = Field(default_factory=dict)
    unless: dict[str, Any] = Field(default_factory=dict)
    # For a sentence that holds only in formats that also have, or do not have, another rule.
    beside: str | None = None
    not_beside: str | None = None

    @field_validator("when", "unless")
    @classmethod
    def _known(cls, condition: dict[str, Any]) -> dict[str, Any]:
        Options.model_validate(condition)
        return condition

    def holds(self, values: dict[str, Any], format_: Format | None) -> bool:
        if self.beside and not (format_ and format_.has_rule(self.beside)):
            return False
        if self.not_beside and format_ and format_.has_rule(self.not_beside):
            return False
        return all(values[key] == value for key, value in self.when.items()) and not any(
            values[key] == value for key, value in self.unless.items()
        )


class Rule(Data):
    """Read its text through `wording`, since some sentences hold only under some options."""

    id: str = Field(pattern=r"^[a-z-]+\.[a-z-]+$")
    origin: Origin
    title: str
    says: tuple[_Sentence, ...] = Field(min_length=1)
    related: tuple[str, ...] = ()

    @field_validator("says", mode="before")
    @classmethod
    def _plain_sentences(cls, says: list[Any]) -> list[Any]:
        return [{"text": each} if isinstance(each, str) else each for each in says]

    @property
    def formats(self) -> tuple[str, ...]:
        return tuple(key for key, format_ in FORMATS.items() if format_.has_rule(self.id))


class Chapter(Data):
    title: str
    rules: tuple[Rule, ...] = Field(alias="rule")


@dataclass(frozen=True, slots=True)
class Clause:
    """An aside gives a reason, or a reading that this table does not use."""

    text: str
    origin: Origin
    aside: bool


@dataclass(frozen=True, slots=True)
class Wording:
    """A rule as it reads at one table. The first clause is a sentence that can stand alone."""

    id: str
    title: str
    origin: Origin
    clauses: tuple[Clause, ...]
    related: tuple[str, ...]

    @property
    def lead(self) -> str:
        return self.clauses[0].text

    @property
    def text(self) -> str:
        """All the clauses, with a mark wherever the origin changes."""
        words, origin = [], self.origin
        for clause in self.clauses:
            if clause.origin != origin:
                origin = clause.origin
                words.append(f"{ORIGINS[origin]}:")
            words.append(clause.text)
        return " ".join(words)

    def without_asides(self) -> "Wording":
        return replace(self, clauses=tuple(each for each in self.clauses if not each.aside))


CHAPTERS = tuple(
    Chapter(**chapter)
    for name in ("table", "tower", "frontier", "frontier-tower")
    for chapter in read(name)["chapter"]
)
RULES = {rule.id: rule for chapter in CHAPTERS for rule in chapter.rules}


def wording(rule_id: str, table: HouseRules | None = None) -> Wording:
    """The rule under this table's options. A rule of another format reads as by default."""
    rule = RULES[rule_id]
    format_ = table.format if table else None
    if table is None or (format_ and not format_.has_rule(rule_id)):
        table, format_ = house_rules(), None
    values = dict(table.options)
    values["life"] = values["life"] or FORMATS[rule.formats[0]].life
    clauses = tuple(
        Clause(each.text.format_map(values), each.origin or rule.origin, each.aside)
        for each in rule.says
        if each.holds(values, format_) and not _lacks_a_value(each.text, values)
    )
    related = tuple(other for other in rule.related if not format_ or format_.has_rule(other))
    return Wording(rule.id, rule.title, rule.origin, clauses, related)


def _lacks_a_value(text: str, values: dict[str, Any]) -> bool:
    return "{" in text and any(f"{{{key}}}" in text for key in values if values[key] is None)
