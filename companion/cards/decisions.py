"""What people have decided about cards: approved art, and which legends are one character.

Each owner has one JSON file, which they may also edit by hand. The owner is a playgroup, or the
host, who is also whoever uses the command line.
"""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from companion.cards.files import replacing
from companion.cards.lists.decoding import decode
from companion.cards.names import front_key
from companion.errors import BadInputError, explain
from companion.text import one_line

MOST_PLAYGROUPS = 1000
MOST_IN_A_GROUP = 40
_MOST_BYTES = 400_000
_VERSION = 1


def _tidied(name: str) -> str:
    if not front_key(name):
        raise ValueError("a card's name needs a letter")
    return one_line(name)


CardName = Annotated[str, Field(max_length=200), AfterValidator(_tidied)]
Group = Annotated[list[CardName], Field(min_length=2, max_length=MOST_IN_A_GROUP)]
Verdict = Literal["same", "different"]
Pair = frozenset[str]


class Decisions(BaseModel):
    """The file's contents. Fields that a later version adds are kept as they are."""

    model_config = ConfigDict(extra="allow")

    version: int = _VERSION
    approved_art: list[CardName] = Field(default_factory=list)
    same_character: list[Group] = Field(default_factory=list)
    different_characters: list[Group] = Field(default_factory=list)

    def approve(self, names: list[str], approved: bool = True) -> None:
        """With `approved` false, takes the approvals back."""
        named = {front_key(name): name for name in _checked(names)}
        kept = {front_key(name): name for name in self.approved_art}
        kept = named | kept if approved else {key: kept[key] for key in kept.keys() - named}
        self.approved_art = sorted(kept.values(), key=front_key)

    def settle(self, names: list[str], verdict: Verdict | None) -> None:
        """Replaces what was said of any two of these cards. None only forgets it."""
        names = _checked(names)
        keys = set(map(front_key, names))
        if len(keys) < 2 or len(names) > MOST_IN_A_GROUP:
            raise BadInputError(f"Name from 2 to {MOST_IN_A_GROUP} different cards.")
        for groups in (self.same_character, self.different_characters):
            groups[:] = [rest for group in groups for rest in _without(group, keys)]
        if verdict:
            (self.same_character if verdict == "same" else self.different_characters).append(names)

    def verdicts(self) -> dict[Pair, Verdict]:
        """By the keys of two cards."""
        kinds: dict[Verdict, list[list[str]]] = {
            "same": self.same_character,
            "different": self.different_characters,
        }
        return {
            frozenset(pair): verdict
            for verdict, groups in kinds.items()
            for group in groups
            for pair in combinations(set(map(front_key, group)), 2)
        }


def _checked(names: list[str]) -> list[str]:
    try:
        return TypeAdapter(list[CardName]).validate_python(names)
    except ValidationError as error:
        raise BadInputError(f"That is not the name of a card ({explain(error)}).") from None


def _without(group: list[str], keys: set[str]) -> list[list[str]]:
    """Groups that say all that this one does, except about two cards that are both in `keys`."""
    inside = [name for name in group if front_key(name) in keys]
    outside = [name for name in group if front_key(name) not in keys]
    if len(inside) < 2:
        return [group]
    return [[name, *outside] for name in inside if outside]


class DecisionFile:
    def __init__(self, data: Path, playgroup: str | None = None) -> None:
        self._data = data
        self._playgroup = playgroup
        # The id is a secret, and ids that differ only in case would share a file on Windows.
        digest = hashlib.sha256((playgroup or "").encode()).hexdigest()[:32]
        self.path = data / "library" / (f"playgroups/{digest}.json" if playgroup else "host.json")

    def read(self) -> Decisions:
        where = f"{self.path.relative_to(self._data).as_posix()} in the data folder"
        try:
            decisions = Decisions.model_validate_json(
                decode(self.path.read_bytes()).strip() or "{}"
            )
        except (FileNotFoundError, NotADirectoryError):
            return Decisions()
        except OSError as error:
            raise BadInputError(f"Cannot read {where}: {error.strerror}.") from None
        except (ValidationError, BadInputError) as error:
            fault = explain(error) if isinstance(error, ValidationError) else "it is not text"
            raise BadInputError(f"Cannot use {where} ({fault}). Mend it or move it away.") from None
        if decisions.version > _VERSION:
            raise BadInputError(f"A newer Table Companion wrote {where}. Upgrade to use it.")
        return decisions

    def verdicts(self) -> dict[Pair, Verdict]:
        """The owner's own, over the host's, over those that come with the product."""
        inherited = shipped_verdicts()
        if self._playgroup:
            # A slip in the host's editing is for the host to hear of, and stops no table.
            with suppress(BadInputError):
                inherited = DecisionFile(self._data).verdicts()
        return inherited | self.read().verdicts()

    def change(self, edit: Callable[[Decisions], None]) -> Decisions:
        try:
            with self._locked():
                decisions = self.read()
                before = decisions.model_dump()
                edit(decisions)
                if decisions.model_dump() != before:
                    self._write(decisions)
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", None) or error
            raise BadInputError(f"Cannot save that in the data folder: {reason}.") from None
        return decisions

    def _write(self, decisions: Decisions) -> None:
        content = f"{json.dumps(decisions.model_dump(), ensure_ascii=False, indent=2)}\n".encode()
        if self._playgroup:
            if len(content) > _MOST_BYTES or len(decisions.verdicts()) > 20_000:
                raise BadInputError("This playgroup has saved all it can. Take some back first.")
            others = sum(1 for _ in self.path.parent.glob("*.json"))
            if others >= MOST_PLAYGROUPS and not self.path.exists():
                raise BadInputError("This server has no room for another playgroup's approvals.")
        with replacing(self.path) as draft:
            draft.write_bytes(content)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """SQLite's lock holds between threads and processes anywhere, and a crash frees it."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._data / "library" / "lock", timeout=10)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield


@cache
def shipped_verdicts() -> dict[Pair, Verdict]:
    path = Path(__file__).with_name("data") / "characters.json"
    return Decisions.model_validate_json(path.read_bytes()).verdicts()
