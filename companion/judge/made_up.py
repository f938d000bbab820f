"""Phrasings that are made by formula: from the entries' own words, and from other phrasings."""

import re
from collections.abc import Iterable, Iterator
from itertools import cycle

from companion.judge.keywords import KEYWORDS
from companion.judge.phrasings import MAGIC, Phrasing
from companion.judge.words import lexicon
from companion.rulebook import RULES, wording

_ASKING_WHAT = ("{}", "what does {} do", "how does {} work", "what is {}", "what does {} mean")
# Whatever else these mention, it is the keyword's entry that says how it works there.
_ASKING_WHERE = (
    "how does {} work with a shared library",
    "{} with one deck",
    "does {} count the shared graveyard",
    "can I use {} from the home row",
    "does {} work when my creature is attacked",
    "how does {} work on the board",
    "{} in multiplayer",
    "my creature has {}, what happens now",
    "can I use {} on my opponent's turn",
    "does {} work with tokens",
)

_ANY_CREATURE = re.compile(r"\b(creature|guy|dude)(?=s?\b)")
_ABOUT_COMBAT = re.compile(r"attack|block|damage|hit|fight|swing|kill|combat")
_KINDS = ("flyer", "token", "flying creature", "shadow creature", "dragon", "flyer", "goblin")
_FIGHTERS = ("trample", "deathtouch", "menace", "lifelink", "first strike", "vigilance")
_KIND_MATTERS = {
    f"frontier.{name}"
    for name in (
        *("abilities", "attack-target", "control", "enter-by-effect", "evasion", "occupancy"),
        *("permanents", "place-change", "same-land", "summon"),
    )
}


def from_the_entries() -> Iterator[Phrasing]:
    for rule in map(wording, RULES):
        for text in (rule.title, *(clause.text for clause in rule.clauses)):
            yield Phrasing(text, (rule.id,))
    for keyword in KEYWORDS.values():
        yield Phrasing(keyword.says[0], (keyword.id,))
        if not keyword.is_everyday_word:
            forms = _ASKING_WHAT if keyword.settled_by else _ASKING_WHAT + _ASKING_WHERE
            yield from (Phrasing(form.format(keyword.title), (keyword.id,)) for form in forms)
    for name, form in zip(lexicon().unlisted_keywords, cycle(_ASKING_WHAT)):
        yield Phrasing(form.format(name), (MAGIC,))


def with_other_creatures(phrasings: Iterable[Phrasing]) -> Iterator[Phrasing]:
    """Teaches that "can my flyer attack twice" is about attacking twice, and not about flying."""
    kinds = cycle(_KINDS)
    kinds_out_of_combat = cycle((*_KINDS, *(f"{each} creature" for each in _FIGHTERS)))
    for text, entries in phrasings:
        any_kind = all(entry in RULES and entry not in _KIND_MATTERS for entry in entries)
        if any_kind and _ANY_CREATURE.search(text):
            kind = next(kinds if _ABOUT_COMBAT.search(text) else kinds_out_of_combat)
            yield Phrasing(_ANY_CREATURE.sub(kind, text, count=1), entries)
