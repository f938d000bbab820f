"""A test for each of Frontier's written rules, named after it."""

from itertools import product

import pytest

from companion.rulebook import RULES
from tests.engine.playing import drawn

EMPTY = """
    . . .
    . . .
    . . .
    . . .
    . . .
"""


def test_every_house_rule_has_a_test_here():
    house = [id for id, rule in RULES.items() if rule.origin == "house"]
    names = [f"test_{id.replace('.', '_').replace('-', '_')}" for id in house]
    wanted = {name for name in names if name.startswith("test_frontier_")}
    assert len(wanted) == 18
    assert wanted <= set(globals())


def test_frontier_home_row():
    play, it = drawn("""
        . . .
        . . .
        . . .
        . . .
        . a .
    """)
    for _ in range(6):
        play.do("summon", seat=0)
    assert play.view["board"]["lands"][0]["total"] == 1
    assert play.breach("move", creature=it["a"], to="home") == "frontier.home-row"


def test_frontier_home_in_play():
    play, _ = drawn(EMPTY)
    creature = play.enter(seat=1)
    play.do("tap", creature=creature)
    play.do("change_keywords", creature=creature, gain=["flying"])
    play.do("change_control", creature=creature, seat=0)
    found = play.creature(creature)
    assert (found["at"], found["seat"], found["tapped"], found["place"]) == (
        "home",
        0,
        True,
        "flying",
    )
    play.do("remove", creature=creature)
    assert play.view["board"]["creatures"] == []


def test_frontier_home_combat():
    play, it = drawn("""
        . a .
        . . .
        . . .
        . . .
        . B .
    """)
    mine, theirs = (play.enter("add", seat=seat, at="home") for seat in (0, 1))
    assert play.breach("attack", creature=mine, blocker=it["B"]) == "frontier.home-combat"
    assert play.breach("attack", creature=mine, player=1) == "frontier.home-combat"
    assert play.breach("attack", creature=it["a"], blocker=theirs) == "frontier.home-combat"


def test_frontier_adjacent():
    play, it = drawn("""
        . . .
        . . .
        . a .
        . . .
        b . .
    """)
    assert set(play.creature(it["a"])["can"]["move"]) == {"B2", "A3", "C3", "B4"}
    assert set(play.creature(it["b"])["can"]["move"]) == {"B1", "A2"}
    for square in ("A2", "C4", "B3", "B5"):
        assert play.breach("move", creature=it["a"], to=square) == "frontier.adjacent"
        assert play.breach("scout", creature=it["a"], land=square) == "frontier.adjacent"
        assert play.breach("harvest", creature=it["a"], land=square) == "frontier.adjacent"


def test_frontier_occupancy():
    play, it = drawn("""
        .   .    .
        .   d^~  .
        b^  A    c~
        .   e    .
        .   .    .
    """)
    for letter in "bcd":
        play.do("move", creature=it[letter], to="B3")
    refusal = play.refusal("move", ["frontier.occupancy"], creature=it["e"], to="B3")
    assert (refusal.rule, refusal.overridable) == ("frontier.occupancy", False)
    assert refusal.message == "Ben's #1 already has the ground place on B3."
    assert play.breach("place", creature=it["e"], at="B3") == "frontier.occupancy"
    assert play.breach("add", seat=0, at="B3", keywords=["flying"]) == "frontier.occupancy"


@pytest.mark.parametrize("seats", list(product((None, 0, 1), repeat=4)), ids=str)
def test_frontier_control(seats):
    highest_first = zip(seats, ("a", "b^", "c~", "d^~"), strict=True)
    pieces = [piece.upper() if seat else piece for seat, piece in highest_first if seat is not None]
    for arrivals in (pieces, pieces[::-1]):
        play, _ = drawn(f"""
            .  .                           .
            .  .                           .
            .  {"+".join(arrivals) or "."} .
            .  .                           .
            .  .                           .
        """)
        assert play.square("B3")["controller"] == next((s for s in seats if s is not None), None)


def test_frontier_abilities():
    play, _ = drawn(EMPTY)
    token = play.enter("add", seat=0, at="A1", name="Saproling")
    can = play.creature(token)["can"]
    assert can["move"] == can["scout"] == can["harvest"] == ["B1", "A2"]


def test_frontier_scout():
    play, it = drawn("""
        . . .
        . . .
        . B .
        . a .
        . . .
    """)
    play.do("scout", creature=it["a"], land="B3")
    assert play.creature(it["a"])["tapped"]
    play.end_turn(2)
    squares = play.view["board"]["squares"]
    assert [name for name, square in squares.items() if square["revealed"]] == ["B3"]


def test_frontier_harvest():
    play, it = drawn("""
        .  .  .
        .  .  .
        C  B^ .
        .  a  .
        .  .  d
    """)
    assert play.breach("harvest", creature=it["a"], land="B3") == "frontier.harvest"
    play.do("tap_land", land="A2")
    play.do("harvest", creature=it["a"], land="A2")
    land = play.square("A2")
    assert (land["harvested_by"], land["controller"]) == ([0], None)
    assert (land["revealed"], land["tapped"]) == (False, True)
    assert play.creature(it["a"])["tapped"]

    play.do("harvest", creature=it["d"], land="C2")
    play.do("move", creature=it["d"], to="C2")
    play.do("place", creature=it["C"], at="A2")
    play.do("place", creature=it["C"], at="A3")
    assert (play.square("A2")["harvested_by"], play.square("C2")["harvested_by"]) == ([], [0])
    play.end_turn()
    assert play.square("C2")["harvested_by"] == []


def test_frontier_move():
    play, it = drawn("""
        . . .
        . . .
        . . .
        . . .
        a . b
    """)
    play.do("move", creature=it["a"], to="A2")
    assert not play.creature(it["a"])["tapped"]
    assert (play.square("A1")["controller"], play.square("A2")["controller"]) == (None, 0)
    play.do("tap", creature=it["b"])
    play.do("move", creature=it["b"], to="C2")
    assert play.said == "Ana's #2 moves to C2"


def test_frontier_move_timing():
    play, it = drawn("""
        . B .
        . . .
        . . .
        . . .
        . a .
    """)
    assert play.breach("move", creature=it["B"], to="B4") == "frontier.move-timing"
    play.do("move", creature=it["a"], to="B2")
    assert play.breach("move", creature=it["a"], to="B3") == "frontier.move-timing"
    play.end_turn(2)
    play.do("move", creature=it["a"], to="B3")


def test_frontier_move_sick():
    play, it = drawn("""
        . B .
        . . .
        . . .
        . . .
        . . .
    """)
    new = play.enter(seat=0)
    play.do("change_control", creature=it["B"], seat=0)
    assert play.breach("move", creature=new, to="A1") == "frontier.move-sick"
    assert play.breach("move", creature=it["B"], to="B4") == "frontier.move-sick"
    play.end_turn()
    flashed_in = play.enter(seat=0)
    play.end_turn()
    for creature, to in ((new, "A1"), (it["B"], "B4"), (flashed_in, "C1")):
        play.do("move", creature=creature, to=to)


def test_frontier_summon():
    play, _ = drawn(EMPTY)
    assert play.creature(play.enter(seat=0))["at"] == "home"
    assert play.breach("summon", seat=0, at="A1") == "frontier.summon"


def test_frontier_enter_by_effect():
    play, it = drawn("""
        . . .
        . B .
        . a .
        . . .
        . . .
    """)
    made = {"seat": 0, "source": it["a"]}
    assert play.creature(play.enter(**made, at="A3"))["sick"]
    assert play.creature(play.enter(**made))["at"] == "home"
    assert play.breach("summon", **made, at="B4") == "frontier.occupancy"
    assert play.breach("summon", **made, at="A4") == "frontier.enter-by-effect"
    assert play.breach("summon", **made, at="B3", keywords=["flying"]) == "frontier.enter-by-effect"
    play.do("summon", **made, at="B4", keywords=["flying"])
    play.do("summon", seat=0, source=play.enter(seat=0), at="C1")
    play.do("summon", seat=0, source="C5", at="C4")


def test_frontier_attack():
    play, it = drawn("""
        . . .
        . C .
        b a .
        . . .
        . . .
    """)
    assert play.breach("attack", creature=it["C"], blocker=it["a"]) == "frontier.attack"
    play.do("attack", creature=it["a"], blocker=it["C"])
    play.do("tap", creature=it["a"], tapped=False)
    assert play.breach("attack", creature=it["a"], blocker=it["C"]) == "frontier.attack"
    play.do("move", creature=it["b"], to="A4")
    play.do("attack", creature=it["b"], blocker=it["C"])


def test_frontier_attack_target():
    play, it = drawn("""
        .  .     .
        D  B+C^  .
        e  a     .
        .  .     .
        .  .     .
    """)
    play.do("tap", creature=it["B"])
    assert play.creature(it["a"])["can"]["attack"] == [it["B"], it["C"]]
    for letter in "Dea":
        assert (
            play.breach("attack", creature=it["a"], blocker=it[letter]) == "frontier.attack-target"
        )
    play.do("attack", creature=it["a"], blocker=it["B"])
    assert play.view["board"]["fight"]["blocker"] == it["B"]


def test_frontier_attack_player():
    play, it = drawn("""
        a C .
        . . b
        . . .
        . . .
        d . .
    """)
    assert play.breach("attack", creature=it["b"], player=1) == "frontier.attack-player"
    assert play.breach("attack", creature=it["d"], player=0) == "frontier.attack-player"
    assert play.creature(it["a"])["can"]["attack_players"] == [1]
    play.do("attack", creature=it["a"], player=1, damage=3)
    assert (play.view["players"][1]["life"], play.view["board"]["fight"]) == (17, None)
    assert play.said == "Ana's #3 attacks Ben; Ben loses 3 life"


def test_frontier_same_land():
    picture = """
        .  .     .
        .  .     .
        .  a+B^  .
        .  .     .
        .  .     .
    """
    play, it = drawn(picture)
    assert play.breach("attack", creature=it["a"], blocker=it["B"]) == "frontier.same-land"
    play, it = drawn(picture, same_land_attack=True)
    assert play.creature(it["a"])["can"]["attack"] == [it["B"]]
    play.do("attack", creature=it["a"], blocker=it["B"])
