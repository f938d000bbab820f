"""The words with which lists head their boards, and their groups of cards."""

import re

from companion.cards.lists.entries import MAIN
from companion.cards.names import name_key
from companion.cards.ravnica import GUILDS

SIDEBOARD, MAYBEBOARD, COMMANDER, TOKENS = "sideboard", "maybeboard", "commander", "tokens"
_BOARDS = {
    MAIN: "main, mainboard, maindeck, deck, decklist, md, cube, cardlist",
    SIDEBOARD: "sideboard, side, sb, sidedeck, outsidethegame",
    MAYBEBOARD: "maybeboard, maybe, maybes, mb, considering, wishlist, scratchpad, acquireboard",
    COMMANDER: "commander, commanders, cmdr, cm, commandzone, displaycommander, signaturespell",
    "companion": "companion, companions",
    TOKENS: "tokens, token, tokensextras",
    "extras": "attractions, stickers, contraptions, planes, planardeck, schemes, schemedeck",
}
_BOARD_OF = {word: board for board, words in _BOARDS.items() for word in words.split(", ")}
_TYPES = (
    "creature instant sorcery sorceries artifact enchantment planeswalker land battle spell "
    "equipment aura noncreature nonland nonbasic basic card"
)
_COLOURS = (
    "white blue black red green colorless colourless multicolor multicolour multicolored "
    "multicoloured multi gold hybrid mono guild color colour"
)
_GROUP_WORDS = {
    form
    for word in (*_TYPES.split(), *_COLOURS.split(), *map(str.lower, GUILDS.values()), "other")
    for form in (word, f"{word}s")
}
_TALLY = re.compile(r"^\d+ | \d+( cards?| distinct| unique)?\b")


def board_named(text: str) -> str | None:
    """The board that a heading such as 'SIDEBOARD (15):' starts."""
    key = name_key(text)
    return _BOARD_OF.get(_TALLY.sub("", key).removesuffix(" cards").replace(" ", ""))


def is_group(text: str) -> bool:
    """Whether this heads a type, colour or guild, like 'Creatures (24)' or 'Mono White'."""
    words = [word for word in name_key(text).split() if word != "and" and not word.isdigit()]
    # These few are cards, and so is 'Card 7' to whoever typed it.
    if words in (["black", "battle"], ["card"]):
        return False
    return bool(words) and _GROUP_WORDS.issuperset(words)


def is_total(text: str) -> bool:
    words = r"(grand |sub ?)?(total|sum)( cards?| count)?"
    return (
        re.fullmatch(rf"{words}( \d+( cards)?)?|\d+ cards( total| in total)?", name_key(text))
        is not None
    )
