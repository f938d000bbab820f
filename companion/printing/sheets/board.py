"""The board: its squares and home rows, a piece to a page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.engine import position
from companion.printing import art
from companion.printing.board_plan import BoardPlan, divide, plan_board
from companion.printing.fit import centimetres
from companion.printing.furniture import (
    Sheet,
    cut_lines,
    page_around,
    player_name,
    ruled_pages,
    work_area,
)
from companion.printing.lettering import BOLD, DISPLAY, REGULAR, Style
from companion.printing.order import Order
from companion.printing.shapes import (
    WHITE,
    Box,
    Group,
    Item,
    Page,
    Shape,
    line,
    polygon,
    rectangle,
    tint,
)
from companion.printing.sheets.board_guide import POSTER_STRIP, Guide
from companion.symbols import SEATS

_FACING = {"south": 0, "west": 90, "north": 180, "east": 270}
# Room for the cut marks on the far side of a piece, and on both sides together.
_MARKS, _BESIDE = 2, 5.5


@dataclass(frozen=True, slots=True)
class _Placing:
    """Where a piece lies on its page, and the room that is left beside it."""

    page: tuple[float, float]
    piece: Box
    spare: Box


def lay_out(order: Order) -> Sheet:
    plan = plan_board(order.grid, order.size)
    ways = order.paper.ways
    if order.paper.grows:
        ways = (page_around(max(plan.box.width + 2 * _MARKS, 190), plan.box.height + POSTER_STRIP),)
    pieces = divide(plan, [(area.width, area.height) for area in (work_area(*way) for way in ways)])
    guide = Guide(order, plan, pieces)
    pages = []
    for number, piece in enumerate(pieces):
        placing = _place(piece, plan.box, ways, guide)
        at, area = placing.piece, work_area(*placing.page)
        items = [
            Group(list(_piece(order, plan, piece, pieces)), at.x - piece.x, at.y - piece.y),
            cut_lines(at, (at.x, at.right), (at.y, at.bottom), area, order.theme.ink),
            *guide.beside(number, placing.spare),
        ]
        pages.append(Page(*placing.page, items))
    if not guide.printed:
        pages.append(guide.on_its_own_page())
    finished = centimetres(plan.box.width, plan.box.height)
    return Sheet(ruled_pages("Board", pages, order.theme), finished, guide.making)


def picture(order: Order) -> Page:
    """The board as it lies on the table."""
    plan = plan_board(order.grid, order.size)
    whole = plan.box
    items = [*_piece(order, plan, whole, [whole]), Shape(rectangle(whole), None, order.theme.ink)]
    return Page(whole.width + 2, whole.height + 2, [Group(items, 1, 1)])


def _place(piece: Box, board: Box, ways: Sequence[tuple[float, float]], guide: Guide) -> _Placing:
    """Prefers an upright page, and the guide on the board's outer side, where it can stay on."""
    placings = []
    for way in ways:
        area = work_area(*way)
        across, down = area.width - piece.width, area.height - piece.height
        if across < 0 or down < 0:
            continue
        middle = area.centred(piece.width, piece.height)
        if piece.middle[0] < board.middle[0]:
            x, column_x = area.right - _MARKS - piece.width, area.x
        else:
            x, column_x = area.x + _MARKS, area.x + piece.width + _BESIDE
        aside = Box(x, middle.y, piece.width, piece.height)
        top = min(middle.y - area.y, 20)
        column = Box(column_x, area.y + top, across - _BESIDE, area.height - 2 * top)
        above = Box(middle.x, area.y + _MARKS, piece.width, piece.height)
        strip = Box(area.x, area.y + piece.height + _BESIDE, area.width, down - _BESIDE)
        placings += [
            _Placing(way, aside, column),
            _Placing(way, above, strip),
            _Placing(way, middle, Box(0, 0, 0, 0)),
        ]
    return next((each for each in placings if guide.fits(each.spare)), placings[2])


def _piece(order: Order, plan: BoardPlan, piece: Box, pieces: Sequence[Box]) -> Iterator[Item]:
    theme = order.theme
    squares = {name: box for name, box in plan.squares.items() if box.overlap(piece)}
    grid = "".join(rectangle(box) for box in squares.values())
    if theme.filled and grid:
        yield Shape(grid, theme.ground)
    for seat, home in enumerate(plan.homes):
        if part := home.overlap(piece):
            parts = (home.overlap(each) for each in pieces)
            longest = max(filter(None, parts), key=lambda box: box.width * box.height)
            yield _home_row(order, plan, seat, part, named=part == longest)
    if grid:
        yield Shape(grid, None, theme.soft, 0.3)
    terrain = order.terrain
    for name, box in squares.items():
        yield from _square(order, name, box, terrain.get(name))
    yield from _alignment_marks(order, plan, piece, pieces)


def _square(order: Order, name: str, box: Box, terrain: str | None) -> Iterator[Item]:
    size, theme = order.size, order.theme
    window = box.centred(*size.picture)
    if terrain:
        yield art.land(terrain, window, theme)
    elif theme.filled:
        yield Shape(rectangle(window, window.width * 0.055), tint(theme.line, 0.3))
    yield art.places(box, theme)
    x, y = box.x + size.coordinate[0], box.y + size.coordinate[1]
    if theme.filled:
        plate = Box(x, y, 0, 0).centred(size.lettering * 0.8, size.lettering * 0.44)
        yield Shape(rectangle(plate, plate.height / 2), WHITE)
    yield Style(BOLD, size.lettering, theme.ink).at(x, y, name, "centre")


def _home_row(order: Order, plan: BoardPlan, seat: int, part: Box, named: bool) -> Group:
    """Drawn about its middle, as its player sees it."""
    theme, colour, edge = order.theme, SEATS[seat].colour, order.grid.edges[seat]
    sideways = edge in ("west", "east")
    length, depth = (part.height, part.width) if sideways else (part.width, part.height)
    strip = Box(0, 0, 0, 0).centred(length, depth)
    unit = (depth / 24) ** 0.6
    band = Box(strip.x, strip.bottom - 7 * unit, length, 7 * unit)
    items: list[Item] = []
    if theme.filled:
        items += [Shape(rectangle(strip), tint(colour, 0.12)), Shape(rectangle(band), colour)]
    else:
        items.append(Shape(line((band.x, band.y), (band.right, band.y)), None, colour, 0.4))
    items.append(Shape(rectangle(strip), None, theme.soft, 0.3))

    ink, y = WHITE if theme.filled else theme.ink, band.middle[1]
    words = player_name(order, seat) if named else "Home row"
    style = Style(BOLD, 12 * unit, ink) if named else Style(DISPLAY, 11 * unit, ink)
    style = style.fitted(words, length - 16 * unit)
    items.append(style.at(0, y, words, "centre"))
    badge = Shape(SEATS[seat].path, WHITE if theme.filled else colour)
    for side in (-1, 1):
        items.append(art.symbol(badge, side * (style.width(words) / 2 + 4.5 * unit), y, 3.8 * unit))

    # The guide gets trimmed off, and the code should stay with the board.
    if named and seat == 0 and order.map_code:
        code = Style(REGULAR, 6.5 * unit, theme.soft)
        code = code.fitted(f"Map {order.map_code}", length - 4)
        items.append(code.at(strip.x + 2, band.y - 2 * unit, f"Map {order.map_code}"))

    # Tiles and fog hide the squares' own names, so the edge repeats their letters or numbers.
    edge_style = Style(REGULAR, 8 * unit, colour if theme.filled else theme.soft)
    for name in order.grid.nearest_rows[seat]:
        along = plan.squares[name].middle[sideways] - part.middle[sideways]
        if abs(along) < length / 2:
            label = str(position(name)[1] + 1) if sideways else name[0]
            x = along if edge in ("south", "west") else -along
            items.append(edge_style.at(x, strip.y + 3 * unit, label, "centre"))
    return Group(items, *part.middle, turn=_FACING[edge])


def _alignment_marks(
    order: Order, plan: BoardPlan, piece: Box, pieces: Sequence[Box]
) -> Iterator[Item]:
    """Half a diamond wherever a grid line meets a seam. The next page has the other half."""
    reach = 1.7 * (order.size.square / 36) ** 0.7
    halves = []
    for other in pieces:
        for x, inward in ((piece.x, reach), (piece.right, -reach)):
            if other != piece and x == (other.right if inward > 0 else other.x):
                top, bottom = max(piece.y, other.y), min(piece.bottom, other.bottom)
                halves += [
                    polygon((x, y - reach), (x + inward, y), (x, y + reach))
                    for y in _stations(plan.ys, top, bottom)
                ]
        for y, inward in ((piece.y, reach), (piece.bottom, -reach)):
            if other != piece and y == (other.bottom if inward > 0 else other.y):
                left, right = max(piece.x, other.x), min(piece.right, other.right)
                halves += [
                    polygon((x - reach, y), (x, y + inward), (x + reach, y))
                    for x in _stations(plan.xs, left, right)
                ]
    if halves:
        yield Shape("".join(halves), order.theme.ink)


def _stations(lines: Sequence[float], start: float, end: float) -> list[float]:
    if end <= start:
        return []
    return [each for each in lines if start < each < end] or [start + (end - start) / 4]
