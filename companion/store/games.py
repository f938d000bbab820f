"""The saved games."""

from pathlib import Path

from companion.store.database import Database
from companion.store.join_codes import JoinCodes
from companion.store.rulings import Rulings


class Store:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        self.rulings = Rulings(self.database)
        self.join_codes = JoinCodes(self.database)

    def close(self) -> None:
        self.database.close()
