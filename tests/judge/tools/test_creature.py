"""Can this creature act? The expected answers are worked out here from the rules alone."""

import re
from itertools import combinations, product

import pytest

from companion.judge.tools.creature import ACTIONS, POSITIONS, Situation, can_it, targets
from companion.rulebook import RULES, house_rules


def asked(action, options=None, **situation):
    finding = can_it(Situation(action, **situation), house_rules("frontier", 2, options))
    assert finding.rules
    assert set(finding.rules) <= set(RULES)
    assert not re.search(r"#\d|\b[A-H]\d\b", " ".join(finding.details)), "the scene shows through"
    return finding


def subsets(*items):
    return [some for count in range(len(items) + 1) for some in combinations(items, count)]


@pytest.mark.parametrize("action", ACTIONS)
@pytest.mark.parametrize("haste_moves", [False, True])
def test_every_state(action, haste_moves):
    for states, keywords in product(
        subsets("tapped", "sick", "moved", "attacked", "waiting"),
        subsets("haste", "vigilance", "defender"),
    ):
        hasty = "haste" in keywords and (haste_moves or action != "move")
        sick = "sick" in states and not hasty
        tapped = "tapped" in states or ("attacked" in states and "vigilance" not in keywords)
        broken = {
            "move": {"move-sick": sick, "move-timing": {"moved", "waiting"} & set(states)},
            "attack": {
                "attack-cost": sick or tapped,
                "attack": {"attacked", "waiting"} & set(states),
                "defender": "defender" in keywords,
            },
        }.get(action, {"tap-cost": sick or tapped})
        rules = {f"frontier.{rule}" for rule, is_broken in broken.items() if is_broken}
        finding = asked(action, {"haste_moves": haste_moves}, states=states, keywords=keywords)
        assert finding.tone == ("no" if rules else "yes"), (states, keywords)
        if rules:
            assert set(finding.rules) - {"frontier.haste"} == rules


@pytest.mark.parametrize(("action", "position"), list(product(ACTIONS, POSITIONS)))
def test_every_target(action, position):
    allowed = {"adjacent", "player"} if position == "front" else {"adjacent"}
    if (action, position) == ("attack", "home"):
        allowed = set()
    for target in targets(action, position):
        finding = asked(action, position=position, target=target, blocker=("flying",))
        assert finding.tone == ("yes" if target in allowed else "no"), target


@pytest.mark.parametrize("mover", subsets("flying", "shadow"))
def test_every_occupied_land(mover):
    places = ("ground", "flying", "shadow", "flying-shadow")
    own = "-".join(mover) or "ground"
    for seats in product([None, 0, 1], repeat=4):
        there = {place: seat for place, seat in zip(places, seats, strict=True) if seat is not None}
        move = asked("move", keywords=mover, occupants=there)
        assert move.tone == ("no" if own in there else "yes")
        if own not in there:
            outranked = [there[each] for each in places[: places.index(own)] if each in there]
            assert ("The opponent keeps that land." in move.details) == (outranked[:1] == [1])
        harvest = asked("harvest", keywords=mover, occupants=there)
        assert harvest.tone == ("no" if list(there.values())[:1] == [1] else "yes")


@pytest.mark.parametrize("evasion", [False, True])
def test_every_pairing_of_evasion(evasion):
    for mine, theirs in product(
        subsets("flying", "shadow", "reach"), subsets("flying", "shadow", "can't be blocked")
    ):
        could_block = (
            ("shadow" in mine) == ("shadow" in theirs)
            and ("flying" not in theirs or "flying" in mine or "reach" in mine)
            and "can't be blocked" not in theirs
        )
        finding = asked("attack", {"evasion": evasion}, keywords=mine, blocker=theirs)
        assert finding.tone == ("yes" if could_block or not evasion else "no"), (mine, theirs)


@pytest.mark.parametrize(
    ("action", "situation", "tone", "rule"),
    [
        ("attack", {"side": "mine"}, "no", "attack-target"),
        ("attack", {"target": "same"}, "open", "occupancy"),
        ("attack", {"target": "same", "blocker": ("flying",)}, "no", "same-land"),
        ("attack", {"blocker": ("protection",)}, "open", "protection"),
        ("attack", {"blocker": ("protection",), "states": ("tapped",)}, "no", "attack-cost"),
        ("attack", {"blocker": ("fear",)}, "yes", "evasion"),
        ("attack", {"blocker": ("fear",), "options": {"evasion": True}}, "open", "evasion"),
        (
            "attack",
            {"target": "same", "blocker": ("flying",), "options": {"same_land_attack": True}},
            "yes",
            "same-land",
        ),
        ("move", {"keywords": ("landwalk",), "states": ("moved", "walked")}, "yes", "landwalk"),
        ("move", {"keywords": ("landwalk",), "states": ("moved",)}, "no", "move-timing"),
        ("move", {"states": ("moved", "walked")}, "no", "move-timing"),
        ("move", {"ground": "barren"}, "yes", "barren"),
        ("scout", {"ground": "barren"}, "no", "barren"),
        ("harvest", {"ground": "barren"}, "no", "barren"),
        ("harvest", {"ground": "down"}, "yes", "face-down"),
        ("scout", {"position": "home"}, "yes", "home-reach"),
    ],
)
def test_the_rule_that_decides_comes_first(action, situation, tone, rule):
    finding = asked(action, **situation)
    assert (finding.tone, finding.rules[0]) == (tone, f"frontier.{rule}")
    assert finding.headline.startswith(("Yes", "No")) == (tone != "open")


def test_a_yes_says_what_follows():
    assert asked("attack").details == ("It is then tapped.",)
    assert asked("attack", keywords=("vigilance",)).details == ("It is then still untapped.",)
    assert "The land stays face down." in asked("move", ground="down").details
    assert "The land is face up." in asked("move", {"step_reveals": True}, ground="down").details
    for position, can in [("land", "cannot"), ("front", "can")]:
        finding = asked("attack", keywords=("trample",), position=position)
        assert f"Trample damage {can} carry over." in finding.details


def test_a_no_gives_every_reason():
    assert asked("move", states=("sick",), target="diagonal").details == (
        "This creature is new, so it cannot move yet.",
        "That land is not adjacent to the one it stands on.",
    )
