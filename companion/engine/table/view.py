"""The table as phones see it, and its events in words."""

from typing import Any

from companion.engine.messages import Message
from companion.engine.table import events as did
from companion.engine.table.state import Table
from companion.text import listed


def view(table: Table) -> dict[str, Any]:
    winner = table.winner
    following = next(step.seat for step in table.coming() if step.kind == "turn")
    return {
        "winner": winner,
        # If the last players all lose at once, the game is a draw (CR 104.4a).
        "would_draw": winner is None and all(each.out or each.losing for each in table.players),
        "players": [
            {
                "seat": player.seat,
                "name": player.name,
                "life": player.life,
                "out": player.out,
                "counters": dict(player.counters),
                "losing": player.losing if winner is None else None,
                "extra_turns": table.extra_turns.count(player.seat),
                "skipped_turns": player.skips,
            }
            for player in table.players
        ],
        "order": list(table.order),
        "turn": {"number": table.turn.number, "seat": table.turn.seat},
        "extra_turn": table.turn.extra,
        "next_seat": following if winner is None else None,
        "rolls": [roll._asdict() for roll in table.rolls],
    }


def words(table: Table, event: Message) -> str | None:
    name = table.name(seat) if (seat := getattr(event, "seat", None)) is not None else ""
    match event:
        case did.GameStarted(first=first):
            return f"The game starts, and {table.name(first)} goes first"
        case did.LifeChanged(delta=delta):
            return _change(name, delta, "life")
        case did.CounterChanged(delta=delta, counter=counter):
            return _change(name, delta, counter)
        case did.TurnSkipped():
            return f"{name} skips a turn"
        case did.TurnBegan(number=number, extra=extra):
            return f"Turn {number} passes to {name}{', as an extra turn' if extra else ''}"
        case did.TurnCorrected(at_random=at_random):
            return f"The turn goes to {name}{', at random' if at_random else ''}"
        case did.ExtraTurnPlanned(cancelled=cancelled):
            return f"{name} {'loses' if cancelled else 'gets'} an extra turn"
        case did.SkipPlanned(cancelled=cancelled):
            return f"{name} will {'not ' if cancelled else ''}skip a turn"
        case did.Eliminated(conceded=conceded):
            return f"{name} {'concedes' if conceded else 'is eliminated'}"
        case did.BroughtBack():
            return f"{name} is back in the game"
        case did.Renamed(name=new_name):
            return f"{name} is now called {new_name}"
        case did.Reordered(order=order):
            return f"The seat order is {listed(map(table.name, order))}"
        case did.DieRolled(sides=sides, result=result):
            return f"A d{sides} rolls {result}"
        case did.CoinFlipped(result=side):
            return f"A coin lands on {side}"
    return None


def _change(name: str, delta: int, what: str) -> str:
    if not delta:
        return f"{name}'s {what} stays the same"
    # "Ana loses 1 life" is the name of a button, and Undo must not come to be called that too.
    amount = "one" if abs(delta) == 1 else abs(delta)
    return f"{name} {'gains' if delta > 0 else 'loses'} {amount} {what}"
