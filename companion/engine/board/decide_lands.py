"""Turns a command about the lands into events."""

from collections.abc import Iterator

from companion.engine.board import commands as do
from companion.engine.board import events as did
from companion.engine.board import objections
from companion.engine.board.state import Board
from companion.engine.chance import roll
from companion.engine.grid import HOME
from companion.engine.messages import (
    MalformedError,
    Message,
    OutdatedError,
    Refusal,
    against,
    impossible,
)
from companion.engine.table.state import Table


def decide(
    board: Board, table: Table, command: do.LandCommand
) -> Iterator[did.BoardEvent | Refusal]:
    match command:
        case do.TapLand(land=square, tapped=tapped):
            if board.land(square).barren:
                yield impossible("frontier.barren", f"{square} is barren, with no land to tap.")
            yield did.LandTapped(land=square, tapped=tapped)
        case do.FlipLand(land=square, revealed=revealed):
            board.land(square)
            yield did.LandFlipped(land=square, revealed=revealed)
        case do.SearchLands(lands=squares):
            for square in dict.fromkeys(squares):
                if board.land(square).revealed or board.land(square).barren:
                    yield against("frontier.land-search", f"{square} is not a face-down land.")
                yield did.LandFlipped(land=square, revealed=True)
        case do.NoteTerrain(land=square, terrain=terrain):
            if not board.land(square).revealed:
                yield against("frontier.face-down", f"{square} has no land face up.")
            if board.map and terrain:
                yield against("frontier.terrain-map", f"The map says what {square} is.")
            yield did.TerrainNoted(land=square, terrain=terrain)
        case do.DestroyLand(land=square):
            if board.land(square).barren:
                raise OutdatedError(f"{square} is already barren.")
            yield did.LandDestroyed(land=square)
        case do.PlayLand(land=square, terrain=terrain):
            board.land(square)
            yield from objections.to_playing_land(board, table, square, terrain == "tower")
            seat = board.controller(square)
            seat = table.turn.seat if seat is None else seat
            if board.map and terrain is None:
                types = board.map.land_types
                terrain = types[roll(len(types), table.seed, "land", table.turn.number, seat)]
            yield did.LandPlayed(land=square, seat=seat, terrain=terrain)
        case do.ShowMap():
            if board.map is None:
                raise MalformedError("This game has real land cards, and no map to show.")
            if board.map_shown:
                raise OutdatedError("The map is already shown.")
            yield did.MapShown()


def follow(board: Board, table: Table, event: Message) -> Iterator[did.BoardEvent]:
    """What happens next by itself, now that `event` has happened."""
    if table.rules.options.step_reveals and isinstance(
        event, did.Moved | did.Placed | did.CreatureEntered | did.KeywordsChanged
    ):
        at = board.creatures[event.creature].at
        if at != HOME and not board.lands[at].revealed and not board.lands[at].barren:
            yield did.LandFlipped(land=at, revealed=True)
