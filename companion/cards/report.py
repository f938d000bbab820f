"""What the check of a library hands back. The page and `--json` show these very fields."""

from pydantic import BaseModel, ConfigDict, computed_field

from companion.cards.findings import Level
from companion.text import counted


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)


class ReportedFinding(_Record):
    """`lines` holds every line concerned, and `card_lines` those of each card in turn."""

    rule: str
    level: Level
    cards: list[str]
    lines: list[int]
    card_lines: list[list[int]]
    message: str


class Suggestion(_Record):
    name: str
    lines: list[int]
    nearest: str | None


class CitedRule(_Record):
    title: str
    origin: str
    text: str


class Report(_Record):
    """`approved` are the cards that would be up for review of their art, had nobody approved it."""

    format: str
    cards: int
    distinct: int
    unknown: list[str]
    suggestions: list[Suggestion]
    findings: list[ReportedFinding]
    rules: dict[str, CitedRule]
    approved: list[str]
    left_out: dict[str, int]
    notes: list[str]
    card_index: bool
    not_checked: list[str]
    charts: dict[str, dict[str, int]]
    rounds: dict[str, int]

    @property
    def breaks_a_rule(self) -> bool:
        return any(finding.level == "error" for finding in self.findings)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def summary(self) -> str:
        """The verdict in a line, which claims no more than was checked."""
        levels = [finding.level for finding in self.findings]
        parts = [
            counted(levels.count("error"), "error") if self.breaks_a_rule else "No errors found"
        ]
        if reviews := levels.count("review"):
            parts.append(f"{reviews:,} to review")
        if self.unknown:
            parts.append(counted(len(self.unknown), "unknown name"))
        return f"{', '.join(parts)}{'' if self.card_index else ', in a partial check'}."
