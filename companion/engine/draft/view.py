"""The draft as phones see it: what to do now, who picks next, and its events in words."""

from collections.abc import Iterator
from typing import Any

from companion.engine.draft import messages as say
from companion.engine.draft.state import Draft, Pick
from companion.engine.messages import Message
from companion.engine.table.state import Table
from companion.rulebook import draft_size_for
from companion.text import counted

_ROUNDS_OF_WARNING = 2


def view(draft: Draft, table: Table) -> dict[str, Any]:
    picks, opener = _picks(draft, table)
    return {
        "size": draft.size,
        "offered": draft.offered(table),
        "fresh": not draft.skipping and draft.left in (0, draft.size),
        "exiled": [
            {"seat": each.seat, "position": each.position, "of": each.of} for each in draft.exiled
        ],
        "skipping": draft.skipping,
        "steps": list(_steps(draft, table)),
        "picks": [pick._asdict() for pick in picks],
        "opens_next": opener._asdict(),
        "library": _library_after_draw(draft, table),
        "warnings": [{"rule": rule, "text": text} for rule, text in _warnings(draft, table)],
    }


def words(table: Table, event: Message) -> str | None:
    match event:
        case say.CardExiled(seat=seat, position=position, of=of):
            return f"{table.name(seat)}'s seat exiles card {position} of {of}"
        case say.DraftResized(size=size):
            return f"Sets now have {size} cards"
        case say.DrawSkipped(seat=seat, cancelled=cancelled):
            return f"{table.name(seat)} {'takes' if cancelled else 'skips'} their draw step"
        case say.DraftZoneCounted(cards=cards):
            return f"The Draft Zone is counted at {counted(cards, 'card')}"
        case say.LibraryCounted(cards=cards):
            return f"The library is counted at {counted(cards, 'card')}"
        case say.LibraryChanged(delta=delta):
            return f"The library {'gains' if delta > 0 else 'loses'} {counted(abs(delta), 'card')}"
    return None


def _picks(draft: Draft, table: Table) -> tuple[list[Pick], Pick]:
    """Who gets each card that is on offer, and who then opens the next set."""
    resizing = table.rules.options.dead_seat == "resize"
    offered = draft.offered(table)
    picks = [] if draft.skipping or not offered else [Pick(table.turn.seat)]
    coming = table.coming()
    while True:
        kind, seat, _ = next(coming)
        full = len(picks) == offered
        if kind == "turn" or (
            kind == "empty" and seat not in draft.dropped_seats and not (full and resizing)
        ):
            if full:
                return picks, Pick(seat, kind == "empty")
            picks.append(Pick(seat, kind == "empty"))


def _steps(draft: Draft, table: Table) -> Iterator[str]:
    """What to do with the real cards, in order."""
    for exile in draft.exiled:
        if exile.fresh:
            yield _reveal(exile.of)
        which = "the last card" if exile.of == 1 else f"card {exile.position} of {exile.of}"
        yield f"{table.name(exile.seat)}'s seat: exile {which}"
    name, offered = table.name(table.turn.seat), draft.offered(table)
    if draft.skipping:
        yield f"{name}: no pick and no draw"
        return
    if not offered:
        yield f"{name}: nothing left to take"
        return
    if not draft.left:
        yield _reveal(offered)
    take = "take the last card" if offered == 1 else f"take 1 of {offered}"
    yield f"{name}: {take}, {'then draw' if draft.draws(table) else 'and do not draw'}"


def _reveal(cards: int) -> str:
    return f"Reveal {counted(cards, 'new card')}"


def _library_after_draw(draft: Draft, table: Table) -> int | None:
    if draft.library is None:
        return None
    return max(draft.library - draft.taken_this_turn(table), 0)


def _warnings(draft: Draft, table: Table) -> Iterator[tuple[str, str]]:
    seats = len(table.players)
    if table.turn.number == 1 and (draft.size - 1) % seats:
        yield (
            "tower.draft-size",
            f"With {draft.size} cards, a set's opener does not get its last card. "
            f"{seats} players usually use {draft_size_for(seats)}.",
        )
    if draft.reshuffled:
        yield "tower.empty-library", "The library was reshuffled. Count it to go on counting down."
    if draft.library is None:
        return
    left = draft.library - draft.taken_this_turn(table)
    # A round takes a card for each seat's pick, and one for each player's draw.
    a_round = seats - len(draft.dropped_seats) + len(table.playing)
    if left < 0 and table.rules.options.empty_library == "reshuffle":
        yield "tower.empty-library", "The library runs out: shuffle the graveyard into a new one."
    elif left < 0 and draft.draws(table):
        name = table.name(table.turn.seat)
        yield "tower.empty-library", f"By this count the library is empty, so {name} would lose."
    elif left <= _ROUNDS_OF_WARNING * a_round:
        yield "tower.library-size", f"The library is down to {counted(max(left, 0), 'card')}."
