"""A playgroup's own rulings among the answers."""

from typing import NamedTuple

from tests.judge.verdicts import offered, ruled


class Ruling(NamedTuple):
    id: str
    text: str
    rule: str | None = None
    question: str = ""


SECOND_TRY = Ruling("a", "Everyone gets a second try.", "tower.mulligan")
COCKED = Ruling("b", "A die that lands on the floor is rolled again.")
SNACKS = Ruling("c", "The loser does.", question="Who buys the pizza?")
WALLS = Ruling("d", "Walls cannot leave the home row.")
ALL = [SECOND_TRY, COCKED, SNACKS, WALLS]


def theirs(verdict):
    return [answer.ruling for answer in verdict.answers if answer.origin == "table"]


def test_a_ruling_comes_before_the_rule_that_it_is_attached_to(judge):
    verdict = judge("my opening hand is bad, can I redraw", "tower", rulings=ALL)
    ruling, rule, *_ = verdict.answers
    assert verdict.confident
    assert (ruling.origin, ruling.ruling, ruling.text) == ("table", "a", SECOND_TRY.text)
    assert ruling.origin_label == "Your table's ruling"
    assert (rule.rule, rule.origin) == ("tower.mulligan", "house")


def test_a_ruling_on_its_own_is_found_by_its_words_or_its_question(judge):
    for question, ruling in [("die on the floor", "b"), ("who buys pizza", "c")]:
        verdict = judge(question, "tower", rulings=ALL)
        assert (verdict.confident, verdict.answers[0].ruling) == (True, ruling)


def test_a_ruling_on_its_own_comes_before_the_rule_on_its_subject(judge):
    verdict = judge("can my wall leave home", "frontier", rulings=ALL)
    assert offered(verdict)[:2] == ["ruling", "frontier.defender"]


def test_other_questions_are_answered_as_before(judge):
    for question in ("can I move diagonally", "who controls a land", "what time is it", "land"):
        assert judge(question, "frontier", rulings=ALL) == judge(question, "frontier")


def test_a_ruling_on_another_formats_rule_stays_out(judge):
    assert theirs(judge("do I get a second try at a mulligan", "frontier", rulings=ALL)) == []


def test_a_ruling_on_a_keyword_follows_it_onto_the_board(judge):
    ruling = Ruling("e", "It always goes through.", "keyword.trample")
    assert theirs(judge("how does trample work", "frontier", rulings=[ruling])) == ["e"]


def test_a_ruling_on_a_guess_is_a_guess(judge):
    verdict = judge("starting life", rulings=[Ruling("f", "Thirty.", "tower.life")])
    assert (theirs(verdict), ruled(verdict)) == (["f"], None)


def test_the_newest_rulings_win_and_the_rule_stays_in_view(judge):
    rulings = [SECOND_TRY._replace(id=each) for each in "zyx"]
    verdict = judge("can I mulligan", "tower", rulings=rulings)
    assert theirs(verdict) == ["z", "y"]
    assert verdict.answers[2].origin == "house"
