"""Terrain maps and their codes.

Printed boards carry these codes, so a code must deal the same map for ever. A different way of
dealing needs the version bit.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count, cycle, islice
from typing import Any

from companion.engine.chance import roll, shuffled
from companion.engine.grid import Grid, grid_for
from companion.errors import BadInputError
from companion.rulebook import LAND_TYPES, HouseRules, house_rules
from companion.rulebook.options import LandType

# Crockford's base 32, which leaves out the letters that look like digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans({"O": "0", "I": "1", "L": "1"})
_LENGTH = 10
# From the top: 30 bits of deal, 1 of version, 4 of columns (0 for 7 by 7), 5 of land types, and
# 10 that make the whole a multiple of this prime, which catches any one slip or swap.
_PRIME = 1021


@dataclass(frozen=True, slots=True)
class TerrainMap:
    """`columns` is None on the board for three or four players."""

    code: str
    columns: int | None
    land_types: tuple[LandType, ...]
    terrain: Mapping[str, str]


def deal_map_code(columns: int | None, land_types: Iterable[str], seed: str) -> str:
    """The code of a new map. The seed cannot be worked out from it."""
    types = sum(1 << bit for bit, land in enumerate(LAND_TYPES) if land in land_types)
    number = (roll(2**30, seed, "map") << 10 | (columns or 0) << 5 | types) << 10
    return _spelt(number + -number % _PRIME)


@lru_cache(maxsize=256)
def open_map(code: str) -> TerrainMap:
    """The map of a code, in any letter case and with any spaces or dashes."""
    letters = [letter for letter in code.upper().translate(_LOOKALIKES) if letter.isalnum()]
    mistyped = BadInputError(
        f"The map code {code!r} is mistyped. Check its {_LENGTH} letters and digits."
    )
    if len(letters) != _LENGTH or not set(letters) <= set(_ALPHABET):
        raise mistyped
    number = sum(_ALPHABET.index(each) << 5 * place for place, each in enumerate(letters[::-1]))
    version, columns = number >> 19 & 1, number >> 15 & 15
    land_types = tuple(land for bit, land in enumerate(LAND_TYPES) if number >> 10 + bit & 1)
    if number % _PRIME or version or not land_types or columns not in (0, *range(3, 13)):
        raise mistyped
    code = _spelt(number)
    grid = grid_for(2, columns) if columns else grid_for(4, None)
    return TerrainMap(code, columns or None, land_types, _deal(grid, land_types, code))


def table_rules(
    format_key: str | None = None,
    players: int | None = None,
    chosen: Mapping[str, Any] | None = None,
) -> HouseRules:
    """`house_rules`, with the board's shape and land types taken from the map code, if any."""
    rules = house_rules(format_key, players, chosen)
    if rules.options.map_code is None:
        return rules
    dealt = open_map(rules.options.map_code)
    if players is not None and (players == 2) != (dealt.columns is not None):
        fits = "two" if dealt.columns else "three or four"
        raise BadInputError(f"The map {dealt.code} is for {fits} players, not {players}.")
    carried = {"columns": dealt.columns, "land_types": dealt.land_types}
    for key, value in carried.items():
        if (chosen or {}).get(key) is not None and getattr(rules.options, key) != value:
            raise BadInputError(f"The map {dealt.code} has other {key}. Leave out that option.")
    options = rules.options.model_copy(update={**carried, "map_code": dealt.code})
    return replace(rules, options=options)


def _spelt(number: int) -> str:
    letters = "".join(_ALPHABET[number >> 5 * place & 31] for place in reversed(range(_LENGTH)))
    return f"{letters[:5]}-{letters[5:]}"


def _deal(grid: Grid, land_types: tuple[str, ...], code: str) -> dict[str, str]:
    """Gives each seat the same lands at each distance from its edge, in an order of its own."""
    sides: dict[str, list[str]] = {edge: [] for edge in grid.edges}
    bands: dict[int, dict[str, list[str]]] = {}
    shared = []
    for square in grid.squares:
        depth = min(grid.depth(square, edge) for edge in grid.edges)
        nearest = [edge for edge in grid.edges if grid.depth(square, edge) == depth]
        for edge in nearest:
            sides[edge].append(square)
        if len(nearest) == 1:
            bands.setdefault(depth, {}).setdefault(nearest[0], []).append(square)
        else:
            shared.append(square)

    supply = cycle(shuffled(land_types, code, "types"))
    terrain: dict[str, str] = {}
    for _, band in sorted(bands.items()):
        lands = list(islice(supply, len(band["south"])))
        for squares in band.values():
            terrain.update(zip(shuffled(squares, code, "side"), lands, strict=True))

    # A square between two neighbours counts for both, so not every order of these is fair.
    lands = list(islice(supply, len(shared)))
    for attempt in count():
        terrain.update(zip(shuffled(shared, code, "shared", attempt), lands, strict=True))
        tallies = [Counter(terrain[square] for square in side) for side in sides.values()]
        if all(max((one - other).values(), default=0) <= 1 for one in tallies for other in tallies):
            break
    return {square: terrain[square] for square in grid.squares}
