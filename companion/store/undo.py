"""Works out what an undo strikes out and restores, and whether the later plays allow it."""

from pydantic import ValidationError

from companion.engine import COMMAND, Decision, Game, decide, is_final
from companion.store.entries import Play, Undo, line_of
from companion.store.errors import BlockedError, OutdatedError
from companion.store.history import words_of
from companion.store.log import GameLog, after
from companion.store.requests import UndoCommand


def plan_undo(log: GameLog, command: UndoCommand) -> tuple[set[int], set[int]]:
    """The numbers of the plays to strike out, and of those to restore."""
    strikes, restores = _asked_for(log, command.target)
    # Results that cannot be taken back stay in force through a rewind.
    later = log.standing(min(strikes | restores))
    rewound = {number for number in later if not is_final(log.play(number).events)}
    if command.rewind:
        strikes = rewound
    blocker = _blocker(log, strikes, restores)
    if blocker is None:
        return strikes, restores
    line = line_of(log.entries[blocker])
    words = words_of(log, line)
    if blocker in restores:
        message = f"“{words}” no longer fits the game, so it cannot be restored."
    else:
        message = f"“{words}” came later, and would not have happened the same way."
    can_rewind = strikes != rewound and _blocker(log, rewound, restores) is None
    raise BlockedError(message, line, words, can_rewind)


def _asked_for(log: GameLog, target: str) -> tuple[set[int], set[int]]:
    if target not in log.lines and target not in log.requests:
        raise OutdatedError("This game has no such entry to undo.")
    should_stand: dict[int, bool] = {}
    for number in reversed(log.lines.get(target) or [log.requests[target]]):
        entry = log.entries[number]
        if isinstance(entry, Undo):
            should_stand |= dict.fromkeys(entry.strikes, True) | dict.fromkeys(
                entry.restores, False
            )
        elif is_final(entry.events):
            raise OutdatedError(f"“{entry.words}” cannot be undone.")
        else:
            should_stand[number] = False
    changing = {number for number, stand in should_stand.items() if stand != log.stands(number)}
    if not changing:
        raise OutdatedError("That has already been undone.")
    restores = {number for number in changing if should_stand[number]}
    return changing - restores, restores


def _blocker(log: GameLog, strikes: set[int], restores: set[int]) -> int | None:
    """The first play that would come out differently, were it decided again."""
    start = min(strikes | restores)
    game = log.game_before(start)
    for number in sorted({*log.standing(start), *restores} - strikes):
        play = log.play(number)
        if not _comes_out_the_same(game, play):
            return number
        game = after(game, play.events)
    return None


def _comes_out_the_same(game: Game, play: Play) -> bool:
    try:
        outcome = decide(game, COMMAND.validate_python(play.command), play.override)
    except ValidationError:
        return False
    return isinstance(outcome, Decision) and tuple(outcome.events) == play.events
