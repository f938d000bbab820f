"""The shape of a library: its colours, guilds and curve, and how long it lasts."""

from collections import Counter

from companion.cards.library import Listed
from companion.cards.ravnica import GUILDS
from companion.rulebook import FORMATS, OPENING_HAND, draft_size_for

_COLOUR_NAMES = {
    "W": "White",
    "U": "Blue",
    "B": "Black",
    "R": "Red",
    "G": "Green",
    "": "Colourless",
}
_MANY, _LANDS = "Multicolour", "Lands"
_TOP_OF_CURVE = 7
_CARDS_A_TURN = 2


def charts(library: list[Listed]) -> dict[str, dict[str, int]]:
    """Each chart's bars by label. A chart is left out if nothing is known for it."""
    colours: Counter[str] = Counter()
    guilds: Counter[str] = Counter()
    curve: Counter[int] = Counter()
    for each in library:
        if "land" in each.types:
            colours[_LANDS] += each.count
            continue
        if each.colours is not None:
            colours[_COLOUR_NAMES.get(each.colours, _MANY)] += each.count
            guilds[each.colours] += each.count
        if each.mana_value is not None:
            curve[min(each.mana_value, _TOP_OF_CURVE)] += each.count
    drawn = {}
    if guilds:
        drawn["colours"] = {
            name: colours[name] for name in (*_COLOUR_NAMES.values(), _MANY, _LANDS)
        }
        drawn["guilds"] = {name: guilds[pair] for pair, name in GUILDS.items()}
    if curve:
        drawn["curve"] = {str(value): curve[value] for value in range(_TOP_OF_CURVE)}
        drawn["curve"][f"{_TOP_OF_CURVE}+"] = curve[_TOP_OF_CURVE]
    return drawn


def rounds_by_players(cards: int) -> dict[str, int]:
    """The whole rounds that the library lasts after the opening hands and the first Draft Zone."""
    tower = FORMATS["tower"]
    return {
        str(players): max(cards - OPENING_HAND * players - draft_size_for(players), 0)
        // (_CARDS_A_TURN * players)
        for players in range(tower.min_players, tower.max_players + 1)
    }
