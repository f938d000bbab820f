"""Puts a playgroup's own rulings ahead of the rules, where they bear on the question."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.judge.answers import Answer, SavedRuling, Sentence, Verdict, is_entry, link_to
from companion.judge.features import content
from companion.judge.phrasings import standing_for
from companion.judge.ranker import Ranker
from companion.judge.weighing import MOST_ANSWERS, read_question
from companion.judge.words import Terms, stems_of
from companion.rulebook import FORMATS, RULES, Format

LABEL = "Your table's ruling"
# Stands for the rule of a ruling that is attached to none.
ON_ITS_OWN = "ruling"
# Shares of a question's words, weighed by their rarity, that a ruling also holds.
_RELATED = 0.35
_ALIKE = 0.5
_THE_SAME = 0.75
# About what one uncommon word says, or several common ones.
_ENOUGH_TO_GO_BY = 0.45
_OPENING_TERMS = 40
_ASKING = frozenset(stems_of("what how who when where which why in on at with about allowed rule"))


class _Match(NamedTuple):
    settles: bool
    likeness: float
    ruling: SavedRuling


def with_rulings(
    verdict: Verdict,
    ranker: Ranker,
    terms: Terms,
    rulings: Sequence[SavedRuling],
    format_: Format | None,
) -> Verdict:
    asked = {term: ranker.rarity(term) for term in _telling(terms)}
    matches = [
        match
        for ruling in rulings
        if not (format_ and ruling.rule in RULES and not format_.has_rule(ruling.rule))
        and (match := _match(ruling, verdict, ranker, asked, format_))
    ]
    if not matches:
        return verdict
    # The sort is stable, so among equals the newest stays first.
    matches.sort(key=lambda match: (not match.settles, -match.likeness))
    # The rule that a ruling replaces stays in view.
    shown = matches[: MOST_ANSWERS - bool(verdict.answers)]
    answers = (*(_answer(match.ruling) for match in shown), *verdict.answers)
    return Verdict(
        covered=True,
        confident=shown[0].settles,
        answers=answers[:MOST_ANSWERS],
        cards=verdict.cards,
    )


def _match(
    ruling: SavedRuling,
    verdict: Verdict,
    ranker: Ranker,
    asked: dict[str, float],
    format_: Format | None,
) -> _Match | None:
    """A ruling bears on a question by its rule or by its words. It settles it only if clearly."""
    its_question = _terms(ranker, ruling.question)
    if asked and set(asked) == set(_telling(its_question)):
        return _Match(True, math.inf, ruling)
    held = its_question + _terms(ranker, ruling.text)
    shared = sum(rarity for term, rarity in asked.items() if term in held)
    likeness = shared / sum(asked.values()) if shared else 0.0
    alike = likeness >= _ALIKE and shared >= _ENOUGH_TO_GO_BY
    offered = {answer.rule for answer in verdict.answers[: 1 if verdict.confident else None]}
    if ruling.rule:
        on_the_rule = bool(offered & {ruling.rule, standing_for(ruling.rule, format_)})
        settles = on_the_rule and verdict.confident
    else:
        # Its subject is only a guess, so it has to share some words as well.
        key = format_.key if format_ else None
        related = likeness >= _RELATED and shared >= _ENOUGH_TO_GO_BY / 2
        on_the_rule = related and _subject(ranker, held[:_OPENING_TERMS], key) in offered
        settles = on_the_rule and verdict.confident and likeness >= _ALIKE
    if alike and likeness >= _THE_SAME and (on_the_rule or not verdict.confident):
        settles = True
    # A few shared words do not unseat a clear answer on another subject.
    shown = on_the_rule or (alike and (likeness >= _THE_SAME or not verdict.confident))
    return _Match(settles, likeness, ruling) if shown else None


def _telling(terms: Terms) -> list[str]:
    return [term for term in content(terms) if term not in _ASKING]


@lru_cache(maxsize=2048)
def _terms(ranker: Ranker, text: str) -> Terms:
    return ranker.terms(text)


@lru_cache(maxsize=1024)
def _subject(ranker: Ranker, terms: Terms, format_key: str | None) -> str | None:
    reading = read_question(ranker, terms, FORMATS[format_key] if format_key else None)
    return reading.entries[0] if reading.covered else None


def _answer(ruling: SavedRuling) -> Answer:
    related = (link_to(ruling.rule),) if ruling.rule and is_entry(ruling.rule) else ()
    return Answer(
        rule=ruling.rule or ON_ITS_OWN,
        title=ruling.question or (related[0].title if related else LABEL),
        origin="table",
        origin_label=LABEL,
        lead=ruling.text,
        text=ruling.text,
        clauses=(Sentence(text=ruling.text, origin="table"),),
        related=related,
        ruling=ruling.id,
    )
