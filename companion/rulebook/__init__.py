"""Every rule, format and option as data, and a rule's wording at a given table."""

from companion.rulebook.formats import FORMATS, NOTICE, Format, find_format
from companion.rulebook.options import (
    LAND_TYPES,
    OPENING_HAND,
    OPTIONS,
    HouseRules,
    OptionGuide,
    Options,
    draft_size_for,
    house_rules,
    parse_options,
)
from companion.rulebook.rules import (
    CHAPTERS,
    ORIGINS,
    RULES,
    Chapter,
    Clause,
    Origin,
    Rule,
    Wording,
    wording,
)

__all__ = [
    "CHAPTERS",
    "FORMATS",
    "LAND_TYPES",
    "NOTICE",
    "OPENING_HAND",
    "OPTIONS",
    "ORIGINS",
    "RULES",
    "Chapter",
    "Clause",
    "Format",
    "HouseRules",
    "OptionGuide",
    "Options",
    "Origin",
    "Rule",
    "Wording",
    "draft_size_for",
    "find_format",
    "house_rules",
    "parse_options",
    "wording",
]
