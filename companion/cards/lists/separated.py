"""Splits text into rows of cells, if it is CSV or the like."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from companion.cards.lists.columns import is_name_header
from companion.cards.lists.entries import MOST_ROWS, too_many_cards
from companion.cards.lists.tables import HEADER_WITHIN, Row, header_position
from companion.errors import BadInputError
from companion.text import one_line

MOST_COLUMNS = 100
_SEPARATORS = "\t;,|"
# Commas inside these belong to a name or its tags.
_NOT_SEPARATING = re.compile(r'"[^"]*"|\[[^\]]*\]|\([^)]*\)|\^[^^]*\^|,(?= )|(?<=\d),(?=000 )| #.*')
# No name has a comma after a quote, or beside a number.
_SPACED = re.compile(r'(?<="), |, (?=\d+(?:,|$))|(?<=\d), ')
_EPITHET = re.compile(r" (?![A-Z0-9]{1,4}$)[^\W\d].*\S")
_FORGE_LINE = re.compile(r"\s*\d+\s[^|]+\|")


def separated_rows(text: str) -> list[Row] | None:
    """None if the lines have no columns."""
    if '"' not in text:
        text = re.sub("[“”]", '"', text)
    lines = text.split("\n")
    sample = [line[:2000] for line in islice(filter(str.strip, lines), 200)]
    separator = _by_header(sample) or _by_habit(sample)
    if separator is None:
        return None
    rows = list(_rows(lines, separator))
    if separator == ",":
        rows = _rejoined(rows, lines)
    return [(line, [one_line(cell[:1000]) if cell else "" for cell in row]) for line, row in rows]


def _by_header(sample: list[str]) -> str | None:
    widths = {}
    for separator in _SEPARATORS:
        rows = [
            (number, [cell.strip(' "') for cell in line.split(separator)])
            for number, line in enumerate(sample[:HEADER_WITHIN], 1)
        ]
        try:
            position = header_position(rows)
        except BadInputError:
            # Reading the table meets the same fault, and knows its true line.
            return separator
        if position is not None:
            widths[separator] = sum(map(bool, rows[position][1]))
    return max((each for each in widths if widths[each] > 1), key=widths.__getitem__, default=None)


def _by_habit(sample: list[str]) -> str | None:
    """The separator that most lines have between two cells."""
    bare = [
        _NOT_SEPARATING.sub("_", _SPACED.sub(",", line)).strip(f"{_SEPARATORS} ")
        for line in sample
        if not line.lstrip().startswith(("//", "#")) and not _FORGE_LINE.match(line)
    ]
    shares = {each: sum(each in line for line in bare) for each in _SEPARATORS}
    best = max(shares, key=shares.__getitem__)
    if any(is_name_header(line) for line in sample[:5]) and shares[best] < len(sample) - 5:
        return None
    return best if shares[best] > len(sample) / 2 else None


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    # The last line is empty, so a quote that is never closed shows by taking it in.
    reader = csv.reader(
        (_tightened(line, separator) for line in (*lines, "", "")), delimiter=separator
    )
    line, rows = 1, 0
    try:
        for cells in reader:
            if reader.line_num > len(lines) and line <= len(lines):
                raise BadInputError(f"A quotation mark on line {line} is never closed.")
            if reader.line_num > line and _swallowed_rows(cells, separator):
                raise BadInputError(f"A quotation mark on line {line} is not closed on that line.")
            if (rows := rows + bool(cells)) > MOST_ROWS:
                raise too_many_cards()
            # Markdown draws a line under its header.
            is_rule = not "".join(cells).strip("-: ")
            if line <= len(lines):
                yield line, [] if is_rule else cells[:MOST_COLUMNS]
            line = reader.line_num + 1
    except csv.Error:
        raise BadInputError(f"Line {line} has a cell that is too long, or an open quote.") from None


def _tightened(line: str, separator: str) -> str:
    """A quote counts only right after the separator, where people often type a space."""
    if ' "' in line:
        line = re.sub(rf'(^|{re.escape(separator)}) {{1,80}}"', r'\1"', line)
    return f"{line}\n"


def _swallowed_rows(cells: list[str], separator: str) -> bool:
    """Whether a cell of several lines holds rows of the table, and not a note."""
    return any(
        "\n" in cell and cell.count(separator) >= max(len(cells) - 1, 1) * cell.count("\n")
        for cell in cells
    )


def _rejoined(rows: list[Row], lines: list[str]) -> list[Row]:
    """Mends names typed without quotes, as in 1,Niv-Mizzet, Parun,GRN."""
    wide = [cells for _, cells in rows if len(cells) > 1]
    spaced = sum(all(cell[:1] in " " for cell in cells[1:]) for cells in wide) > len(wide) / 2
    header = header_position([(n, [c.strip() for c in row]) for n, row in rows[:HEADER_WITHIN]])
    width = min(map(len, wide), default=0) if header is None else len(rows[header][1])
    for line, cells in rows[0 if header is None else header + 1 :]:
        place, by_hand = 1, not spaced and '"' not in lines[line - 1]
        # Where every comma has a space after it, only a cell too many gives such a name away.
        while place < len(cells) and (len(cells) > width or by_hand):
            if _EPITHET.fullmatch(cells[place]) and cells[place - 1][-1:].isalpha():
                cells[place - 1] += f",{cells.pop(place)}"
            else:
                place += 1
    return rows
