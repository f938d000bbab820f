"""Plays games on the bare engine, and reads boards that are drawn as text."""

from companion.engine import (
    COMMAND,
    Decision,
    NewGame,
    Refusal,
    begin,
    decide,
    describe,
    evolve,
    square_name,
    start,
    view,
)

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal")
_KEYWORDS = {"^": "flying", "~": "shadow"}


class Play:
    def __init__(self, format="tower", players=2, first=0, seed="seed", **options):
        new_game = NewGame(format=format, players=NAMES[:players], first=first, options=options)
        self.events = [start(new_game, seed)]
        self.game = begin(self.events[0])
        self.said = None

    @property
    def view(self):
        return view(self.game)

    def attempt(self, type, override=(), **fields):
        return decide(self.game, COMMAND.validate_python({"type": type, **fields}), override)

    def do(self, type, override=(), **fields):
        decision = self.attempt(type, override, **fields)
        assert isinstance(decision, Decision), decision
        self.said = describe(self.game, decision.events)
        for event in decision.events:
            self.events.append(event)
            self.game = evolve(self.game, event)
        return decision

    def refusal(self, type, override=(), **fields):
        refusal = self.attempt(type, override, **fields)
        assert isinstance(refusal, Refusal), refusal
        return refusal

    def breach(self, type, **fields):
        """The rule that the command is refused under."""
        return self.refusal(type, **fields).rule

    def end_turn(self, times=1):
        for _ in range(times):
            self.do("end_turn", turn=self.game.table.turn.number)

    def square(self, name):
        return self.view["board"]["squares"][name]

    def creature(self, id):
        return next(each for each in self.view["board"]["creatures"] if each["id"] == id)

    def enter(self, type="summon", **fields):
        """The id of the creature that the command makes."""
        return self.do(type, **fields).events[0].creature


def drawn(picture, format="frontier", **options):
    """A two-player game on Ana's turn, with row 5 at the top, and its creatures' ids by letter.

    Small letters are Ana's creatures and capitals Ben's. `^` after one is flying, and `~` shadow.
    Creatures that share a land are joined by `+`. None is summoning sick.
    """
    rows = [line.split() for line in picture.strip().splitlines()]
    assert len(rows) == 5
    play = Play(format, columns=len(rows[0]), **options)
    for token in play.view["board"]["creatures"]:
        play.do("remove", creature=token["id"])
    ids = {}
    for row, cells in enumerate(reversed(rows)):
        for column, cell in enumerate(cells):
            for letter, *marks in cell.replace(".", "").replace("+", " ").split():
                ids[letter] = play.enter(
                    "add",
                    seat=int(letter.isupper()),
                    at=square_name(column, row),
                    keywords=[_KEYWORDS[mark] for mark in marks],
                )
    return play, ids
