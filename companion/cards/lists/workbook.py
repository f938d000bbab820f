"""Reads an .xlsx workbook."""

import io
import re
import warnings
import zipfile
from dataclasses import replace

from companion.cards.lists.decoding import not_a_list
from companion.cards.lists.entries import MAIN, MOST_ROWS, CardList, IsCard, too_many_cards
from companion.cards.lists.headings import board_named, is_group
from companion.cards.lists.separated import MOST_COLUMNS, separated_rows
from companion.cards.lists.tables import Row, header_position, read_table
from companion.download import MEGABYTE
from companion.errors import BadInputError
from companion.text import listed, one_line

_FORMAT = "spreadsheet"
_MOST_UNPACKED = 24 * MEGABYTE
_MOST_SHEETS = 40
# A sheet with a few lines and no header is a cover or notes, if another has more.
_FEW_ROWS = 5
_ABOUT = re.compile(r"read ?me|note|info|about|cover|instruction|change|summary|stat|rules", re.I)


def read_workbook(content: bytes, is_card: IsCard) -> CardList:
    sheets = _sheets(content)
    beside = {name: board for name in sheets if (board := board_named(name)) not in (None, MAIN)}
    chosen = _main_sheets({name: rows for name, rows in sheets.items() if name not in beside})
    found = CardList(_FORMAT)
    for name in (*chosen, *beside):
        part = read_table(_split_if_pasted(sheets[name]), is_card, _FORMAT)
        for entry in part.entries:
            found.add(replace(entry, board=beside.get(name) or entry.board))
        found.skipped += part.skipped
        found.notes += part.notes
    if unread := [f"“{name}”" for name in sheets if name not in chosen and name not in beside]:
        read = listed(f"“{name}”" for name in chosen)
        found.notes.append(f"The cards are from the sheet {read}, and not from {listed(unread)}.")
    return found


def _main_sheets(sheets: dict[str, list[Row]]) -> list[str]:
    lists = [name for name in sheets if not _ABOUT.search(name)] or list(sheets)
    filled = {name: [row for row in sheets[name] if any(row[1])] for name in lists}
    if named := [name for name in sheets if board_named(name) == MAIN or name.lower() == "library"]:
        return named[:1]
    if len(groups := [name for name in sheets if is_group(name)]) > 1:
        return groups
    likely = (
        [name for name, rows in filled.items() if header_position(rows) is not None]
        or [name for name, rows in filled.items() if len(rows) > _FEW_ROWS]
        or lists
    )
    if len(likely) > 1:
        raise BadInputError(
            f"The sheets {listed(f'“{name}”' for name in likely)} could each be the list. "
            "Rename the right one to Main, or save it on its own."
        )
    return likely


def _split_if_pasted(rows: list[Row]) -> list[Row]:
    """Excel puts each line of a CSV file in one cell if it expects another separator."""
    if any(any(cells[1:]) for _, cells in rows):
        return rows
    return separated_rows("\n".join("".join(cells) for _, cells in rows)) or rows


def _sheets(content: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet that has any."""
    from openpyxl import load_workbook

    sheets: dict[str, list[Row]] = {}
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if not any(name.startswith("xl/") for name in archive.namelist()):
                raise not_a_list("a zip archive or a document")
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > _MOST_UNPACKED:
            raise BadInputError("The workbook is too large once unpacked. Save the list as CSV.")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            room = MOST_ROWS
            for sheet in book.worksheets[:_MOST_SHEETS]:
                if sheet.sheet_state != "visible":
                    continue
                # Some programs state a size that is too small.
                sheet.reset_dimensions()
                rows: list[Row] = []
                values = sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)
                for line, cells in enumerate(values, 1):
                    if cells.count(None) < len(cells):
                        if (room := room - 1) < 0 or line > MOST_ROWS:
                            raise too_many_cards()
                        rows += [(blank, []) for blank in range(len(rows) + 1, line)]
                        rows.append((line, _texts(cells)))
                    elif line > MOST_ROWS:
                        break
                if any(any(cells) for _, cells in rows):
                    sheets[one_line(sheet.title)] = rows
    except BadInputError:
        raise
    except Exception:
        # openpyxl lets through whatever its zip and XML readers raise.
        raise BadInputError("This workbook is damaged or cut off. Save it again.") from None
    return sheets


def _texts(values: tuple[object, ...]) -> list[str]:
    cells = ["" if value is None else one_line(str(value)[:1000]) for value in values]
    while cells and not cells[-1]:
        cells.pop()
    return cells
