"""The formats: each is a choice of parts and of rules."""

from typing import Literal

from companion.errors import BadInputError
from companion.rulebook.data_files import Data, read
from companion.text import listed


class Format(Data):
    key: str
    name: str
    short_name: str
    summary: str
    credit: str
    min_players: int
    max_players: int
    usual_players: int
    life: int
    parts: tuple[Literal["table", "draft", "board"], ...]
    rule_families: tuple[str, ...]
    left_out: tuple[str, ...] = ()

    def has_rule(self, rule_id: str) -> bool:
        return rule_id.partition(".")[0] in self.rule_families and rule_id not in self.left_out


_DATA = read("formats")
FORMATS = {entry["key"]: Format(**entry) for entry in _DATA["format"]}
NOTICE: str = _DATA["notice"]


def find_format(key: str) -> Format:
    if key not in FORMATS:
        raise BadInputError(f"There is no format {key[:40]!r}. Choose {listed(FORMATS, 'or')}.")
    return FORMATS[key]
