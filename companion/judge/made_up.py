"""Phrasings that are made by formula: from the entries' own words, and from other phrasings."""

import re
from collections.abc import Iterable, Iterator
from itertools import cycle, product

from companion.judge.keywords import KEYWORDS
from companion.judge.phrasings import MAGIC, OFF_TOPIC, Phrasing
from companion.judge.well_known import meanings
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
# These ask whose cards a mechanic may use, which is the variant's business.
_ASKING_WHOSE = {
    "tower.shared-graveyard": (
        ("dredge", "scavenge", "jump-start", "flashback", "undergrowth", "collect evidence"),
        (
            "can I {} a card that someone else played",
            "can my opponent {} my card",
            "does {} count everyone's dead creatures",
            "can I use his cards for {}",
            "{} on something she discarded",
            "is {} only my own cards or anybody's",
        ),
    ),
    "tower.shared-library": (
        ("scry", "surveil", "mill", "transmute"),
        (
            "if I {} does that change what the next player draws",
            "whose deck do I {} from",
            "does my {} affect everyone else",
        ),
    ),
}
# Whatever the card does, these are no questions of rules.
_SHOP_TALK = (
    "how much is {} worth",
    "is {} banned in modern",
    "should I play {} in my commander deck",
    "where can I buy a foil {}",
    "is {} legal in standard",
    "who illustrated {}",
    "is {} any good in legacy",
    "price of {}",
    "did {} get banned in pioneer",
    "how much does a playset of {} cost",
    "is {} better than the new one",
    "when was {} last reprinted",
    "anyone want to trade for my {}",
    "what's a cheap replacement for {} in pioneer",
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
_ACTING = re.compile(r"(?<=^can )I(?= (?:move|walk|step|go|scout|harvest|attack|retreat)\b)")
_BESIDE_THE_POINT = ("haste", "flying vigilance", "haste", "trample", "protection", "exalted")
_SAME_FOR_ANY_KEYWORD = {
    f"frontier.{name}"
    for name in (
        *("adjacent", "barren", "face-down", "harvest", "home-in-play", "home-row", "land-mana"),
        *("move", "move-timing", "scout", "summon"),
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
    for entry, (mechanics, questions) in _ASKING_WHOSE.items():
        for mechanic, form in product(mechanics, questions):
            yield Phrasing(form.format(mechanic), (entry, f"keyword.{mechanic.replace(' ', '-')}"))
    cards = list(dict.fromkeys(meanings().values()))
    for card, form in zip(cards * 3, cycle(_SHOP_TALK)):
        yield Phrasing(form.format(card), (OFF_TOPIC,))


def with_other_creatures(phrasings: Iterable[Phrasing]) -> Iterator[Phrasing]:
    """Teaches that "can my flyer attack twice" is about attacking twice, and not about flying."""
    kinds = cycle(_KINDS)
    kinds_out_of_combat = cycle((*_KINDS, *(f"{each} creature" for each in _FIGHTERS)))
    for text, entries in phrasings:
        any_kind = all(entry in RULES and entry not in _KIND_MATTERS for entry in entries)
        if any_kind and _ANY_CREATURE.search(text):
            kind = next(kinds if _ABOUT_COMBAT.search(text) else kinds_out_of_combat)
            yield Phrasing(_ANY_CREATURE.sub(kind, text, count=1), entries)


def with_idle_keywords(phrasings: Iterable[Phrasing]) -> Iterator[Phrasing]:
    """Teaches that "can Goblin Guide move diagonally" is about diagonals, although it has haste."""
    kinds = cycle(_BESIDE_THE_POINT)
    for text, entries in phrasings:
        acted = _ACTING.sub("my creature", text)
        if _SAME_FOR_ANY_KEYWORD.issuperset(entries) and _ANY_CREATURE.search(acted):
            yield Phrasing(_ANY_CREATURE.sub(f"{next(kinds)} creature", acted, count=1), entries)
