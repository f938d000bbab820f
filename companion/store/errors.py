"""What can go wrong in the store. Every message is fit to show to a player."""

from pathlib import Path

from companion.engine import Refusal
from companion.errors import BadInputError
from companion.rulebook import HouseRules


class StorageError(BadInputError):
    """The database cannot be used just now. `cause` leaves out the path, for phones."""

    def __init__(self, cause: str, path: Path) -> None:
        super().__init__(f"{cause} (File: {path})")
        self.cause = cause


class NotFoundError(BadInputError):
    """There is no such game, ruling or join code."""


class UnreadableGameError(BadInputError):
    """One game's log cannot be replayed. The other games are not affected."""


class FullError(BadInputError):
    """A game or a playgroup holds as much as it may."""


class RefusedError(BadInputError):
    """The engine will not carry out a command at a table that plays these rules."""

    def __init__(self, refusal: Refusal, rules: HouseRules) -> None:
        super().__init__(refusal.message)
        self.refusal = refusal
        self.rules = rules


class OutdatedError(BadInputError):
    """There is nothing for an undo to do."""


class BlockedError(OutdatedError):
    """A later line of history stands in an undo's way. `rewind` says if a rewind would work."""

    def __init__(self, message: str, target: str, words: str, rewind: bool) -> None:
        super().__init__(message)
        self.target = target
        self.words = words
        self.rewind = rewind
