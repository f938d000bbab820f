"""The board as phones see it. A face-down land's type never gets in here."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from companion.engine.board import combat, objections
from companion.engine.board.keywords import rule_for
from companion.engine.board.state import Board, Creature, creature_id
from companion.engine.grid import HOME
from companion.engine.messages import Refusal
from companion.engine.table.state import Table
from companion.rulebook import ORIGINS, wording


def view(board: Board, table: Table) -> dict[str, Any]:
    grid = board.grid
    squares = {square: _square(board, table, square) for square in grid.squares}
    creatures = [_creature(board, table, each) for each in board.creatures.values()]
    fight = _fight(board, table)
    cited = {rule for creature in creatures for rule in creature["rules"]}
    if board.settler_due:
        cited.add("frontier.settler")
    shown = board.map if board.map_shown else None
    return {
        "columns": grid.columns,
        "rows": grid.rows,
        "edges": list(grid.edges),
        "nearest_rows": [list(row) for row in grid.nearest_rows],
        "squares": squares,
        "creatures": creatures,
        "lands": [_lands_of(player.seat, squares) for player in table.players],
        "setting_up": board.setting_up,
        "settler": table.turn.seat if board.settler_due and table.winner is None else None,
        "fight": fight,
        "reminders": {rule: _reminder(table, rule) for rule in sorted(cited)},
        "map": shown and {"code": shown.code, "terrain": dict(shown.terrain)},
    }


def _allowed(against: Iterator[Refusal]) -> bool:
    return next(against, None) is None


def _square(board: Board, table: Table, square: str) -> dict[str, Any]:
    land = board.lands[square]
    playable = (("land", False), ("tower", True)) if land.barren else ()
    return {
        "controller": board.controller(square),
        "revealed": land.revealed,
        "terrain": board.terrain(square),
        "harvested_by": list(land.harvested_by),
        "barren": land.barren,
        "tapped": land.tapped,
        "adjacent": list(board.grid.adjacent[square]),
        "can_play": [
            kind
            for kind, tower in playable
            if _allowed(objections.to_playing_land(board, table, square, tower))
        ],
    }


def _creature(board: Board, table: Table, creature: Creature) -> dict[str, Any]:
    return {
        "id": creature.id,
        "seat": creature.seat,
        "at": creature.at,
        "keywords": list(creature.keywords),
        "tapped": creature.tapped,
        "number": creature.number,
        "name": creature.name,
        "label": creature.label(table),
        "power": creature.power,
        "toughness": creature.toughness,
        "damage": creature.damage,
        "place": creature.place,
        "sick": creature.sick,
        "moved": creature.moves > 0,
        "attacked": creature.attacked,
        "adjacent": list(board.reach(creature)),
        "can": _choices(board, table, creature),
        "rules": sorted({rule for rule in map(rule_for, creature.keywords) if rule}),
    }


def _choices(board: Board, table: Table, creature: Creature) -> dict[str, list[str] | list[int]]:
    reach = board.reach(creature)
    steps = reach if _allowed(objections.to_moving(board, table, creature)) else ()
    lands = reach if _allowed(objections.to_tapping(table, creature)) else ()
    attacks = _allowed(objections.to_attacking(table, creature))
    near = (*reach, creature.at) if attacks else ()
    starts = board.grid.nearest_rows[creature.seat] if _is_unplaced(board, table, creature) else ()
    return {
        "move": [
            at for at in steps if _allowed(objections.to_moving_to(board, table, creature, at))
        ],
        # Scouting a face-up land is legal, but does nothing.
        "scout": [
            at
            for at in lands
            if not board.lands[at].revealed
            and _allowed(objections.to_scouting(board, table, creature, at))
        ],
        "harvest": [
            at for at in lands if _allowed(objections.to_harvesting(board, table, creature, at))
        ],
        "attack": [
            other.id
            for at in near
            for other in board.occupants(at)
            if _allowed(objections.to_attacking_creature(board, table, creature, other))
        ],
        "attack_players": [
            seat
            for seat in (table.playing if attacks else ())
            if _allowed(objections.to_attacking_player(board, table, creature, seat))
        ],
        "start": [
            at for at in starts if creature.at != HOME and not board.occupant(at, creature.place)
        ],
    }


def _is_unplaced(board: Board, table: Table, creature: Creature) -> bool:
    """Whether this is a starting token whose player has yet to play."""
    waiting = creature.sick and table.turn.number < len(table.players)
    return creature.id == creature_id(creature.seat, 1) and (board.setting_up or waiting)


def _lands_of(seat: int, squares: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """`types` counts the face-up lands, under "unknown" where nobody has noted the type."""
    held = [each for each in squares.values() if each["controller"] == seat and not each["barren"]]
    types = Counter(each["terrain"] or "unknown" for each in held if each["revealed"])
    return {
        "total": len(held),
        "face_down": len(held) - types.total(),
        "types": dict(types),
        "harvested": sum(
            seat in each["harvested_by"] and each["controller"] != seat for each in squares.values()
        ),
    }


def _fight(board: Board, table: Table) -> dict[str, Any] | None:
    if not (fight := board.fight):
        return None
    attacker = board.creatures[fight.attacker]
    blocker = board.creatures[fight.blocker] if fight.blocker else None
    reminders = [_reminder(table, rule) for rule in combat.reminders(table, attacker, blocker)]
    if not blocker and not reminders:
        return None
    forecast = fight.forecast
    return {
        "attacker": fight.attacker,
        "blocker": fight.blocker,
        "player": fight.player,
        "can_trample": bool(blocker and combat.tramples_over(board, attacker, blocker)),
        "suggestion": forecast and {"dead": list(forecast.dead), "trample": forecast.trample},
        "reminders": reminders,
    }


def _reminder(table: Table, rule: str) -> dict[str, str]:
    said = wording(rule, table.rules).without_asides()
    return {"rule": rule, "title": said.title, "origin": ORIGINS[said.origin], "text": said.text}
