"""The page for asking, the rulebook, and a page for each rule."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, render_template, request
from werkzeug.exceptions import NotFound

from companion.judge import KEYWORDS, Keyword, entry_wording
from companion.judge.answers import is_entry, link_to
from companion.judge.tools import TOOLS
from companion.judge.tools.how_to_play import how_to_play
from companion.rulebook import (
    CHAPTERS,
    FORMATS,
    OPTIONS,
    ORIGINS,
    RULES,
    HouseRules,
    Wording,
    house_rules,
)
from companion.store import Ruling
from companion.web.context import requested_table

blueprint = Blueprint("rule_pages", __name__)

# They change the terrain, and no rule's wording.
_UNREMARKED = ("map_code", "land_types")


@dataclass(frozen=True, slots=True)
class Reader:
    """The table whose rules a page shows. `pairs` is the query that carries it to the next page."""

    rules: HouseRules
    game: str | None
    names: tuple[str, ...]
    rulings: list[Ruling]
    pairs: list[tuple[str, str]]

    @property
    def query(self) -> str:
        return f"?{urlencode(self.pairs, safe='=')}" if self.pairs else ""

    @property
    def changed_options(self) -> list[str]:
        """The options that differ from the defaults, in words."""
        format_ = self.rules.format
        usual = house_rules(format_.key if format_ else None, self.rules.players).applicable()
        return [
            f"{OPTIONS[key].label}: {_option_value(key, value)}"
            for key, value in self.rules.applicable().items()
            if value != usual[key] and key not in _UNREMARKED
        ]

    def has(self, rule_id: str) -> bool:
        return rule_id not in RULES or not self.rules.format or self.rules.format.has_rule(rule_id)

    def worded(self, rule_id: str, table: HouseRules | None = None) -> Wording:
        return entry_wording(rule_id, table or self.rules)

    def chapters(self) -> dict[str, list[str]]:
        """The ids in each chapter that this table plays."""
        found = {c.title: [rule.id for rule in c.rules if self.has(rule.id)] for c in CHAPTERS}
        return {title: rules for title, rules in found.items() if rules}


def requested_reader() -> Reader:
    rules, names, rulings = requested_table()
    if game := request.args.get("game"):
        return Reader(rules, game, names, rulings, [("game", game)])
    pairs = [
        (key, value)
        for key in ("format", "players", "option")
        for value in request.args.getlist(key)[: None if key == "option" else 1]
        if value
    ]
    # Without a game, only the phone knows whose rulings to show.
    return Reader(rules, None, names, [], pairs)


def render_for(reader: Reader, template: str, **values: Any) -> str:
    return render_template(
        template,
        reader=reader,
        origins=ORIGINS,
        formats=FORMATS,
        keyword_groups=_keyword_groups(),
        link_to=link_to,
        **values,
    )


@blueprint.get("/ask")
def ask_page() -> str:
    names = {
        "origins": ORIGINS,
        "formats": {key: each.short_name for key, each in FORMATS.items()},
        "origin_of": {rule.id: rule.origin for rule in RULES.values()},
    }
    return render_for(requested_reader(), "ask.html", tools=TOOLS, names=names)


@blueprint.get("/rules")
def rulebook() -> str:
    reader = requested_reader()
    shown = [reader.rules.format] if reader.rules.format else FORMATS.values()
    primers = [(format_, how_to_play(format_, reader.rules)) for format_ in shown]
    return render_for(reader, "rules.html", primers=primers)


@blueprint.get("/rules/<rule>")
def one_rule(rule: str) -> str:
    if not is_entry(rule):
        raise NotFound(f"There is no rule {rule[:80]!r}. The Rules page lists them all.")
    reader = requested_reader()
    groups = {title: [each.id for each in found] for title, found in _keyword_groups().items()}
    chapters = reader.chapters() | groups
    in_order = [each for rules in chapters.values() for each in rules]
    return render_for(
        reader,
        "rule.html",
        rule=reader.worded(rule),
        chapter=next((title for title, rules in chapters.items() if rule in rules), None),
        applies_to=RULES[rule].formats if rule in RULES else tuple(FORMATS),
        previous={after: before for before, after in pairwise(in_order)}.get(rule),
        following=dict(pairwise(in_order)).get(rule),
    )


def _keyword_groups() -> dict[str, list[Keyword]]:
    groups: dict[str, list[Keyword]] = {each.group: [] for each in KEYWORDS.values()}
    for keyword in sorted(KEYWORDS.values(), key=lambda each: each.title):
        groups[keyword.group].append(keyword)
    return groups


def _option_value(key: str, value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return OPTIONS[key].choices.get(str(value), str(value)).lower()
