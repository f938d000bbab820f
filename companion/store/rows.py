"""Writes games and entries as rows. A game's row sums it up, so that listing opens no game."""

from sqlite3 import Connection
from typing import Any

from companion.engine import Game
from companion.store.database import Database
from companion.store.entries import ENTRY
from companion.store.log import GameLog

# It adds nothing if the number is taken or the game has been deleted.
_APPEND = "INSERT OR IGNORE INTO entries SELECT key, ?, ?, ? FROM games WHERE key = ?"
_LISTED = ("id", "format", "players", "winner", "entries", "started", "last_played")


def names(game: Game) -> tuple[str, ...]:
    return tuple(player.name for player in game.table.players)


def insert_game(
    connection: Connection, log: GameLog, game_id: str, playgroup: str, request: str | None = None
) -> str:
    key = connection.execute(
        "INSERT INTO games (id, playgroup, start_request, format, started) VALUES (?, ?, ?, ?, ?)",
        [game_id, playgroup, request, log.now.game.format, log.entries[0].at],
    ).lastrowid
    append_from(connection, key or 0, log, 0)
    return game_id


def append_from(connection: Connection, key: int, log: GameLog, first: int) -> bool:
    """Says whether the entries were added."""
    values = (_values(key, log, number) for number in range(first, len(log.entries)))
    if not connection.executemany(_APPEND, values).rowcount:
        return False
    query = "UPDATE games SET players = ?, winner = ? WHERE key = ?"
    connection.execute(query, [*_summary(log.now.game), key])
    return True


def append_last(database: Database, key: int, log: GameLog, before: Game) -> bool:
    """Saves the newest entry: nearly always one row, and so one statement."""
    number = len(log.entries) - 1
    if _summary(before) == _summary(log.now.game):
        return bool(database.write(_APPEND, _values(key, log, number)))
    with database.transaction() as connection:
        return append_from(connection, key, log, number)


def link_rematch(connection: Connection, game_id: str, rematch: str | None) -> None:
    query = "UPDATE games SET rematch = ?, rematch_changes = rematch_changes + 1 WHERE id = ?"
    connection.execute(query, [rematch, game_id])


def listing(database: Database) -> list[dict[str, Any]]:
    """Every game, the last played first. One that cannot be read is listed too."""
    found = database.read(
        "SELECT id, format, players, winner, coalesce(number + 1, 0), started,"
        " coalesce(at, started) AS last_played FROM games LEFT JOIN entries"
        " ON game = key AND number = (SELECT max(number) FROM entries WHERE game = key)"
        " ORDER BY last_played DESC, key DESC"
    )
    games = [dict(zip(_LISTED, row, strict=True)) for row in found]
    return [{**game, "players": game["players"].split("\n")} for game in games]


def _summary(game: Game) -> tuple[str, int | None]:
    return "\n".join(names(game)), game.table.winner


def _values(key: int, log: GameLog, number: int) -> tuple[int, int, str, int]:
    entry = log.entries[number]
    return number, entry.at, ENTRY.dump_json(entry).decode(), key
