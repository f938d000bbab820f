"""The board's events in words. They name no map terrain, since the history outlives an undo."""

from companion.engine.board import events as did
from companion.engine.board.state import Board, Creature
from companion.engine.grid import HOME
from companion.engine.messages import Message
from companion.engine.table.state import Table
from companion.text import listed


def words(board: Board, table: Table, event: Message) -> str | None:
    def label(key: str) -> str:
        return board.creatures[key].label(table) if key in board.creatures else "the new creature"

    who = label(getattr(event, "creature", ""))
    match event:
        case did.CreatureEntered(seat=seat, number=number, at=at, name=name, how=how):
            who = Creature("", seat, number, at, name=name).label(table)
            return f"{who} {'is added' if how == 'added' else 'enters'} {_on(at)}"
        case did.Moved(to=to):
            return f"{who} moves {'home' if to == HOME else f'to {to}'}"
        case did.Placed(at=at):
            return f"{who} is placed {_on(at)}"
        case did.Scouted(land=land):
            return f"{who} scouts {land}"
        case did.Harvested(land=land):
            return f"{who} harvests {land}"
        case did.Attacked(blocker=blocker, player=player):
            return f"{who} attacks {label(blocker) if blocker else table.name(player)}"
        case did.FightEnded(dead=dead):
            verb = "die" if len(dead) > 1 else "dies"
            return f"{listed(map(label, dead)) or 'Nobody'} {verb}"
        case did.Removed():
            return f"{who} leaves"
        case did.Tapped(tapped=tapped):
            return f"{who} {'taps' if tapped else 'untaps'}"
        case did.SicknessSet(sick=sick):
            return f"{who} is {'' if sick else 'no longer '}summoning sick"
        case did.CreatureNamed(name=name, power=power, toughness=toughness):
            size = "" if power is None or toughness is None else f"{power}/{toughness}"
            return f"{who} is now {f'{name} {size}'.strip() or 'unnamed'}"
        case did.KeywordsChanged(gained=gained, lost=lost, bumped_to=to):
            changes = [
                *([f"gains {listed(gained)}"] if gained else []),
                *([f"loses {listed(lost)}"] if lost else []),
                *([f"is bumped {'home' if to == HOME else f'to {to}'}"] if to else []),
            ]
            return f"{who} {listed(changes) or 'keeps its keywords'}"
        case did.ControlChanged(seat=seat, number=number):
            return f"{table.name(seat)} takes {who}, as #{number}"
        case did.LandTapped(land=land, tapped=tapped):
            return f"{land} {'taps' if tapped else 'untaps'}"
        case did.LandFlipped(land=land, revealed=revealed):
            return f"{land} turns face {'up' if revealed else 'down'}"
        case did.TerrainNoted(land=land, terrain=terrain):
            return f"{land} is noted as {terrain or 'unknown'}"
        case did.LandDestroyed(land=land):
            return f"{land} becomes barren"
        case did.LandPlayed(land=land, seat=seat, terrain=terrain):
            what = "a Wizard's Tower" if terrain == "tower" else "a land"
            return f"{table.name(seat)} puts {what} on {land}"
        case did.MapShown():
            return "The map is shown"
    return None


def seen(board: Board, event: Message) -> str | None:
    """The face-down square that this event shows to the players."""
    if isinstance(event, did.Scouted | did.TerrainNoted) or (
        isinstance(event, did.LandFlipped) and event.revealed
    ):
        return None if board.lands[event.land].revealed else event.land
    return None


def _on(at: str) -> str:
    return "at home" if at == HOME else f"on {at}"
