"""The rules engine. It is pure: no I/O, no clock and no randomness but a game's own seed."""

from companion.engine.grid import HOME, Grid, grid_for, position, square_name
from companion.engine.maps import TerrainMap, deal_map_code, open_map, table_rules

__all__ = [
    "HOME",
    "Grid",
    "TerrainMap",
    "deal_map_code",
    "grid_for",
    "open_map",
    "position",
    "square_name",
    "table_rules",
]
