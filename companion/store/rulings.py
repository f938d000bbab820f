"""A playgroup's own rulings, which carry over from one game to the next."""

import sqlite3
from collections.abc import Iterable
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from companion.rulebook import RULES
from companion.store.database import Database
from companion.store.errors import FullError, NotFoundError
from companion.store.ids import Secret, new_id
from companion.text import one_line

MAX_RULINGS = 200
# Keywords and Comprehensive Rules can be ruled on too, and only the judge knows their ids.
_JUDGES_FAMILIES = ("keyword.", "cr.")
_GONE = "That ruling is not there any more."

_Tidied = BeforeValidator(lambda text: one_line(text) if isinstance(text, str) else text)


class RulingText(BaseModel):
    """What a player writes."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    text: Annotated[str, Field(min_length=1, max_length=1000), _Tidied]
    rule: Annotated[str, Field(max_length=80), _Tidied] | None = None
    question: Annotated[str, Field(max_length=500), _Tidied] = ""

    @field_validator("rule")
    @classmethod
    def _known(cls, rule: str | None) -> str | None:
        if rule and rule not in RULES and not rule.startswith(_JUDGES_FAMILIES):
            raise ValueError(f"there is no rule {rule!r}")
        return rule or None


class Ruling(RulingText):
    id: Secret


class Rulings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, playgroup: str) -> list[Ruling]:
        """Newest first."""
        rows = self._database.read(
            "SELECT id, text, rule, question FROM rulings WHERE playgroup = ? ORDER BY key DESC",
            [playgroup],
        )
        return [
            Ruling.model_construct(id=id_, text=text, rule=rule, question=question)
            for id_, text, rule, question in rows
        ]

    def add(self, playgroup: str, written: RulingText) -> Ruling:
        """Saving the same words again, as a retry does, gives the ruling that is there."""
        with self._database.transaction() as connection:
            saved = connection.execute(
                "SELECT text, rule, question, id FROM rulings WHERE playgroup = ?", [playgroup]
            ).fetchall()
            for *words, id_ in saved:
                if words == [written.text, written.rule, written.question]:
                    return Ruling(id=id_, **dict(written))
            if len(saved) >= MAX_RULINGS:
                raise FullError(f"A playgroup keeps {MAX_RULINGS} rulings at most. Delete one.")
            ruling = Ruling(id=new_id(), **dict(written))
            _insert(connection, playgroup, ruling)
        return ruling

    def edit(self, playgroup: str, ruling_id: str, written: RulingText) -> Ruling:
        if not self._database.write(
            "UPDATE rulings SET text = ?, rule = ?, question = ? WHERE playgroup = ? AND id = ?",
            [written.text, written.rule, written.question, playgroup, ruling_id],
        ):
            raise NotFoundError(_GONE)
        return Ruling(id=ruling_id, **dict(written))

    def delete(self, playgroup: str, ruling_id: str) -> None:
        if not self._database.write(
            "DELETE FROM rulings WHERE playgroup = ? AND id = ?", [playgroup, ruling_id]
        ):
            raise NotFoundError(_GONE)


def adopt_rulings(
    connection: sqlite3.Connection, playgroup: str, oldest_first: Iterable[Ruling]
) -> None:
    """Takes an imported game's rulings, unless its playgroup already has some here."""
    query = "SELECT 1 FROM rulings WHERE playgroup = ?"
    if not connection.execute(query, [playgroup]).fetchall():
        for ruling in oldest_first:
            _insert(connection, playgroup, ruling)


def _insert(connection: sqlite3.Connection, playgroup: str, ruling: Ruling) -> None:
    connection.execute(
        "INSERT OR IGNORE INTO rulings (playgroup, id, text, rule, question)"
        " VALUES (?, ?, ?, ?, ?)",
        [playgroup, ruling.id, ruling.text, ruling.rule, ruling.question],
    )
