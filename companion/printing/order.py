"""What someone has asked to print, checked and with its defaults filled in."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from companion.engine import Grid, deal_map_code, grid_for, open_map, table_rules
from companion.errors import BadInputError
from companion.printing.templates import PAPERS, SHEETS, SIZES, THEMES, BoardSize, Paper, Theme
from companion.rulebook import FORMATS, OPTIONS, Format, HouseRules, find_format, house_rules
from companion.text import counted, listed, one_line

MAX_NAME = 60
# A longer address makes a QR code too fine to scan, and leaves no room beneath it.
MAX_URL = 120
Choice = TypeVar("Choice")


class SavedRuling(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def rule(self) -> str | None: ...
    @property
    def question(self) -> str: ...


class OwnRuling(NamedTuple):
    text: str
    rule: str | None
    question: str


@dataclass(frozen=True, slots=True)
class Order:
    """`map_code` is None for a blank board, and `url` where there is no address for QR codes."""

    sheet: str
    rules: HouseRules
    paper: Paper
    size: BoardSize
    theme: Theme
    names: tuple[str, ...]
    map_code: str | None
    url: str | None
    rulings: tuple[OwnRuling, ...]
    with_rulebook: bool
    booklet: bool

    @property
    def format(self) -> Format:
        assert self.rules.format, "only the rulebook is printed without a format"
        return self.rules.format

    @property
    def players(self) -> int:
        return self.rules.players or self.format.usual_players

    @property
    def grid(self) -> Grid:
        return grid_for(self.players, self.rules.options.columns)

    @property
    def terrain(self) -> Mapping[str, str]:
        return open_map(self.map_code).terrain if self.map_code else {}


def rules_for(
    sheet: str, format_key: str | None, players: int | None, chosen: Mapping[str, Any]
) -> HouseRules:
    """The table's rules. A format or number of players left unsaid is the likeliest one."""
    usual = _chosen("sheet", sheet, SHEETS).formats
    if format_key:
        candidates = [find_format(format_key)]
    else:
        # Options that no format takes are best refused without naming one.
        house_rules(None, None, chosen)
        formats = [FORMATS[key] for key in usual or FORMATS]
        seated = [each for each in formats if (players or 0) <= each.max_players]
        candidates = seated or [max(formats, key=lambda each: each.max_players)]
        if not usual:
            house_rules(candidates[0].key, players)
            return table_rules(None, players, chosen)
    parts = {OPTIONS[key].part for key in chosen if key in OPTIONS}
    format_ = next((each for each in candidates if parts <= set(each.parts)), candidates[0])
    if players is None:
        players = _usual_players(format_, chosen)
    return table_rules(format_.key, players, chosen)


def _usual_players(format_: Format, chosen: Mapping[str, Any]) -> int:
    code = house_rules(format_.key, None, chosen).options.map_code
    return format_.max_players if code and not open_map(code).columns else format_.usual_players


def new_order(
    sheet: str,
    rules: HouseRules,
    *,
    paper: str = "a4",
    size: str = "compact",
    theme: str = "colour",
    names: Sequence[str] = (),
    blank: bool = False,
    url: str | None = None,
    rulings: Iterable[SavedRuling] = (),
    with_rulebook: bool = False,
    booklet: bool = False,
) -> Order:
    """Unless the board is `blank`, it shows the map of the rules' code, or a newly dealt one."""
    needs = _chosen("sheet", sheet, SHEETS).needs
    if rules.format and needs not in rules.format.parts:
        raise BadInputError(
            f"{rules.format.short_name} has no {needs}. "
            f"The {sheet} sheet is for the format {listed(SHEETS[sheet].formats, 'or')}."
        )
    if url and len(url) > MAX_URL:
        raise BadInputError(f"An address of more than {MAX_URL} characters is too long to print.")
    map_code = None
    if not blank and rules.format and "board" in rules.format.parts:
        options = rules.options
        map_code = options.map_code or deal_map_code(
            options.columns, options.land_types, secrets.token_hex()
        )
    return Order(
        sheet,
        rules,
        _chosen("paper", paper, PAPERS),
        _chosen("size", size, SIZES),
        _chosen("theme", theme.lower().replace("color", "colour"), THEMES),
        _checked_names(names, rules.players),
        map_code,
        url,
        tuple(OwnRuling(each.text, each.rule, each.question) for each in rulings),
        with_rulebook,
        booklet,
    )


def _chosen(kind: str, key: str, choices: Mapping[str, Choice]) -> Choice:
    if key.lower() not in choices:
        raise BadInputError(f"There is no {kind} {key[:40]!r}. Choose {listed(choices, 'or')}.")
    return choices[key.lower()]


def _checked_names(names: Sequence[str], players: int | None) -> tuple[str, ...]:
    if players and len(names) > players:
        raise BadInputError(f"There are {len(names)} names for {counted(players, 'player')}.")
    tidied = tuple(one_line(name) for name in names)
    for name in tidied:
        if len(name) > MAX_NAME:
            raise BadInputError(f"The name {name[:20]!r}… has more than {MAX_NAME} characters.")
    return tidied
