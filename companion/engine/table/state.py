"""Who sits at the table, and whose turn comes when."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import cycle
from typing import Literal, NamedTuple

from companion.engine.messages import MalformedError, OutdatedError
from companion.rulebook import HouseRules

_LETHAL_POISON = 10


@dataclass(frozen=True, slots=True)
class Player:
    seat: int
    name: str
    life: int
    counters: Mapping[str, int] = field(default_factory=dict)
    out: bool = False
    skips: int = 0

    @property
    def losing(self) -> str | None:
        """Why this player loses, unless a card says otherwise."""
        if self.out:
            return None
        if self.life <= 0:
            return f"{self.name} is at {self.life} life"
        if (poison := self.counters.get("poison", 0)) >= _LETHAL_POISON:
            return f"{self.name} has {poison} poison"
        return None


@dataclass(frozen=True, slots=True)
class Turn:
    """`after` is the seat from which the usual order goes on, once any extra turns are over."""

    number: int
    seat: int
    after: int
    extra: bool = False


class Step(NamedTuple):
    """One stop as the turn goes round the table."""

    kind: Literal["turn", "skipped", "empty"]
    seat: int
    extra: bool = False


class Roll(NamedTuple):
    serial: int
    label: str
    result: str


@dataclass(frozen=True, slots=True)
class Table:
    """A seat keeps its number for the whole game, and `order` says how the turn goes round."""

    rules: HouseRules
    seed: str
    players: tuple[Player, ...]
    order: tuple[int, ...]
    turn: Turn
    extra_turns: tuple[int, ...] = ()
    rolls: tuple[Roll, ...] = ()
    rolls_this_turn: int = 0

    @property
    def playing(self) -> list[int]:
        return [seat for seat in self.order if not self.players[seat].out]

    @property
    def winner(self) -> int | None:
        playing = self.playing
        return playing[0] if len(playing) == 1 else None

    def name(self, seat: int) -> str:
        return self.players[seat].name

    def player(self, seat: int) -> Player:
        if seat >= len(self.players):
            raise MalformedError(f"This game has seats 0 to {len(self.players) - 1}, not {seat}.")
        return self.players[seat]

    def still_in(self, seat: int) -> Player:
        player = self.player(seat)
        if player.out:
            raise OutdatedError(f"{player.name} is out of the game.")
        return player

    def check_turn(self, number: int) -> None:
        if self.winner is not None:
            raise OutdatedError(f"The game is over: {self.name(self.winner)} has won.")
        if number != self.turn.number:
            state = "is already over" if number < self.turn.number else "has not begun"
            raise OutdatedError(f"Turn {number} {state}. This is turn {self.turn.number}.")

    def coming(self) -> Iterator[Step]:
        """Every stop after this turn, without end. The latest extra turn is first (CR 500.7)."""
        skips = [player.skips for player in self.players]

        def stop(seat: int, extra: bool) -> Step:
            if self.players[seat].out:
                return Step("empty", seat)
            skips[seat] -= 1
            return Step("skipped" if skips[seat] >= 0 else "turn", seat, extra)

        for seat in reversed(self.extra_turns):
            yield stop(seat, extra=True)
        start = self.order.index(self.turn.after) + 1
        for seat in cycle(self.order[start:] + self.order[:start]):
            yield stop(seat, extra=False)


def seat_name(name: str, seat: int) -> str:
    return name or f"Player {seat + 1}"
