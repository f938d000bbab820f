"""Whose land is this?"""

from itertools import product

from companion.judge.tools.land import whose_land
from companion.rulebook import house_rules

NAMES = ("Ana", "Ben", "Cy", "Di")
BY_RANK = ("ground", "flying", "shadow", "flying-shadow")


def test_every_way_to_fill_the_four_places():
    for seats in product([None, 0, 1, 2, 3], repeat=4):
        # Lowest rank first, so that the order of arrival would give the wrong answer.
        taken = [(place, s) for place, s in zip(BY_RANK, seats, strict=True) if s is not None]
        finding = whose_land(dict(reversed(taken)), NAMES, house_rules())
        ranked = [NAMES[seat] for _, seat in taken]
        assert finding.headline == f"{[*ranked, 'Nobody'][0]} controls this land."
        assert finding.rules[0] == "frontier.control"
        heirs = [
            f"If it leaves, {name} takes the land." for name in ranked[1:2] if name != ranked[0]
        ]
        assert list(finding.details[1:]) == heirs


def test_the_real_boards_layout_does_not_matter():
    table = house_rules("frontier", None, {"columns": 3, "terrain": "map"})
    assert whose_land({"shadow": 3}, NAMES, table).headline == "Di controls this land."
