"""A game as a file of versioned JSON, and back."""

import json
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import from_json

from companion.errors import BadInputError, explain
from companion.store import rows
from companion.store.entries import ENTRY, Entry, Number
from companion.store.games import Store
from companion.store.history import history_page, life_graph
from companion.store.ids import Secret, new_id
from companion.store.log import GameLog
from companion.store.open_games import GameRow, OpenGame
from companion.store.playing import MAX_ENTRIES
from companion.store.rulings import MAX_RULINGS, Ruling, adopt_rulings

KIND = "table-companion-game"
VERSION = 1
MAX_BYTES = 64 * 1024 * 1024


class _Export(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: str
    version: Literal[1]
    id: Secret
    playgroup: Secret
    revision: Number
    rematch: Secret | None
    rulings: Annotated[list[Ruling], Field(max_length=MAX_RULINGS)]
    entries: Annotated[list[Entry], Field(min_length=1, max_length=MAX_ENTRIES)]


class Imported(NamedTuple):
    id: str
    outcome: Literal["added", "updated", "unchanged", "copied"]

    @property
    def message(self) -> str:
        return {
            "added": "The game has been imported.",
            "updated": "The game was here already, and has gained the file's later entries.",
            "unchanged": "The game is here already, with all that the file holds.",
            "copied": "The game here differs from the file, which has been imported as a copy.",
        }[self.outcome]


def export_game(store: Store, game_id: str) -> bytes:
    """One entry to a line, so that a person can read it. It is ASCII, which survives any editor."""
    with store.open_games.using(game_id) as game:
        entries, row, revision = list(game.log.entries), game.row, game.revision
    head = {
        "kind": KIND,
        "version": VERSION,
        "id": game_id,
        "playgroup": row.playgroup,
        "revision": revision,
        "rematch": row.rematch,
        "rulings": [each.model_dump() for each in reversed(store.rulings.of(row.playgroup))],
    }
    fields = "".join(f'  "{name}": {json.dumps(value)},\n' for name, value in head.items())
    lines = ",\n".join(f"    {json.dumps(ENTRY.dump_python(e, mode='json'))}" for e in entries)
    return f'{{\n{fields}  "entries": [\n{lines}\n  ]\n}}\n'.encode()


def import_game(store: Store, content: bytes) -> Imported:
    """Never overwrites or shortens a game that is here."""
    export = _parsed(content)
    log = _replayed(export)
    with store.database.transaction() as connection:
        here = connection.execute(
            "SELECT key, body FROM games LEFT JOIN entries ON game = key WHERE id = ?"
            " ORDER BY number",
            [export.id],
        ).fetchall()
        if not here:
            imported = Imported(export.id, "added")
            rows.insert_game(connection, log, export.id, export.playgroup)
            connection.execute(
                "UPDATE games SET rematch = ?, rematch_changes = ? WHERE id = ?",
                [export.rematch, max(export.revision - len(log.entries), 0), export.id],
            )
        elif not all(map(_same, (body for _, body in here), log.entries)):
            imported = Imported(new_id(), "copied")
            rows.insert_game(connection, log, imported.id, export.playgroup)
        elif len(here) < len(log.entries):
            imported = Imported(export.id, "updated")
            rows.append_from(connection, here[0][0], log, len(here))
        else:
            return Imported(export.id, "unchanged")
        adopt_rulings(connection, export.playgroup, export.rulings)
    store.announce(imported.id)
    return imported


def _same(saved: str | None, entry: Entry) -> bool:
    try:
        return ENTRY.validate_json(saved or "") == entry
    except ValidationError:
        return False


def _parsed(content: bytes) -> _Export:
    if len(content) > MAX_BYTES:
        raise BadInputError(f"The file is too large: the limit is {MAX_BYTES // 2**20} MB.")
    try:
        # Windows PowerShell writes redirected output as UTF-16.
        text = content.decode(json.detect_encoding(content)).strip()
        found = from_json(text)
    except ValueError as error:
        raise BadInputError(
            f"The file is not an exported game, or is cut short: {error}."
        ) from None
    if not isinstance(found, dict) or found.get("kind") != KIND:
        raise BadInputError("The file is not a game exported from Table Companion.")
    if isinstance(version := found.get("version"), int) and version > VERSION:
        raise BadInputError("The file comes from a newer Table Companion. Upgrade to import it.")
    try:
        return _Export.model_validate_json(text)
    except ValidationError as error:
        raise BadInputError(f"The exported game is damaged. {explain(error)}") from None


def _replayed(export: _Export) -> GameLog:
    """Shows the game in every way that a phone can ask for, so that none fails later."""
    try:
        log = GameLog(export.entries)
        OpenGame(export.id, GameRow(0, export.playgroup, None, 0), log).snapshot()
        life_graph(log)
        page: dict[str, Any] = {"next": len(log.entries)}
        while page["next"]:
            page = history_page(log, page["next"])
    except Exception as error:
        # The engine trusts its events, so a damaged one can raise anything.
        raise BadInputError(
            f"The exported game is damaged: its entries do not add up to a game ({error!s:.200})."
        ) from error
    return log
