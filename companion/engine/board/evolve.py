"""Applies an event to the board."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from companion.engine.board import events as did
from companion.engine.board.state import Board, Creature, Fight, Forecast, Land, creature_id
from companion.engine.grid import HOME, grid_for
from companion.engine.maps import open_map
from companion.engine.messages import Message
from companion.engine.table.events import Eliminated, TurnBegan, TurnCorrected
from companion.engine.table.state import Table


def begin(table: Table) -> Board:
    options = table.rules.options
    grid = grid_for(len(table.players), options.columns)
    tokens = [
        Creature(
            id=creature_id(seat, 1),
            seat=seat,
            number=1,
            at=grid.starting_square(seat),
            power=1,
            toughness=1,
            sick=seat != table.turn.seat,
        )
        for seat in table.order
    ]
    stood_on = {token.at for token in tokens if options.step_reveals}
    return Board(
        grid=grid,
        map=open_map(options.map_code) if options.map_code else None,
        lands={square: Land(revealed=square in stood_on) for square in grid.squares},
        entered=(1,) * len(tokens),
        creatures={token.id: token for token in tokens},
    )


def evolve(board: Board, table: Table, event: Message) -> Board:
    after = _apply(board, table, event)
    if after is board:
        return board
    if after.setting_up and isinstance(event, _PLAY):
        after = replace(after, setting_up=False)
    return after if after.creatures is board.creatures else _end_lost_harvests(board, after)


_PLAY = TurnBegan | did.Moved | did.Scouted | did.Harvested | did.Attacked | did.CreatureEntered


def _apply(board: Board, table: Table, event: Message) -> Board:
    match event:
        case TurnBegan():
            return _new_turn(board, table)
        case TurnCorrected(seat=seat):
            if table.turn.number == 1:
                # Another player goes first, so nobody else's turn has begun after all.
                waiting = {
                    key: replace(each, sick=True) if each.seat != seat else each
                    for key, each in board.creatures.items()
                }
                board = replace(board, creatures=waiting)
            return _new_turn(board, table)
        case Eliminated(seat=seat):
            return _without(board, [key for key, c in board.creatures.items() if c.seat == seat])
        case did.CreatureEntered():
            return _entered(board, event)
        case did.Moved(creature=key, to=to):
            face_up = to != HOME and board.lands[to].revealed
            moves = board.creatures[key].moves + 1
            return _creature(board, key, at=to, moves=moves, moved_onto_face_up=face_up)
        case did.Placed(creature=key, at=at):
            return _creature(board, key, at=at, moved_onto_face_up=False)
        case did.Scouted(creature=key, land=square):
            return _land(_creature(board, key, tapped=True), square, revealed=True)
        case did.Harvested(creature=key, land=square):
            seats = sorted({*board.lands[square].harvested_by, board.creatures[key].seat})
            return _land(_creature(board, key, tapped=True), square, harvested_by=tuple(seats))
        case did.Attacked(creature=key, blocker=blocker, player=player, tapped=tapped):
            board = _creature(board, key, attacked=True, tapped=tapped)
            return replace(board, fight=Fight(key, blocker, player))
        case did.BlowsStruck():
            return _struck(board, event)
        case did.FightEnded(dead=dead):
            return replace(_without(board, dead), fight=None)
        case did.Removed(creature=key):
            return _without(board, [key])
        case did.Tapped(creature=key, tapped=tapped):
            return _creature(board, key, tapped=tapped)
        case did.SicknessSet(creature=key, sick=sick):
            return _creature(board, key, sick=sick)
        case did.CreatureNamed(creature=key, name=name, power=power, toughness=toughness):
            board = _creature(board, key, name=name, power=power, toughness=toughness)
            return _unforeseen(board, key)
        case did.KeywordsChanged(creature=key, gained=gained, lost=lost, bumped_to=to):
            kept = (each for each in board.creatures[key].keywords if each not in lost)
            board = _unforeseen(_creature(board, key, keywords=(*kept, *gained)), key)
            return _creature(board, key, at=to, moved_onto_face_up=False) if to else board
        case did.ControlChanged(creature=key, seat=seat, number=number):
            return _creature(board, key, seat=seat, number=number, sick=True)
        case did.LandTapped(land=square, tapped=tapped):
            return _land(board, square, tapped=tapped)
        case did.LandFlipped(land=square, revealed=revealed):
            return _land(board, square, revealed=revealed, barren=False)
        case did.TerrainNoted(land=square, terrain=terrain):
            return _land(board, square, terrain=terrain, revealed=True, barren=False)
        case did.LandDestroyed(land=square):
            return replace(board, lands={**board.lands, square: Land(barren=True)})
        case did.LandPlayed(land=square, seat=seat, terrain=terrain):
            lands = {**board.lands, square: Land(revealed=True, terrain=terrain)}
            played = board.lands_played | {(seat, terrain == "tower")}
            return replace(board, lands=lands, lands_played=played)
        case did.MapShown():
            return replace(board, map_shown=True)
    return board


def _creature(board: Board, key: str, **changes: Any) -> Board:
    changed = replace(board.creatures[key], **changes)
    return replace(board, creatures={**board.creatures, key: changed})


def _land(board: Board, square: str, **changes: Any) -> Board:
    return replace(board, lands={**board.lands, square: replace(board.lands[square], **changes)})


def _entered(board: Board, event: did.CreatureEntered) -> Board:
    details = event.model_dump(exclude={"type", "how", "creature"})
    creature = Creature(id=event.creature, sick=event.how == "summoned", **details)
    return replace(
        board,
        creatures={**board.creatures, creature.id: creature},
        entered=tuple(count + (seat == event.seat) for seat, count in enumerate(board.entered)),
        settler_due=board.settler_due and event.how == "summoned",
    )


def _without(board: Board, gone: Collection[str]) -> Board:
    fight = board.fight
    if fight and (fight.attacker in gone or fight.blocker in gone):
        fight = None
    creatures = {key: each for key, each in board.creatures.items() if key not in gone}
    return replace(board, creatures=creatures, fight=fight)


def _struck(board: Board, event: did.BlowsStruck) -> Board:
    if not (fight := board.fight) or not fight.blocker:
        return board
    for key, damage in ((fight.attacker, event.to_attacker), (fight.blocker, event.to_blocker)):
        board = _creature(board, key, damage=board.creatures[key].damage + damage)
    return replace(board, fight=replace(fight, forecast=Forecast(event.lethal_for, event.trample)))


def _unforeseen(board: Board, changed: str) -> Board:
    """Drops the suggestion for a fight, once one of the two is no longer what it was."""
    if board.fight and changed in (board.fight.attacker, board.fight.blocker):
        return replace(board, fight=replace(board.fight, forecast=None))
    return board


def _new_turn(board: Board, table: Table) -> Board:
    active = table.turn.seat
    creatures = dict(board.creatures)
    for key, each in board.creatures.items():
        if each.moves or each.attacked or each.damage:
            each = replace(each, moves=0, moved_onto_face_up=False, attacked=False, damage=0)
        if each.seat == active and (each.sick or each.tapped):
            each = replace(each, sick=False, tapped=False)
        creatures[key] = each
    lands = dict(board.lands)
    for square, land in board.lands.items():
        if land.tapped or land.harvested_by:
            tapped = land.tapped and board.controller(square) not in (None, active)
            lands[square] = replace(land, tapped=tapped, harvested_by=())
    alone = all(each.seat != active for each in creatures.values())
    return replace(
        board,
        creatures=creatures,
        lands=lands,
        settler_due=alone and table.rules.options.settler,
        lands_played=frozenset(),
        fight=None,
    )


def _end_lost_harvests(before: Board, board: Board) -> Board:
    """A harvest ends when an opponent takes the land."""
    for square, land in board.lands.items():
        if land.harvested_by:
            taker = board.controller(square)
            if taker is not None and taker != before.controller(square):
                kept = tuple(seat for seat in land.harvested_by if seat == taker)
                board = _land(board, square, harvested_by=kept)
    return board
