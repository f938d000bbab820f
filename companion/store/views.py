"""Writes a game's view as JSON, keeping the board's part, which is most of the work."""

from dataclasses import replace
from typing import Any, NamedTuple

from pydantic_core import to_json

from companion.engine import Game, view


class _Written(NamedTuple):
    game: Game
    options: dict[str, Any]
    board: bytes


class ViewWriter:
    def __init__(self) -> None:
        self._last: _Written | None = None

    def json(self, game: Game, before: dict[str, Any], after: dict[str, Any]) -> bytes:
        """The engine's view, between these other fields."""
        if self._last and game.board and _only_totals_differ(game, self._last.game):
            # It takes the board to know which options are secret, so those are kept as well.
            fields = view(replace(game, board=None)) | {"options": self._last.options}
        else:
            fields = view(game)
            self._last = _Written(game, fields["options"], to_json(fields["board"]))
        del fields["board"]
        return b'%b,"board":%b}' % (to_json(before | fields | after)[:-1], self._last.board)


def _only_totals_differ(game: Game, other: Game) -> bool:
    """Whether they are the same apart from life and counters, which the board does not show."""
    if game.board is not other.board:
        return False
    players = tuple(
        one if one is two else replace(one, life=two.life, counters=two.counters)
        for one, two in zip(game.table.players, other.table.players, strict=True)
    )
    return replace(game.table, players=players) == other.table
