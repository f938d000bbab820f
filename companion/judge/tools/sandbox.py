"""A small game in which a tool sets a scene for the engine to judge."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from companion.engine import COMMAND, Decision, NewGame, Refusal, begin, decide, evolve, start
from companion.engine.board.state import Board
from companion.rulebook import RULES, HouseRules

# These shape the real board, and a scene needs a board of its own.
_LAYOUT = ("columns", "terrain", "land_types", "map_code")


class Sandbox:
    """An empty board under a table's options."""

    def __init__(self, table: HouseRules, names: Sequence[str], active: int = 0) -> None:
        options = {key: value for key, value in table.applicable().items() if key not in _LAYOUT}
        # The one format that has every option.
        new_game = NewGame(
            format="frontier-tower", players=tuple(names), first=active, options=options
        )
        self.game = begin(start(new_game, seed="sandbox"))
        for token in self.board.creatures:
            self.arrange("remove", creature=token)

    @property
    def board(self) -> Board:
        assert self.game.board
        return self.game.board

    def arrange(self, type_: str, **fields: Any) -> None:
        """Makes something so, whatever the rules have against it."""
        decision = decide(self.game, COMMAND.validate_python({"type": type_, **fields}), RULES)
        assert isinstance(decision, Decision), decision
        self.game = reduce(evolve, decision.events, self.game)

    def add(self, seat: int, at: str, keywords: Sequence[str]) -> str:
        """Adds a creature that has been there since before this turn, and gives its id."""
        before = set(self.board.creatures)
        self.arrange("add", seat=seat, at=at, keywords=keywords)
        (added,) = set(self.board.creatures) - before
        return added

    def attempt(self, type_: str, **fields: Any) -> list[Refusal]:
        """Carries out a command if the rules allow it. Otherwise gives each rule's objection."""
        command = COMMAND.validate_python({"type": type_, **fields})
        refusals: list[Refusal] = []
        while isinstance(
            outcome := decide(self.game, command, [each.rule or "" for each in refusals]), Refusal
        ):
            refusals.append(outcome)
            if not outcome.overridable:
                break
        if not refusals:
            self.arrange(type_, **fields)
        return refusals


def keywords_for(place: str) -> list[str]:
    """The keywords that put a creature in this place."""
    return [] if place == "ground" else place.split("-")
