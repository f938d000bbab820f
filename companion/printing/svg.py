"""Draws a page as a picture, for the app to show before anything is downloaded."""

import re
from collections.abc import Sequence
from html import escape

from companion.printing.lettering import BOLD, DISPLAY, ITALIC, REGULAR, width_of
from companion.printing.shapes import POINT, Group, Item, Page, Shape, Stamp, Text

# The phone sets the text in fonts of its own, stretched to the width that it has on paper.
_FONTS = {
    REGULAR: "",
    BOLD: ' font-weight="700"',
    ITALIC: ' font-style="italic"',
    DISPLAY: ' font-family="serif"',
}
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def as_svg(page: Page) -> str:
    stamps: dict[Stamp, str] = {}
    body = _drawn(page.items, stamps)
    definitions = "".join(
        f'<clipPath id="c{name}"><path d="{stamp.clip}"/></clipPath>'
        f'<g id="{name}" clip-path="url(#c{name})">{_drawn(stamp.items, stamps)}</g>'
        for stamp, name in stamps.items()
    )
    size = f'width="{page.width:.1f}" height="{page.height:.1f}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {page.width:.1f} {page.height:.1f}" '
        f'{size} font-family="Lato,sans-serif" stroke-linejoin="round" '
        f'text-rendering="geometricPrecision"><defs>{definitions}</defs>'
        f'<rect {size} fill="#fff"/>{body}</svg>'
    )


def _drawn(items: Sequence[Item], stamps: dict[Stamp, str]) -> str:
    return "".join(_element(item, stamps) for item in items)


def _element(item: Item, stamps: dict[Stamp, str]) -> str:
    match item:
        case Shape():
            stroke = (
                f' stroke="{item.stroke}" stroke-width="{item.weight:g}"' if item.stroke else ""
            )
            return f'<path d="{item.outline}" fill="{item.fill or "none"}"{stroke}/>'
        case Text():
            words = _NOT_XML.sub("", item.text).rstrip()
            return (
                f'<text x="{item.x:.2f}" y="{item.y:.2f}" font-size="{item.size * POINT:.2f}" '
                f'textLength="{width_of(words, item.font, item.size):.2f}" '
                f'lengthAdjust="spacingAndGlyphs" fill="{item.colour}"{_FONTS[item.font]}>'
                f"{escape(words)}</text>"
            )
        case Group():
            moves = f"translate({item.x:g} {item.y:g})"
            moves += f" rotate({item.turn:g})" if item.turn else ""
            moves += f" scale({item.scale:g})" if item.scale != 1 else ""
            return f'<g transform="{moves}">{_drawn(item.items, stamps)}</g>'
        case Stamp():
            name = stamps.setdefault(item, f"s{len(stamps)}")
            return f'<use href="#{name}"/>'
