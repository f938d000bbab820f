"""The cards that a question names: their text, and what they mean for the question."""

import re
from collections.abc import Sequence

from companion.judge.answers import Card, CardAnswer, Summary, entry_wording
from companion.judge.keywords import find_keyword, outranking
from companion.judge.phrasings import standing_for
from companion.judge.well_known import meaning_of
from companion.judge.words import words_of
from companion.rulebook import RULES, HouseRules

_MOST_RULINGS = 5
_KINDS = ("planeswalker", "creature", "equipment", "aura", "land", "artifact", "enchantment")
# These decide where a creature stands. Any other keyword would pull every question to its own rule.
_PLACE_KEYWORDS = ("flying", "shadow")
# What a card does, in the words that a player would use for it.
_EFFECTS = {
    "search for a basic land": r"search your library for [^.]*(land|forest|plains) card",
    "extra turn": r"takes? [^.]*extra turn",
    "exile the graveyard": r"exile [^.]*(player.s graveyard|all graveyards)",
    "steal": r"gain control of|you control enchanted",
    "flicker": r"exile [^.]*(then return|\. return) (it|that card|those cards)",
    "bounce": r"return target (?![^.]*graveyard)[^.]* to its owner.s hand",
    "reanimate": r"graveyard (on)?to the battlefield",
    "board wipe": r"destroy all creatures|damage to each creature",
    "destroy land": r"destroy target land",
    "removal": r"(destroy|exile) target|damage to (any )?target",
    "token": r"create [^.]*creature token",
    "draw": r"draws? \w+ cards?",
}


def card_answer(card: Card, table: HouseRules) -> CardAnswer:
    entries = (each for own in entries_for(card, table) for each in (*outranking(own, table), own))
    worded = (entry_wording(entry, table) for entry in dict.fromkeys(entries))
    return CardAnswer(
        name=card.name,
        type_line=card.type_line,
        text=card.text,
        rulings=tuple(card.rulings[:_MOST_RULINGS]),
        rules=tuple(Summary(rule=each.id, title=each.title, lead=each.lead) for each in worded),
    )


def entries_for(card: Card, table: HouseRules) -> list[str]:
    """The entry for each of the card's keywords, or the variant's rule where that takes over."""
    ids = (keyword.id for keyword in map(find_keyword, card.keywords) if keyword)
    return list(dict.fromkeys(standing_for(each, table.format) for each in ids))


def exceptions_to(entry: str, cards: Sequence[Card], table: HouseRules) -> list[str]:
    """The rules for the cards' keywords that bear on this one, as haste does on a new creature."""
    own = (each for card in cards for each in entries_for(card, table))
    return [each for each in own if each in RULES and entry in RULES[each].related]


def without_names(question: str, cards: Sequence[Card], describe: bool = True) -> str:
    """Puts "flying creature" for "Tower Drake", whose name would point to the wrong rule."""
    if not cards:
        return question
    text = " ".join(words_of(question))
    legends = sum("Legendary" in card.type_line for card in cards)
    for card in cards:
        kind = ("legendary " if legends > 1 else "") + _described(card) if describe else ""
        for name in (card.name, *card.name.split(" // ")):
            if words := words_of(name):
                text = re.sub(rf"\b{' ?'.join(map(re.escape, words))}s?\b", kind, text)
    return text


def _described(card: Card) -> str:
    if meaning := meaning_of(card.name):
        return meaning
    kind = next((kind for kind in _KINDS if kind in card.type_line.lower()), "spell")
    if kind == "creature":
        keywords = [keyword.lower() for keyword in card.keywords]
        return " ".join([*(each for each in _PLACE_KEYWORDS if each in keywords), kind])
    if kind == "planeswalker":
        return kind
    text = card.text.lower()
    return next((words for words, sign in _EFFECTS.items() if re.search(sign, text)), kind)
