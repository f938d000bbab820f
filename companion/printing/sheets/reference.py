"""The reference sheet: as many of the most needed rules as fit, at 10 points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import urlencode

from companion.printing.flow import gap, paragraph, stack
from companion.printing.furniture import Sheet, masthead, printable_area, qr_code
from companion.printing.lettering import REGULAR, Block, Style
from companion.printing.order import Order
from companion.printing.shapes import Box, Group, Page, Shape, rectangle
from companion.printing.sheets.columns import Columns, column_width
from companion.printing.sheets.diagrams import FIGURES
from companion.printing.sheets.rule_text import SIZE, Setter
from companion.printing.templates import CONTENTS
from companion.rulebook import NOTICE, RULES, Clause, HouseRules, Origin, house_rules, wording
from companion.text import counted

_CONTENTS = CONTENTS["reference"]
_PADDING = 1.8
# A spare rule is not worth a crowded page.
_AIR = 6
_QR = 21
# These say what the board looks like, which the board itself shows.
_NOT_RULES = ("map_code", "land_types")


@dataclass(frozen=True, slots=True, eq=False)
class _Entry:
    section: str
    blocks: Sequence[Block]
    origins: frozenset[Origin]
    spare: int


def lay_out(order: Order) -> Sheet:
    paper, theme = order.paper, order.theme
    width = printable_area(*paper.text_page).width
    setter = Setter(column_width(paper), theme)
    entries, own = list(_entries(order, setter)), setter.own_rulings(order)
    notice = paragraph(NOTICE, Style(REGULAR, SIZE, theme.soft), width)
    origins = {origin for entry in entries for origin in entry.origins}
    columns = Columns(paper, _head(order, width, origins), lambda _: notice)

    def blocks(chosen: set[_Entry]) -> list[Block]:
        sections = groupby((each for each in entries if each in chosen), lambda each: each.section)
        found = []
        for title, its_entries in sections:
            found += setter.heading(title)
            found += [block for entry in its_entries for block in entry.blocks]
        return found + own

    chosen = {entry for entry in entries if not entry.spare}
    most = max(_CONTENTS["pages"][order.format.key], columns.count_pages(blocks(chosen)))
    for entry in sorted(entries, key=lambda entry: entry.spare):
        if entry not in chosen and columns.count_pages(blocks(chosen | {entry}), _AIR) <= most:
            chosen.add(entry)

    pages = columns.pages(blocks(chosen))
    if paper.grows:
        side_by_side = [Group(page.items, at * paper.width) for at, page in enumerate(pages)]
        pages = [Page(len(pages) * paper.width, paper.height, side_by_side)]
    return Sheet(pages, counted(len(chosen), "rule"), "Nothing to cut. Keep it by the table.")


def _entries(order: Order, setter: Setter) -> Iterator[_Entry]:
    wanted = [(part["title"], rule) for part in _CONTENTS["section"] for rule in part["rules"]]
    usual = house_rules(order.format.key, order.players)
    for section, choice in wanted:
        if not order.format.has_rule(choice["id"]) or choice.get("not_in") == order.format.key:
            continue
        clauses = _said(choice["id"], order.rules)
        changed = set(clauses) - set(_said(choice["id"], usual))
        if choice.get("spare") == "never" and not changed:
            continue
        sentences = choice.get("sentences", 1)
        clauses = [each for at, each in enumerate(clauses) if at < sentences or each in changed]
        title = RULES[choice["id"]].title
        if "figure" in choice:
            inner = Setter(setter.width - 2 * _PADDING, order.theme)
            figure = FIGURES[choice["figure"]](order, inner)
            blocks = _panel(stack([*inner.rule(title, clauses), gap(0.5), figure]), setter)
        else:
            blocks = setter.rule(title, clauses)
        origins = frozenset(clause.origin for clause in clauses)
        yield _Entry(section, blocks, origins, 0 if changed else choice.get("spare", 0))


def _panel(content: Block, setter: Setter) -> list[Block]:
    box, theme = Box(0, 0.3, setter.width, content.height + 2 * _PADDING), setter.theme
    frame = Shape(rectangle(box, 2), theme.ground, theme.line, 0.2)
    return [Block([frame, Group(content.items, _PADDING, 0.3 + _PADDING)], box.bottom), gap(1.4)]


def _said(rule_id: str, rules: HouseRules) -> list[Clause]:
    return list(wording(rule_id, rules).without_asides().clauses)


def _head(order: Order, width: float, origins: set[Origin]) -> Block:
    theme = order.theme
    beside = width - _QR - 4 if order.url else width
    band = masthead(order.format.name, counted(order.players, "player"), beside, theme, 18)
    left = stack([band, Setter(beside, theme).legend(origins)])
    if not order.url:
        return stack([left, gap(2)])
    address = _address(order)
    words = paragraph(address, Style(REGULAR, SIZE, theme.soft), width, "right")
    top = Block([*left.items, qr_code(address, width - _QR, 0, _QR)], _QR + 2.5)
    return stack([top, words, gap(2)])


def _address(order: Order) -> str:
    usual = house_rules(order.format.key, order.players).applicable()
    query = [("format", order.format.key)]
    for key, value in order.rules.applicable().items():
        if value != usual[key] and key not in _NOT_RULES:
            query.append(("option", f"{key}={value}".lower()))
    return f"{order.url}/rules?{urlencode(query, safe='=')}"
