"""Everything that is saved, in one SQLite file. This is the only write path."""

from companion.store.errors import FullError, NotFoundError, StorageError, UnreadableGameError
from companion.store.games import Store
from companion.store.rulings import Ruling, RulingText

__all__ = [
    "FullError",
    "NotFoundError",
    "Ruling",
    "RulingText",
    "StorageError",
    "Store",
    "UnreadableGameError",
]
