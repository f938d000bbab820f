"""The different cards of a list's main board, with what the index or the file knows of each."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.cards.card import Card, card_types
from companion.cards.index import Match
from companion.cards.lists import Entry
from companion.cards.names import halves, name_key


@dataclass(slots=True)
class Listed:
    """One card, under however many spellings and printings the list has it."""

    name: str
    card: Card | None
    entries: list[Entry] = field(default_factory=list)

    @property
    def count(self) -> int:
        return sum(entry.count for entry in self.entries)

    @property
    def lines(self) -> list[int]:
        return sorted({entry.line for entry in self.entries})

    @property
    def type_line(self) -> str | None:
        if self.card:
            return self.card.type_line
        return next((entry.type_line for entry in self.entries if entry.type_line), None)

    @property
    def types(self) -> set[str]:
        return card_types(self.type_line or "")

    @property
    def colours(self) -> str | None:
        return self.card.colours if self.card else self.entries[0].colours

    @property
    def mana_value(self) -> int | None:
        return self.card.mana_value if self.card else self.entries[0].mana_value


def gather(entries: list[Entry], matches: dict[str, Match]) -> list[Listed]:
    """In the order of the list."""
    wholes = _whole_names({entry.name for entry in entries} - matches.keys())
    library: dict[tuple[bool, str], Listed] = {}
    for entry in entries:
        if match := matches.get(entry.name):
            listed = library.setdefault(
                (True, match.card.name), Listed(match.card.name, match.card)
            )
        else:
            name = wholes.get(name_key(entry.name), entry.name)
            listed = library.setdefault((False, name_key(name)), Listed(name, None))
        listed.entries.append(entry)
    return list(library.values())


def _whole_names(names: Iterable[str]) -> dict[str, str]:
    """'Far // Away' by the key of either half, where the list itself gives the whole name."""
    wholes: dict[str, dict[str, str]] = defaultdict(dict)
    for name in sorted(names):
        if len(parts := halves(name)) > 1:
            for part in (name, *parts):
                wholes[name_key(part)][name_key(name)] = " // ".join(dict.fromkeys(parts))
    return {
        key: whole for key, found in wholes.items() if len(found) == 1 for whole in found.values()
    }
