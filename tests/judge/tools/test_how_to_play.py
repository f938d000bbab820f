"""Each format in a minute."""

import pytest

from companion.judge.tools.how_to_play import how_to_play
from companion.rulebook import FORMATS, house_rules, wording

WORDS_A_MINUTE = 240


def rules_of(key, players=None, **options):
    steps = how_to_play(FORMATS[key], house_rules(key, players, options))
    return {rule.id: rule for rules in steps.values() for rule in rules}


@pytest.mark.parametrize("key", FORMATS)
def test_it_takes_a_minute_and_is_the_rulebooks_own_wording(key):
    rules = rules_of(key).values()
    assert sum(len(rule.text.split()) for rule in rules) <= WORDS_A_MINUTE
    for rule in rules:
        assert FORMATS[key].has_rule(rule.id)
        assert set(rule.clauses) <= set(wording(rule.id, house_rules(key)).clauses)
        # The page marks each with one origin.
        assert len({clause.origin for clause in rule.clauses}) == 1


def test_it_follows_the_table():
    assert "30 life" in rules_of("tower", life=30)["tower.life"].lead
    assert "frontier.multiplayer" in rules_of("frontier", 3)
    assert "frontier.multiplayer" not in rules_of("frontier", 2)
    assert "frontier.terrain-map" in rules_of("frontier-tower", terrain="map")


@pytest.mark.parametrize("columns", [8, 10])
@pytest.mark.parametrize("key", ["frontier", "frontier-tower"])
def test_the_set_up_gives_each_player_a_token(key, columns):
    assert "token" in rules_of(key, columns=columns)[f"{key}.setup"].text
