"""Looks cards up in the index, a SQLite file that is never changed, only replaced."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from companion.cards.card import Card, Face
from companion.cards.names import halves, name_key
from companion.errors import BadInputError
from companion.text import counted

INDEX_FILE = "cards.sqlite3"
VERSION = 1
SCHEMA = """
CREATE TABLE about (cards, built);
CREATE TABLE cards (id INTEGER PRIMARY KEY, name, layout, faces, sets, rulings);
CREATE TABLE names (key, naming, card, PRIMARY KEY (key, naming, card)) WITHOUT ROWID;
CREATE TABLE creatures (words, card, rank, PRIMARY KEY (words, card)) WITHOUT ROWID;
CREATE TABLE game_words (word PRIMARY KEY) WITHOUT ROWID;
"""
_COLUMNS = "name, layout, faces, sets, rulings"
_MOST_NAMED = 3


class Naming(IntEnum):
    """How a name belongs to a card. Where two cards answer to one name, the lower wins."""

    WHOLE = 0
    FRONT = 1
    BACK = 2
    OTHER = 3
    SHORT = 4


class Match(NamedTuple):
    card: Card
    naming: Naming


class DamagedIndexError(BadInputError):
    def __init__(self) -> None:
        super().__init__(
            "The card index is damaged, or from another version. "
            "Run `companion cards update` to build it again."
        )


class CardIndex:
    """Holds no connection, so any thread may use it, and an update can replace the file."""

    def __init__(self, path: Path) -> None:
        self._address = f"{path.resolve().as_uri()}?mode=ro&immutable=1"

    def summary(self) -> str:
        with self._connected() as database:
            if database.execute("PRAGMA user_version").fetchone() != (VERSION,):
                raise DamagedIndexError
            cards, built = database.execute("SELECT cards, built FROM about").fetchone()
        return f"{counted(cards, 'card')}, indexed on {built}"

    def find(self, names: Iterable[str]) -> dict[str, Match]:
        """The card for each name that is a card's, a face's or a translation of one."""
        with self._connected() as database:
            return {name: match for name in set(names) if (match := _find(database, name))}

    def names(self) -> dict[str, str]:
        """The name of each paper card, by the keys of that name and of its faces."""
        query = """SELECT key, name FROM names JOIN cards ON id = card
                   WHERE naming <= ? AND name NOT GLOB 'A-*' ORDER BY key, naming DESC"""
        with self._connected() as database:
            return dict(database.execute(query, [Naming.BACK]))

    def creatures(self, typed: str, limit: int = 8) -> list[Card]:
        """Those with a word that starts so. First words rank first, and then Ravnica's cards."""
        if not (key := name_key(typed)):
            return []
        query = f"""SELECT {_COLUMNS} FROM (
                        SELECT card, min(iif(words = :key AND rank < 2, -1, rank)) AS best, words
                        FROM creatures WHERE words >= :key AND words < :key || char(0x10ffff)
                        GROUP BY card ORDER BY best, words LIMIT :limit
                    ) JOIN cards ON id = card ORDER BY best, words"""
        with self._connected() as database:
            return [_card(*row) for row in database.execute(query, {"key": key, "limit": limit})]

    def named_in(self, question: str) -> list[Card]:
        """The first few cards that a question names. Ordinary words are not taken for names."""
        from companion.cards.mentions import Question

        asked = Question(question)
        query = f"""SELECT key, naming, {_COLUMNS} FROM names JOIN cards ON id = card
                    WHERE key IN (SELECT value FROM json_each(?)) AND naming != ?
                    ORDER BY naming, length(sets) DESC"""
        try:
            with self._connected() as database:
                rows = database.execute(query, [json.dumps(asked.phrases()), Naming.OTHER])
                matches: dict[str, list[Match]] = {}
                for key, naming, *card in rows:
                    matches.setdefault(key, []).append(Match(_card(*card), Naming(naming)))
                words = database.execute(
                    "SELECT word FROM game_words WHERE word IN (SELECT value FROM json_each(?))",
                    [json.dumps(" ".join(matches).split())],
                )
                game_words = {word for (word,) in words}
        except DamagedIndexError:
            return []
        # A legend's short name says which card only if there is just one.
        cards = {
            key: first.card
            for key, (first, *others) in matches.items()
            if first.naming != Naming.SHORT or not others
        }
        return asked.named(cards, game_words)[:_MOST_NAMED]

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._address, uri=True)) as database:
                yield database
        except (sqlite3.Error, json.JSONDecodeError):
            raise DamagedIndexError from None


def open_index(data: Path) -> CardIndex | None:
    """None if there is no index, or none that can be read. `index_status` tells which."""
    try:
        return CardIndex(data / INDEX_FILE) if index_status(data) else None
    except DamagedIndexError:
        return None


def index_status(data: Path) -> str | None:
    """What the index holds, or None if there is none. Raises BadInputError if it is damaged."""
    path = data / INDEX_FILE
    return CardIndex(path).summary() if path.is_file() else None


def _find(database: sqlite3.Connection, name: str) -> Match | None:
    if matches := _matches(database, name):
        # A few joke cards differ from real ones only by a comma.
        return next((each for each in matches if each.card.name == name), matches[0])
    # Some tools give the halves in the other order, or the same face twice.
    first, *rest = [_matches(database, half) for half in halves(name)[:5]]
    shared = (m for m in first if all(m.card in (each.card for each in half) for half in rest))
    return next(shared, None)


def _matches(database: sqlite3.Connection, name: str) -> list[Match]:
    query = f"""SELECT naming, {_COLUMNS} FROM names JOIN cards ON id = card
                WHERE key = ? AND naming < ? ORDER BY naming, length(sets) DESC, name"""
    rows = database.execute(query, [name_key(name), Naming.SHORT])
    return [Match(_card(*card), Naming(naming)) for naming, *card in rows]


def _card(name: str, layout: str, faces: str, sets: str, rulings: str) -> Card:
    read = tuple(Face._make((*face[:-1], tuple(face[-1]))) for face in json.loads(faces))
    return Card(name, layout, read, tuple(sets.split()), tuple(json.loads(rulings)))
