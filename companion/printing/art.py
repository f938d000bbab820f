"""The pictures: terrain, the four places, seats and icons."""

from functools import cache

from companion.engine import PLACES
from companion.printing.lettering import BOLD, DISPLAY, Style
from companion.printing.shapes import (
    WHITE,
    Box,
    Group,
    Item,
    Shape,
    Stamp,
    circle,
    rectangle,
    tint,
)
from companion.printing.templates import Theme, read
from companion.symbols import SEATS, TERRAINS

_ART = read("art")
ICONS: dict[str, str] = _ART["icon"]
ORIGIN_MARKS: dict[str, str] = _ART["origin"]
FOG = "fog"
_FOG_COLOUR = "#8794a5"
# Lettering and icons are sized for a picture this wide, and grow more slowly than it does.
LAND_SIDE = 33
_SYMBOL_BOX = 24
_SCENE_BOX = 100
# How far across and down a square each of PLACES lies.
CORNERS = dict(zip(PLACES, ((0, 0), (1, 0), (0, 1), (1, 1)), strict=True))


def symbol(shape: Shape, x: float, y: float, size: float) -> Group:
    """A shape drawn in a 24 by 24 box, with its middle at (x, y)."""
    return Group([shape], x - size / 2, y - size / 2, size / _SYMBOL_BOX)


def seat_symbol(seat: int, x: float, y: float, size: float, theme: Theme) -> Group:
    """The seat's shape in its colour: solid, or an outline where ink is being saved."""
    path, colour = SEATS[seat].path, SEATS[seat].colour
    outline = Shape(path, WHITE, colour, min(0.45 * _SYMBOL_BOX / size, 2))
    return symbol(Shape(path, colour) if theme.filled else outline, x, y, size)


def land(terrain: str, box: Box, theme: Theme) -> Group:
    """A terrain's picture with its name, or the fog that hides one."""
    unit = (box.width / LAND_SIDE) ** 0.8
    items: list[Item] = [_picture(terrain, box.width, box.height, theme)]
    if terrain != FOG:
        name = Style(DISPLAY, 7.5 * unit, theme.ink)
        y = box.height - 3.2 * unit
        plate = Box(0, y, box.width, 0).centred(15.5 * unit, 4 * unit)
        if theme.filled:
            items.append(Shape(rectangle(plate, 2 * unit), WHITE))
        items.append(name.at(box.width / 2, y, terrain.title(), "centre"))
    return Group(items, box.x, box.y)


@cache
def _picture(terrain: str, width: float, height: float, theme: Theme) -> Stamp:
    box = Box(0, 0, width, height)
    (x, y), radius = box.middle, width * 0.21
    items: list[Item] = []
    if theme.filled:
        items.append(Group(_scenery(terrain), (width - height) / 2, 0, height / _SCENE_BOX))
    if terrain == FOG:
        cloud = (
            Shape(ICONS[FOG], _FOG_COLOUR)
            if theme.filled
            else Shape(ICONS[FOG], None, theme.line, 0.5)
        )
        items.append(symbol(cloud, x, y, radius * 2))
    else:
        path, colour = TERRAINS[terrain].path, TERRAINS[terrain].colour
        if theme.filled:
            items.append(Shape(circle(x, y, radius), WHITE))
        items.append(Shape(circle(x, y, radius * 0.9), None, colour, radius * 0.045))
        items.append(symbol(Shape(path, colour), x, y - radius * 0.03, radius * 1.22))
    return Stamp(items, rectangle(box, width * 0.055))


def _scenery(terrain: str) -> list[Item]:
    items: list[Item] = []
    for layer in _ART["scenery"][terrain]:
        if "path" in layer:
            items.append(Shape(layer["path"], layer["colour"]))
        for x, foot, height in layer.get("plant", ()):
            plant = Shape(TERRAINS[terrain].path, layer["colour"])
            items.append(symbol(plant, x, foot - height / 2, height))
    return items


def places(square: Box, theme: Theme) -> Group:
    """The four places' icons, each in its corner of the square."""
    return Group([_places(square.width, theme)], square.x, square.y)


@cache
def _places(side: float, theme: Theme) -> Stamp:
    radius = 2.5 * (side / 36) ** 0.8
    margin = radius + 2.2 - max(36 - side, 0) / 2
    items: list[Item] = []
    for place, corner in CORNERS.items():
        x, y = (margin + far * (side - 2 * margin) for far in corner)
        if theme.filled:
            items.append(Shape(circle(x, y, radius), WHITE))
        colour = theme.soft if theme.filled else theme.line
        items.append(symbol(Shape(ICONS[place], colour), x, y, radius * 1.35))
    return Stamp(items, rectangle(Box(0, 0, side, side)))


def marker(seat: int, number: int, box: Box, theme: Theme) -> Group:
    """A seat's shape with a number in it."""
    (x, y), side, colour = box.middle, box.width, SEATS[seat].colour
    items: list[Item] = []
    if theme.filled:
        items.append(Shape(rectangle(box), tint(colour, 0.16)))
    items.append(seat_symbol(seat, x, y, side * 0.84, theme))
    # A triangle on its point is widest near the top.
    y -= side * 0.115 if SEATS[seat].name == "triangle" else 0
    style = Style(BOLD, side * (1.1 if number < 10 else 0.88), WHITE if theme.filled else theme.ink)
    items.append(style.at(x, y, str(number), "centre"))
    # The player opposite sees it upside down.
    if number in (6, 9):
        items.append(
            Shape(rectangle(Box(x, y + side * 0.2, 0, 0).centred(side * 0.16, 0.45)), style.colour)
        )
    return Group(items)
