"""Everything that is saved, in one SQLite file. This is the only write path."""

from companion.store.archive import export_game, import_game
from companion.store.errors import (
    BlockedError,
    FullError,
    NotFoundError,
    OutdatedError,
    RefusedError,
    StorageError,
    UnreadableGameError,
)
from companion.store.games import Store
from companion.store.open_games import Snapshot
from companion.store.requests import CommandRequest
from companion.store.rulings import Ruling, RulingText

__all__ = [
    "BlockedError",
    "CommandRequest",
    "FullError",
    "NotFoundError",
    "OutdatedError",
    "RefusedError",
    "Ruling",
    "RulingText",
    "Snapshot",
    "StorageError",
    "Store",
    "UnreadableGameError",
    "export_game",
    "import_game",
]
