"""Floors under the figures of benchmarks/judge.md, on questions that training does not see."""

import pytest

from benchmarks.judge import (
    QUESTIONS,
    Question,
    accuracy,
    answered,
    read_json_lines,
    read_set,
    with_typos,
)
from companion.judge.phrasings import OFF_TOPIC, read_phrasings
from companion.judge.words import words_of


def check(figures, first, in_three, confident, declined):
    assert figures.first >= first
    assert figures.in_three >= in_three
    assert figures.confident >= confident
    assert figures.wrong <= 0.02
    assert figures.declined >= declined


def test_the_final_set():
    check(accuracy(answered(read_set("final"))), 0.94, 0.97, 0.80, 0.90)


def test_the_final_set_with_a_typo_in_each_question():
    check(accuracy(answered(with_typos(read_set("final")))), 0.92, 0.96, 0.78, 0.90)


def test_long_situations():
    check(accuracy(answered(read_set("situations"))), 0.87, 0.94, 0.50, 0.85)


def test_another_authors_questions():
    check(accuracy(answered(read_set("independent-tuning"))), 0.94, 0.97, 0.80, 0.90)


def test_that_authors_questions_that_nothing_was_tuned_on():
    check(accuracy(answered(read_set("independent"))), 0.90, 0.97, 0.65, 0.90)


def test_the_outside_set(real_data):
    figures = accuracy(answered(read_json_lines(real_data / "questions.jsonl")))
    check(figures, 0.90, 0.94, 0.65, 0.80)


def test_the_comprehensive_rules_change_no_ruling_of_the_variant(real_rules):
    questions = [question for question in read_set("final") if question.rules]
    for (_, plain), (_, added) in zip(
        answered(questions), answered(questions, real_rules), strict=True
    ):
        if plain.covered:
            assert (added.answers[0], added.confident) == (plain.answers[0], plain.confident)


def test_the_comprehensive_rules_answer_nothing_off_topic(real_rules):
    chat = [Question(p.text, "tower", ()) for p in read_phrasings() if p.entries == (OFF_TOPIC,)]
    assert len(chat) > 500
    assert sum(verdict.covered for _, verdict in answered(chat, real_rules)) <= 5


@pytest.mark.parametrize("name", sorted(path.stem for path in QUESTIONS.glob("*.txt")))
def test_no_measuring_question_is_a_phrasing(name):
    trained = {tuple(words_of(each.text)) for each in read_phrasings()}
    assert [each.text for each in read_set(name) if tuple(words_of(each.text)) in trained] == []
