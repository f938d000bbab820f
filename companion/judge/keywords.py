"""Magic's keywords in our own words, and how each works in these formats."""

import tomllib
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from companion.rulebook import RULES, Clause, HouseRules, Wording, wording

DATA = Path(__file__).with_name("data")
_GROUPS = {
    "evergreen": "Evergreen keywords",
    "actions": "Keyword actions",
    "ravnica": "Ravnica mechanics",
    "occasional": "Other keywords",
}


class Keyword(BaseModel):
    """`settled_by` is the variant's rule that takes over from the keyword on the board."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: str = Field(pattern=r"^keyword\.[a-z-]+$")
    title: str
    group: str
    other_names: tuple[str, ...] = ()
    cr: tuple[str, ...] = Field(min_length=1)
    says: tuple[str, ...] = Field(min_length=1)
    settled_by: str | None = None
    with_shared_zones: str | None = None
    on_the_board: str | None = None
    related: tuple[str, ...] = ()

    @property
    def names(self) -> set[str]:
        """What cards and players call it, in lower case."""
        return {self.title.lower(), self.id.removeprefix("keyword."), *self.other_names}

    @property
    def is_everyday_word(self) -> bool:
        """Words like "cast" and "play" turn up in questions on every topic."""
        return self.group == _GROUPS["actions"]

    def wording(self, table: HouseRules | None = None) -> Wording:
        """The entry with the notes that apply at this table: all of them, if it has no format."""
        format_ = table.format if table else None
        parts = format_.parts if format_ else ("draft", "board")
        lead, *rest = self.says
        if self.settled_by and format_ and "board" in parts:
            lead = f"In ordinary Magic, {lead[0].lower()}{lead[1:]}"
        cited = f"{lead.removesuffix('.')} (CR {', '.join(self.cr)})."
        clauses = [Clause(text, "magic", aside=False) for text in (cited, *rest)]
        if self.with_shared_zones and "draft" in parts:
            text = self.with_shared_zones
            if format_ is None and "shared" not in text:
                text = f"In Tower: {text}"
            clauses.append(Clause(text, "ruling", aside=False))
        if self.settled_by and "board" in parts:
            rule = wording(self.settled_by, table)
            text = f"On the board this rule comes first: {rule.lead}"
            clauses.append(Clause(text, rule.clauses[0].origin, aside=False))
        if self.on_the_board and "board" in parts:
            clauses.append(Clause(self.on_the_board, "ruling", aside=False))
        related = tuple(
            other
            for other in (self.settled_by, *self.related)
            if other and (other not in RULES or not format_ or format_.has_rule(other))
        )
        return Wording(self.id, self.title, "magic", tuple(clauses), related)


KEYWORDS = {
    entry["id"]: Keyword(group=group, **entry)
    for name, group in _GROUPS.items()
    for entry in tomllib.loads((DATA / "keywords" / f"{name}.toml").read_text("utf-8"))["keyword"]
}
_BY_NAME = {name: keyword for keyword in KEYWORDS.values() for name in keyword.names}


def find_keyword(name: str) -> Keyword | None:
    """The entry for a keyword as card data spells it, such as 'Jump-start' or 'Swampwalk'."""
    name = name.lower()
    for family in ("landwalk", "cycling", "hexproof", "kicker"):
        if family in name:
            return _BY_NAME[family]
    return _BY_NAME.get(name)


def outranking(entry: str, table: HouseRules) -> list[str]:
    """The variant's rule that takes over from this keyword at this table, if one does."""
    rule = KEYWORDS[entry].settled_by if entry in KEYWORDS else None
    return [rule] if rule and (not table.format or table.format.has_rule(rule)) else []
