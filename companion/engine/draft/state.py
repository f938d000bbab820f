"""The Draft Zone, and who picks from it when."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from companion.engine.table.state import Table


class Pick(NamedTuple):
    """`exile` marks an empty seat, whose card is exiled at random."""

    seat: int
    exile: bool = False


class Exile(NamedTuple):
    seat: int
    position: int
    of: int
    fresh: bool


@dataclass(frozen=True, slots=True)
class Draft:
    """The counts are those from before this turn's draw step, which is booked as the turn ends.

    So `left` is 0 when the active player opens a set, and `library` is None when not counted.
    """

    size: int
    library: int | None
    left: int = 0
    skipping: bool = False
    exiled: tuple[Exile, ...] = ()
    dropped_seats: frozenset[int] = frozenset()
    reshuffled: bool = False

    def set_size(self, table: Table) -> int:
        """How many cards a refill would reveal."""
        if self.library is None or table.rules.options.empty_library == "reshuffle":
            return self.size
        return min(self.size, self.library)

    def offered(self, table: Table) -> int:
        return self.left or self.set_size(table)

    def draws(self, table: Table) -> bool:
        """Whether the active player draws in this draw step."""
        excused = not table.rules.options.first_draw and len(table.players) == 2
        return not self.skipping and not (excused and table.turn.number == 1)

    def taken_this_turn(self, table: Table) -> int:
        """How many cards this draw step asks of the library."""
        return (0 if self.left or self.skipping else self.size) + self.draws(table)


def draft_rotation(
    players: int, size: int, out: Collection[int] = (), sets: int = 4
) -> tuple[tuple[Pick, ...], ...]:
    """Who gets each card of the first sets, when seat 0 starts and no turn is added or skipped."""
    return tuple(
        tuple(Pick(card % players, card % players in out) for card in range(first, first + size))
        for first in range(0, sets * size, size)
    )
