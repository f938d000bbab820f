"""The papers, board sizes, themes, drawings and sheet contents in print_templates/."""

import re
import tomllib
from dataclasses import dataclass
from typing import Any

from companion.paths import PRINT_TEMPLATES


def read(name: str) -> dict[str, Any]:
    return tomllib.loads((PRINT_TEMPLATES / f"{name}.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True, slots=True)
class Paper:
    name: str
    width: float
    height: float
    zoom: float = 1
    grows: bool = False

    @property
    def ways(self) -> tuple[tuple[float, float], ...]:
        """Upright, then on its side."""
        return (self.width, self.height), (self.height, self.width)

    @property
    def text_page(self) -> tuple[float, float]:
        return self.width / self.zoom, self.height / self.zoom


@dataclass(frozen=True, slots=True)
class BoardSize:
    name: str
    square: int
    home: int
    picture: list[float]
    tile: list[float]
    marker: float
    coordinate: list[float]
    lettering: float


@dataclass(frozen=True, slots=True)
class Theme:
    name: str
    filled: bool
    ink: str
    soft: str
    line: str
    ground: str
    band: str
    accent: str
    gold: str


@dataclass(frozen=True, slots=True)
class SheetGuide:
    title: str
    summary: str
    formats: list[str]
    needs: str = "table"


_PAPERS, _SIZES = read("papers"), read("sizes")
CONTENTS = read("sheets")
MARGIN: float = _PAPERS["margin"]
SLEEVE: list[float] = _SIZES["sleeve"]
PAPERS = {key: Paper(**paper) for key, paper in _PAPERS["paper"].items()}
SIZES = {key: BoardSize(**size) for key, size in _SIZES["size"].items()}
THEMES = {key: Theme(**theme) for key, theme in read("themes")["theme"].items()}
SHEETS = {key: SheetGuide(**sheet) for key, sheet in CONTENTS["sheet"].items()}


def paper_for(locale: str) -> str:
    """The usual paper in a locale such as en_US.UTF-8, es-MX or English_United States."""
    regions = re.split(r"[_-]", re.split(r"[.@]", locale)[0].upper())[1:]
    return "letter" if any(each.upper() in regions for each in _PAPERS["letter_regions"]) else "a4"
