"""The saved games: starting, playing, reading and deleting them."""

import json
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from companion import engine
from companion.engine import NewGame
from companion.errors import BadInputError
from companion.rulebook import HouseRules
from companion.store import rows
from companion.store.database import Database
from companion.store.entries import Entry
from companion.store.errors import NotFoundError
from companion.store.history import history_page, life_graph
from companion.store.ids import new_id
from companion.store.join_codes import JoinCodes
from companion.store.log import GameLog
from companion.store.open_games import OpenGame, OpenGames, Snapshot
from companion.store.playing import first_entry, next_entry
from companion.store.requests import CommandRequest
from companion.store.rulings import Rulings


class Watcher(Protocol):
    """Told of each change once it is on the disk."""

    def changed(self, game_id: str, revision: int, view: bytes) -> None: ...

    def deleted(self, game_id: str) -> None: ...


class Seating(NamedTuple):
    """`rules` leaves out a secret map's code."""

    rules: HouseRules
    names: tuple[str, ...]
    playgroup: str


class Store:
    def __init__(self, folder: Path, watchers: Iterable[Watcher] = ()) -> None:
        self.database = Database(folder)
        self.rulings = Rulings(self.database)
        self.join_codes = JoinCodes(self.database)
        self.open_games = OpenGames(self.database)
        self._watchers = tuple(watchers)

    def close(self) -> None:
        self.database.close()

    def start(
        self, new_game: NewGame, playgroup: str | None = None, request_id: str | None = None
    ) -> str:
        """The new game's id. The same request again gives the same game."""
        log = GameLog([first_entry(new_game)])
        # With the rest of the request, so that a dull request id leads to nobody else's game.
        asked = json.dumps(
            [request_id, playgroup, new_game.model_dump(mode="json")], sort_keys=True
        )
        request = sha256(asked.encode()).hexdigest() if request_id else None
        with self.database.transaction() as connection:
            query = "SELECT id FROM games WHERE start_request = ?"
            if started := connection.execute(query, [request]).fetchall():
                return str(started[0][0])
            return rows.insert_game(connection, log, new_id(), playgroup or new_id(), request)

    def rematch(self, game_id: str) -> str:
        """The id of the same table's next game, which is started if it is not there yet."""
        with self.open_games.using(game_id) as game:
            log = GameLog([first_entry(engine.rematch(game.log.now.game))])
            with self.database.transaction() as connection:
                if started := connection.execute(
                    "SELECT id FROM games WHERE id = (SELECT rematch FROM games WHERE id = ?)",
                    [game_id],
                ).fetchall():
                    return str(started[0][0])
                next_id = rows.insert_game(connection, log, new_id(), game.row.playgroup)
                rows.link_rematch(connection, game_id, next_id)
        self.announce(game_id)
        return next_id

    def submit(self, game_id: str, request: CommandRequest) -> Snapshot:
        """Decides a command and saves it, unless its request id has been accepted before."""
        while True:
            with self.open_games.using(game_id) as game:
                if request.request_id in game.log.requests:
                    return game.snapshot()
                if self._append(game, next_entry(game.log, request)):
                    return self._tell(game)

    def snapshot(self, game_id: str) -> Snapshot:
        with self.open_games.using(game_id) as game:
            return game.snapshot()

    def view(self, game_id: str) -> dict[str, Any]:
        view: dict[str, Any] = json.loads(self.snapshot(game_id).json)
        return view

    def history(self, game_id: str, before: int | None = None) -> dict[str, Any]:
        with self.open_games.using(game_id) as game:
            return history_page(game.log, before)

    def life(self, game_id: str) -> dict[str, Any]:
        with self.open_games.using(game_id) as game:
            return life_graph(game.log)

    def seating(self, game_id: str) -> Seating:
        with self.open_games.using(game_id) as game:
            now = game.log.now.game
            return Seating(now.public_rules, rows.names(now), game.row.playgroup)

    def listing(self) -> list[dict[str, Any]]:
        return rows.listing(self.database)

    def delete(self, game_id: str) -> None:
        with self.database.transaction() as connection:
            if not connection.execute("DELETE FROM games WHERE id = ?", [game_id]).rowcount:
                raise NotFoundError("There is no such game.")
            query = "SELECT id FROM games WHERE rematch = ?"
            earlier = connection.execute(query, [game_id]).fetchall()
            for (earlier_id,) in earlier:
                rows.link_rematch(connection, earlier_id, None)
        self.open_games.forget(game_id)
        for watcher in self._watchers:
            watcher.deleted(game_id)
        for (earlier_id,) in earlier:
            self.announce(earlier_id)

    def announce(self, game_id: str) -> None:
        """Tells the watchers how the game stands, if it can be opened."""
        with suppress(BadInputError), self.open_games.using(game_id) as game:
            self._tell(game)

    def _tell(self, game: OpenGame) -> Snapshot:
        snapshot = game.snapshot()
        for watcher in self._watchers:
            watcher.changed(game.id, *snapshot)
        return snapshot

    def _append(self, game: OpenGame, entry: Entry) -> bool:
        """False if another process has written first, and the command must be decided again."""
        before, game.saved = game.log.now.game, False
        # Tried in memory first, so that an entry that breaks the game never reaches the disk.
        game.log.extend([entry])
        game.snapshot()
        game.saved = rows.append_last(self.database, game.row.key, game.log, before)
        return game.saved
