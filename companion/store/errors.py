"""What can go wrong in the store. Every message is fit to show to a player."""

from pathlib import Path

from companion.errors import BadInputError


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
