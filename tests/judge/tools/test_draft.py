"""The draft for our table."""

from itertools import combinations

import pytest

from companion.judge.tools.draft import draft_for
from companion.rulebook import house_rules
from tests.engine.playing import Play


def planned(players, out=(), size=None, first=0, **options):
    order = [(first + step) % players for step in range(players)]
    return draft_for(order, out, size, house_rules("tower", players, options))


def spelt(plan):
    return ["".join("x" if pick.exile else str(pick.seat) for pick in each) for each in plan.sets]


@pytest.mark.parametrize(
    ("players", "size"), [(2, 7), (3, 7), (4, 5), (5, 6), (6, 7), (7, 8), (8, 9)]
)
def test_the_usual_sizes_let_everyone_open_a_set(players, size):
    finding, [plan] = planned(players)
    assert finding.headline == f"Sets of {size} cards."
    assert [(each[0].seat, each[-1].seat) for each in plan.sets] == [(s, s) for s in range(players)]


def test_both_options_for_an_empty_seat_with_this_tables_first():
    finding, (exile, resize) = planned(4, [2])
    assert finding.headline == "Still sets of 5 cards."
    assert spelt(exile) == ["01x30", "1x301", "x301x", "301x3"]
    assert spelt(resize) == ["0130130", "1301301", "3013013"]
    finding, plans = planned(4, [2], dead_seat="resize")
    assert finding.headline == "Sets of 7 cards, from the next refill."
    assert plans == (resize, exile)


def test_a_size_that_does_not_fit_gets_a_warning():
    finding, [plan] = planned(4, size=6)
    assert spelt(plan) == ["012301", "230123"]
    assert "4 players usually use 5" in finding.details[0]


def test_one_player_left_is_no_draft():
    finding, plans = planned(3, [0, 2])
    assert (finding.tone, plans) == ("open", ())


@pytest.mark.parametrize("dead_seat", ["exile", "resize"])
@pytest.mark.parametrize("players", range(2, 9))
def test_a_real_game_drafts_as_the_tool_says(players, dead_seat):
    for out in (o for n in range(min(players - 1, 3)) for o in combinations(range(1, players), n)):
        play = Play("tower", players, dead_seat=dead_seat)
        for seat in out:
            play.do("eliminate", seat=seat)
        opener = play.view["draft"]["opens_next"]["seat"]
        _, (plan, *_) = planned(players, out, first=opener, dead_seat=dead_seat)
        for turn in range(1, 10 + 2 * plan.size):
            play.do("end_turn", turn=turn)
        marks = {"set_revealed": " ", "card_exiled": "x"}
        sets = "".join(
            marks.get(event.type) or str(event.seat)
            for event in play.events
            if event.type in (*marks, "card_drafted")
        ).split()
        assert sets[1:3] == spelt(plan)[:2], out
