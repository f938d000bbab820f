"""The lands and the creatures."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from companion.engine.board.keywords import PLACES, Place, place_for
from companion.engine.grid import HOME, Grid
from companion.engine.maps import TerrainMap
from companion.engine.messages import MalformedError, OutdatedError
from companion.engine.table.state import Table

Terrain = Literal["plains", "island", "swamp", "mountain", "forest", "tower", "other"]


@dataclass(frozen=True, slots=True)
class Creature:
    """`number` is that of its printed marker. The fields after `tapped` last for one turn."""

    id: str
    seat: int
    number: int
    at: str
    keywords: tuple[str, ...] = ()
    name: str = ""
    power: int | None = None
    toughness: int | None = None
    sick: bool = True
    tapped: bool = False
    moves: int = 0
    moved_onto_face_up: bool = False
    attacked: bool = False
    damage: int = 0

    @property
    def place(self) -> Place:
        return place_for(self.keywords)

    def label(self, table: Table) -> str:
        """Such as "Ana's #2", or "Ana's Goblin #2"."""
        return f"{table.name(self.seat)}'s {self.name}{' ' if self.name else ''}#{self.number}"


@dataclass(frozen=True, slots=True)
class Land:
    """`terrain` is what players have noted or played. A map's own terrain is never copied here."""

    revealed: bool = False
    terrain: Terrain | None = None
    barren: bool = False
    tapped: bool = False
    harvested_by: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Forecast:
    """What a fight comes to, going by the power, toughness and keywords that are known."""

    dead: tuple[str, ...]
    trample: int


@dataclass(frozen=True, slots=True)
class Fight:
    """The latest attack, until someone says how it ended. `blocker` is None against a player."""

    attacker: str
    blocker: str | None
    player: int
    forecast: Forecast | None = None


@dataclass(frozen=True)
class Board:
    """`entered` counts each seat's creatures ever, so that an id is never used twice."""

    grid: Grid
    map: TerrainMap | None
    lands: Mapping[str, Land]
    entered: tuple[int, ...]
    creatures: Mapping[str, Creature] = field(default_factory=dict)
    map_shown: bool = False
    setting_up: bool = True
    settler_due: bool = False
    lands_played: frozenset[tuple[int, bool]] = frozenset()
    fight: Fight | None = None

    @cached_property
    def _occupants(self) -> dict[str, list[Creature]]:
        found: dict[str, list[Creature]] = {}
        for creature in self.creatures.values():
            if creature.at != HOME:
                found.setdefault(creature.at, []).append(creature)
        return found

    def occupants(self, square: str) -> list[Creature]:
        return self._occupants.get(square, [])

    def occupant(self, square: str, place: Place) -> Creature | None:
        return next((each for each in self.occupants(square) if each.place == place), None)

    def controller(self, square: str) -> int | None:
        """The controller of the highest-ranking occupant."""
        occupants = self.occupants(square)
        return min(occupants, key=lambda each: PLACES.index(each.place)).seat if occupants else None

    def terrain(self, square: str) -> str | None:
        """The land's type as far as players may know it."""
        land = self.lands[square]
        if not land.revealed:
            return None
        return land.terrain or (self.map.terrain[square] if self.map else None)

    def reach(self, creature: Creature) -> tuple[str, ...]:
        return self.grid.reach(creature.at, creature.seat)

    def free_number(self, seat: int) -> int:
        used = {each.number for each in self.creatures.values() if each.seat == seat}
        return next(number for number in range(1, len(used) + 2) if number not in used)

    def creature(self, creature_id: str) -> Creature:
        if creature_id not in self.creatures:
            raise OutdatedError("That creature is no longer on the battlefield.")
        return self.creatures[creature_id]

    def land(self, square: str) -> Land:
        if square not in self.lands:
            squares = self.grid.squares
            raise MalformedError(
                f"There is no square {square!r}. Squares run from {squares[0]} to {squares[-1]}."
            )
        return self.lands[square]

    def check_spot(self, at: str) -> None:
        if at != HOME:
            self.land(at)


def creature_id(seat: int, serial: int) -> str:
    # Counted by seat, so that undoing one player's summon does not rename another's.
    return f"c{seat}-{serial}"
