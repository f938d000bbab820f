"""The games in play, kept in memory and checked against the database each time one is used."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from companion.store.database import LOCK_WAIT_SECONDS, Database
from companion.store.entries import ENTRY
from companion.store.errors import NotFoundError, StorageError, UnreadableGameError
from companion.store.history import next_undo
from companion.store.log import GameLog
from companion.store.views import ViewWriter

_KEPT_GAMES = 200
_KEPT_ENTRIES = 30_000
# A game used more lately than this stays in memory, however full that is.
_IDLE_SECONDS = 60
_log = logging.getLogger(__name__)


class Snapshot(NamedTuple):
    """A view, as JSON that every phone can be sent as it is."""

    revision: int
    json: bytes


class GameRow(NamedTuple):
    key: int
    playgroup: str
    rematch: str | None
    rematch_changes: int


class OpenGame:
    """`saved` is False while the log holds an entry that the database does not."""

    def __init__(self, game_id: str, row: GameRow, log: GameLog) -> None:
        self.id = game_id
        self.row = row
        self.log = log
        self.saved = True
        self._writer = ViewWriter()
        self._snapshot = Snapshot(0, b"")

    @property
    def revision(self) -> int:
        return len(self.log.entries) + self.row.rematch_changes

    def snapshot(self) -> Snapshot:
        if self._snapshot.revision != self.revision:
            self._snapshot = Snapshot(self.revision, self._view())
        return self._snapshot

    def _view(self) -> bytes:
        now, started = self.log.now, self.log.entries[0].at
        clock = {"started": started, "turn_started": now.turn_started, "ended": now.ended}
        return self._writer.json(
            now.game,
            {"id": self.id, "revision": self.revision},
            {"undo": next_undo(self.log), "clock": clock, "rematch": self.row.rematch},
        )


class _Slot:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.game: OpenGame | None = None
        self.used = time.monotonic()


class OpenGames:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._slots: dict[str, _Slot] = {}
        self._lock = threading.Lock()

    @contextmanager
    def using(self, game_id: str) -> Iterator[OpenGame]:
        """The game as it is saved now, for one thread at a time."""
        slot = self._slots.get(game_id) or self._new_slot(game_id)
        slot.used = time.monotonic()
        if not slot.lock.acquire(timeout=3 * LOCK_WAIT_SECONDS):
            raise StorageError("The game is busy. Try again.", self._database.path)
        try:
            # Put back only if it can be brought up to date.
            stale, slot.game = slot.game, None
            slot.game = self._current(game_id, stale)
            yield slot.game
        finally:
            slot.lock.release()

    def forget(self, game_id: str) -> None:
        with self._lock:
            self._slots.pop(game_id, None)

    def _new_slot(self, game_id: str) -> _Slot:
        self._row(game_id)
        with self._lock:
            self._make_room()
            return self._slots.setdefault(game_id, _Slot())

    def _make_room(self) -> None:
        sizes = {id_: slot.game.log.size for id_, slot in self._slots.items() if slot.game}
        entries, idle_since = sum(sizes.values()), time.monotonic() - _IDLE_SECONDS
        for game_id, slot in sorted(self._slots.items(), key=lambda each: each[1].used):
            crowded = len(self._slots) > _KEPT_GAMES or entries > _KEPT_ENTRIES
            if slot.used > idle_since or not crowded:
                break
            del self._slots[game_id]
            entries -= sizes.get(game_id, 0)

    def _row(self, game_id: str) -> tuple[GameRow, int]:
        rows = game_id.isascii() and self._database.read(
            "SELECT key, playgroup, rematch, rematch_changes,"
            " (SELECT max(number) FROM entries WHERE game = key) FROM games WHERE id = ?",
            [game_id],
        )
        if not rows:
            raise NotFoundError("There is no such game. The host may have deleted it.")
        *row, last = rows[0]
        return GameRow(*row), last

    def _current(self, game_id: str, game: OpenGame | None) -> OpenGame:
        # Another process may have written: an import, or a WSGI server's other workers.
        row, last = self._row(game_id)
        known = len(game.log.entries) if game and game.saved and game.row.key == row.key else 0
        if game and known and known - 1 == last:
            game.row = row
            return game
        rows = self._database.read(
            "SELECT number, CAST(body AS BLOB) FROM entries"
            " WHERE game = ? AND number >= ? ORDER BY number",
            [row.key, known],
        )
        try:
            if not rows or rows[-1][0] != known + len(rows) - 1:
                raise ValueError("entries are missing")
            entries = [ENTRY.validate_json(body) for _, body in rows]
            if game and known:
                game.row = row
                game.log.extend(entries)
            else:
                game = OpenGame(game_id, row, GameLog(entries))
            game.snapshot()
        except Exception as error:
            # The engine trusts its events, so a damaged one can raise anything.
            _log.warning("The game %s cannot be read: %.200r", game_id, error)
            raise UnreadableGameError(
                "This game's record is damaged, or comes from a newer Table Companion. "
                "It has been left as it is, and other games are not affected."
            ) from error
        return game
