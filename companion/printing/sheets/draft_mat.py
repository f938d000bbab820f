"""The draft mat: a numbered slot for each card of the Draft Zone, and one for each shared pile."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import TypeVar

from companion.printing import art
from companion.printing.flow import gap, paragraph, stack
from companion.printing.furniture import (
    MASTHEAD,
    Sheet,
    masthead,
    notice_line,
    page_around,
    ruled_pages,
    work_area,
)
from companion.printing.lettering import BOLD, DISPLAY, ITALIC, REGULAR, Style
from companion.printing.order import Order
from companion.printing.shapes import WHITE, Box, Group, Item, Page, Shape, circle, rectangle
from companion.printing.templates import CONTENTS, SLEEVE, Theme
from companion.rulebook import ORIGINS, draft_size_for, wording
from companion.text import counted

_PILES: dict[str, str] = CONTENTS["piles"]
# A card hides whatever is printed in its slot, so a tab at its side repeats the number or name.
_TAB = 11
_WIDTH, _HEIGHT = SLEEVE[0] + _TAB + 7, SLEEVE[1] + 2
_NOTICE = 3.5
_POSTER_ROW = 9
_NO_GAPS = "Slide cards towards 1 to close gaps"
# A number is a slot of the Draft Zone, and a name is a pile.
_Slot = int | str
_Thing = TypeVar("_Thing")


def lay_out(order: Order) -> Sheet:
    size = order.rules.options.draft_size or draft_size_for(order.players)
    numbers: list[_Slot] = list(range(1, size + 1))
    piles: list[_Slot] = list(_PILES)
    ways = order.paper.ways
    if order.paper.grows:
        across = max(min(size, _POSTER_ROW), len(piles))
        down = ceil(size / across) + 1
        ways = (page_around(across * _WIDTH, down * _HEIGHT + MASTHEAD + _NOTICE),)

    layouts = []
    for way in reversed(ways):
        area = work_area(*way)
        across, down = int(area.width // _WIDTH), int((area.height - _NOTICE) // _HEIGHT)
        apart = [_split(numbers, across), _split(piles, across)]
        # In order of preference: the piles on pages of their own, on rows of their own, or neither.
        layouts += [
            (way, [page for rows in apart for page in _split(rows, down)]),
            (way, _split([row for rows in apart for row in rows], down)),
            (way, _split(_split(numbers + piles, across), down)),
        ]
    way, pages = min(layouts, key=lambda layout: len(layout[1]))
    return Sheet(
        ruled_pages("Draft mat", [_page(way, rows, order) for rows in pages], order.theme),
        f"{counted(size + len(piles), 'slot')}, {SLEEVE[0]:g} × {SLEEVE[1]:g} mm",
        "Nothing to cut. Lay it out in the middle of the table.",
    )


def _split(things: Sequence[_Thing], length: int) -> list[Sequence[_Thing]]:
    return [things[start : start + length] for start in range(0, len(things), length)]


def _page(way: tuple[float, float], rows: Sequence[Sequence[_Slot]], order: Order) -> Page:
    area = work_area(*way)
    items = [notice_line(area, order.theme)]
    top, spare = area.y, area.height - _NOTICE - len(rows) * _HEIGHT
    if spare >= MASTHEAD:
        band = masthead("Draft mat", order.format.name, area.width, order.theme)
        items.append(Group(band.items, area.x, area.y))
        top, spare = top + MASTHEAD, spare - MASTHEAD
    for down, row in enumerate(rows):
        left = area.middle[0] - len(row) * _WIDTH / 2
        for across, slot in enumerate(row):
            cell = Box(left + across * _WIDTH, top + spare / 2 + down * _HEIGHT, _WIDTH, _HEIGHT)
            middle = cell.centred(*SLEEVE)
            box = replace(middle, x=middle.x + _TAB / 2)
            items += (
                _numbered(slot, box, order) if isinstance(slot, int) else _pile(slot, box, order)
            )
    return Page(*way, items)


def _frame(box: Box, tab: float, colour: str, theme: Theme) -> list[Item]:
    ear = Box(box.x - _TAB, box.y + 5, _TAB + 3, tab)
    return [
        Shape(rectangle(ear, 2.5), colour if theme.filled else None, colour, 0.5),
        Shape(rectangle(box, 3.5), theme.ground, colour, 0.5),
        Shape(rectangle(box.inset(2), 2), None, theme.gold, 0.2),
    ]


def _numbered(number: int, box: Box, order: Order) -> list[Item]:
    theme, (x, y) = order.theme, box.middle
    tab = Style(BOLD, 20, WHITE if theme.filled else theme.ink)
    return [
        *_frame(box, 16, theme.accent, theme),
        tab.at(box.x - _TAB / 2, box.y + 13, str(number), "centre"),
        Shape(circle(x, y, 19), WHITE, theme.gold, 0.5),
        Shape(circle(x, y, 17.5), None, theme.gold, 0.2),
        Style(DISPLAY, 58, theme.band if theme.filled else theme.line).at(
            x, y, str(number), "centre"
        ),
        Style(DISPLAY, 14, theme.soft).at(x, box.bottom - 17, "Draft Zone", "centre"),
        # The app numbers the cards that are left, and not the slots that they began in.
        Style(ITALIC, 9, theme.soft).at(x, box.bottom - 9, _NO_GAPS, "centre"),
    ]


def _pile(name: str, box: Box, order: Order) -> list[Item]:
    theme, width = order.theme, box.width - 12
    rule = wording(_PILES[name], order.rules)
    origin = ORIGINS[rule.clauses[0].origin]
    words = stack(
        [
            paragraph(rule.lead, Style(REGULAR, 10, theme.ink), width, "centre"),
            gap(2),
            paragraph(origin, Style(ITALIC, 9, theme.soft), width, "centre"),
        ]
    )
    tab = Style(DISPLAY, 17, WHITE if theme.filled else theme.ink)
    length = tab.width(name) + 10
    icon = Shape(art.ICONS[name], theme.band if theme.filled else theme.line)
    return [
        *_frame(box, length, theme.band, theme),
        Group([tab.at(0, 0, name, "centre")], box.x - _TAB / 2, box.y + 5 + length / 2, turn=-90),
        art.symbol(icon, box.middle[0], box.y + 28, 26),
        Group(words.items, box.x + 6, box.y + 49),
    ]
