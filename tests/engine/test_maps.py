import json
from collections import Counter
from itertools import combinations

import pytest

from companion.engine import (
    EVENTS,
    deal_map_code,
    grid_for,
    is_final,
    open_map,
    rematch,
    start,
    undo_warning,
)
from companion.errors import BadInputError
from companion.rulebook import LAND_TYPES
from tests.engine.playing import Play

CHOICES = [types for count in range(1, 6) for types in combinations(LAND_TYPES, count)]
# Printed boards carry these codes, so these maps must never change.
PRINTED = {
    "CQ25M-W8Z4Y": "sipfmfpspsifsimmpismpffmifipmsmsissppffm",
    "SA5D0-C0ZYW": "pmfsifpmpffiipismmppmspspfsfmsifsmfpfmsmspfmi",
    "6T25S-N3J9V": "iifffiiifffifii",
    "APZEP-ZC7MA": "issppipsisipppsiipsisispissspppisiippsispissiippsissppsppiii",
}


@pytest.mark.parametrize("code", PRINTED)
def test_a_code_always_gives_the_same_map(code):
    assert "".join(land[0] for land in open_map(code).terrain.values()) == PRINTED[code]


@pytest.mark.parametrize("columns", [None, *range(3, 13)])
def test_no_side_has_two_more_of_a_type_than_another(columns):
    grid = grid_for(2 if columns else 4, columns)
    for types in CHOICES:
        dealt = open_map(deal_map_code(columns, types, f"{columns} {types}"))
        assert (dealt.columns, dealt.land_types) == (columns, types)
        assert set(dealt.terrain.values()) == set(types)
        nearest = {at: min(grid.depth(at, edge) for edge in grid.edges) for at in grid.squares}
        sides = [
            Counter(dealt.terrain[at] for at in grid.squares if grid.depth(at, edge) == nearest[at])
            for edge in grid.edges
        ]
        assert all(abs(a[land] - b[land]) <= 1 for a, b in combinations(sides, 2) for land in types)


def test_a_code_is_read_as_people_type_it():
    code = next(iter(PRINTED))
    typed = f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')}\n"
    assert open_map(typed).code == code


def test_any_one_slip_or_swap_is_refused():
    code = next(iter(PRINTED)).replace("-", "")
    letters = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
    slips = {code[:at] + letter + code[at + 1 :] for at in range(10) for letter in letters}
    swaps = {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(9)}
    for typed in (slips | swaps | {code[1:], code + "0"}) - {code}:
        with pytest.raises(BadInputError, match="mistyped"):
            open_map(typed)


def test_a_code_carries_the_boards_shape():
    code = deal_map_code(4, ("island", "swamp"), "seed")
    options = Play("frontier", map_code=code).view["options"]
    assert (options["columns"], options["terrain"]) == (4, "map")
    assert options["land_types"] == ["island", "swamp"]
    with pytest.raises(BadInputError, match="for two players"):
        Play("frontier", 3, map_code=code)
    with pytest.raises(BadInputError, match="other columns"):
        Play("frontier", map_code=code, columns=8)


def test_the_map_is_secret_until_it_is_shown():
    play = Play("frontier", terrain="map")
    dealt = open_map(play.events[0].options["map_code"])
    before = play.game
    scout = play.do("scout", creature="c0-1", land="D2")
    assert undo_warning(before, scout.events) == "D2 has been seen."
    assert dealt.terrain["D2"] not in play.said + EVENTS.dump_json(scout.events).decode()
    known = {at: each["terrain"] for at, each in play.view["board"]["squares"].items()}
    assert {at: land for at, land in known.items() if land} == {"D2": dealt.terrain["D2"]}
    assert dealt.code not in json.dumps(play.view)
    assert not is_final(scout.events)

    assert is_final(play.do("show_map").events)
    assert play.view["options"]["map_code"] == dealt.code
    assert play.view["board"]["map"] == {"code": dealt.code, "terrain": dealt.terrain}
    assert not play.square("A1")["revealed"]


def test_a_rematch_deals_a_new_map_of_the_same_kind():
    play = Play("frontier", terrain="map", columns=5, land_types=["forest", "island"])
    old, new = play.events[0].options, start(rematch(play.game), "another seed").options
    assert [key for key in old if old[key] != new[key]] == ["map_code"]


def test_a_map_deals_the_land_for_a_barren_square():
    play = Play("frontier", terrain="map", land_types=["swamp"])
    play.do("destroy_land", land="D1")
    assert play.square("D1")["terrain"] is None
    play.do("play_land", land="D1")
    assert play.square("D1")["terrain"] == "swamp"
