"""Turns a command for the table into events."""

from collections.abc import Iterator

from companion.engine.chance import roll
from companion.engine.messages import MalformedError, Message, OutdatedError, Refusal, impossible
from companion.engine.table import commands as do
from companion.engine.table import events as did
from companion.engine.table.state import Table, seat_name

COUNTERS_A_PLAYER = 16
PLANNED_TURNS = 50

Outcome = Iterator[did.TableEvent | Refusal]


def decide(table: Table, command: do.TableCommand) -> Outcome:
    match command:
        case do.ChangeLife(seat=seat, delta=delta):
            table.player(seat)
            yield did.LifeChanged(seat=seat, delta=delta)
        case do.ChangeCounter():
            yield _change_counter(table, command)
        case do.EndTurn(turn=turn):
            table.check_turn(turn)
            yield did.TurnEnded(seat=table.turn.seat)
        case do.SetTurn(seat=seat):
            table.check_turn(table.turn.number)
            chosen = table.playing[_roll(table, len(table.playing))] if seat is None else seat
            table.still_in(chosen)
            yield did.TurnCorrected(seat=chosen, at_random=seat is None)
        case do.ExtraTurn(seat=seat, cancel=cancel):
            _check_plan(table.still_in(seat).name, table.extra_turns.count(seat), cancel, "extra")
            yield did.ExtraTurnPlanned(seat=seat, cancelled=cancel)
        case do.SkipTurn(seat=seat, cancel=cancel):
            _check_plan(table.still_in(seat).name, table.players[seat].skips, cancel, "skipped")
            yield did.SkipPlanned(seat=seat, cancelled=cancel)
        case do.Eliminate(seat=seat, concede=concede):
            player = table.still_in(seat)
            if table.winner == seat:
                yield impossible("table.turns", f"{player.name} is the last one left, and has won.")
            yield did.Eliminated(seat=seat, conceded=concede)
        case do.BringBack(seat=seat):
            if not table.player(seat).out:
                raise OutdatedError(f"{table.name(seat)} is still in the game.")
            yield did.BroughtBack(seat=seat)
        case do.Rename(seat=seat, name=name):
            table.player(seat)
            yield did.Renamed(seat=seat, name=seat_name(name, seat))
        case do.Reorder(order=order):
            if sorted(order) != sorted(table.order):
                raise MalformedError(f"List each of the seats 0 to {len(table.order) - 1} once.")
            yield did.Reordered(order=order)
        case do.RollDie(sides=sides):
            yield did.DieRolled(sides=sides, result=_roll(table, sides) + 1)
        case do.FlipCoin():
            yield did.CoinFlipped(result="heads" if _roll(table, 2) else "tails")


def follow(table: Table, event: Message) -> Iterator[did.TableEvent]:
    """What happens next by itself, now that `event` has happened."""
    if isinstance(event, did.TurnEnded):
        for kind, seat, extra in table.coming():
            if kind == "turn":
                yield did.TurnBegan(number=table.turn.number + 1, seat=seat, extra=extra)
                return
            yield (
                did.EmptySeatPassed(seat=seat)
                if kind == "empty"
                else did.TurnSkipped(seat=seat, extra=extra)
            )
    elif (
        isinstance(event, did.Eliminated | did.BroughtBack)
        and table.players[table.turn.seat].out
        and table.winner is None
    ):
        yield did.TurnEnded(seat=table.turn.seat)


def _change_counter(table: Table, command: do.ChangeCounter) -> did.CounterChanged:
    counters = table.player(command.seat).counters
    # "towers" typed on one phone is the "Towers" of another.
    known = {name.casefold(): name for player in table.players for name in player.counters}
    name = known.get(command.counter.casefold(), command.counter)
    if name not in (*counters, *do.USUAL_COUNTERS) and len(counters) >= COUNTERS_A_PLAYER:
        raise MalformedError(f"A player can have {COUNTERS_A_PLAYER} kinds of counter at most.")
    return did.CounterChanged(seat=command.seat, counter=name, delta=command.delta)


def _check_plan(name: str, planned: int, cancel: bool, kind: str) -> None:
    if cancel and not planned:
        raise OutdatedError(f"{name} has no {kind} turn coming.")
    if not cancel and planned >= PLANNED_TURNS:
        raise MalformedError(f"A player can have {PLANNED_TURNS} {kind} turns coming at most.")


def _roll(table: Table, sides: int) -> int:
    return roll(sides, table.seed, "roll", table.turn.number, table.rolls_this_turn)
