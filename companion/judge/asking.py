"""A question in, a verdict out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from companion.errors import BadInputError
from companion.judge.answers import Answer, Card, SavedRuling, Verdict, entry_answer, link_to
from companion.judge.comprehensive.lookup import PREFIX, ComprehensiveRules, comprehensive_rules
from companion.judge.comprehensive.storage import GLOSSARY
from companion.judge.features import SMALL_WORDS
from companion.judge.keywords import find_keyword, outranking
from companion.judge.named_cards import card_answer, entries_for, exceptions_to, without_names
from companion.judge.phrasings import standing_for
from companion.judge.ranker import Ranker, trained_ranker
from companion.judge.references import (
    cited_id,
    cited_number,
    entries_citing,
    keyword_called,
    name_asked,
)
from companion.judge.saved_rulings import with_rulings
from companion.judge.weighing import MOST_ANSWERS, Reading, format_named, read_question
from companion.judge.words import stem, words_of
from companion.rulebook import FORMATS, RULES, HouseRules
from companion.text import one_line

LONGEST_QUESTION = 2000
_PROBABLY = 0.5
_POSSIBLY = 0.25
_NOT_SEARCHED = frozenset(
    words_of("what what's how who when where which why work works happen happens mean get in on at")
)
_OTHER_FORMATS = re.compile(
    r"\bin (commander|edh|standard|modern|legacy|vintage|pioneer|pauper|brawl"
    r"|(normal|regular|ordinary|real) (magic|mtg))\b",
    re.IGNORECASE,
)
_NOT_COVERED = "No rule here covers that."
_ADD_THEM = "The host can add the Comprehensive Rules, which cover the rest of Magic."


def ask(
    question: str,
    table: HouseRules,
    *,
    data: Path | None = None,
    rulings: Sequence[SavedRuling] = (),
    cards: Sequence[Card] = (),
    ranker: Ranker | None = None,
) -> Verdict:
    """Answers for this table. Its own `rulings` come first, and the Comprehensive Rules last.

    `data` is the folder that may hold those, and `cards` are the cards that the question names.
    """
    if len(question) > LONGEST_QUESTION:
        raise BadInputError(f"A question can have {LONGEST_QUESTION:,} characters at most.")
    question, ranker = one_line(question), ranker or trained_ranker()
    if table.format is None:
        table = replace(table, format=format_named(question))
    with comprehensive_rules(data) as comprehensive:
        verdict = _Hearing(question, table, cards, ranker, comprehensive).verdict()
    if cards:
        shown = tuple(card_answer(card, table) for card in cards)
        verdict = verdict.model_copy(update={"cards": shown})
    if rulings:
        verdict = with_rulings(verdict, ranker, ranker.terms(question), rulings, table.format)
    return verdict


@dataclass(frozen=True, slots=True)
class _Hearing:
    question: str
    table: HouseRules
    cards: Sequence[Card]
    ranker: Ranker
    comprehensive: ComprehensiveRules

    def verdict(self) -> Verdict:
        if not words_of(self.question):
            return _declined("Ask a rules question in your own words.")
        if cited := self._cited() or self._only_cards():
            return cited
        terms = self.ranker.terms(without_names(self.question, self.cards))
        reading = read_question(self.ranker, terms, self.table.format)
        if defined := self._defined(reading):
            return defined
        if reading.covered:
            return self._from_the_variant(reading)
        return self._beyond_the_variant(reading, read_question(self.ranker, terms, None))

    def _cited(self) -> Verdict | None:
        entry = cited_id(self.question)
        if entry and not entry.startswith(PREFIX):
            if self._has(entry):
                return self._found([entry, *outranking(entry, self.table)], confident=True)
            return _declined(self._in_another_format(entry))
        number = entry.removeprefix(PREFIX) if entry else cited_number(self.question)
        if number is None:
            return None
        if passage := self.comprehensive.numbered(number):
            return self._passage(passage)
        if edition := self.comprehensive.edition:
            return _declined(f"The Comprehensive Rules of {edition} have no rule {number}.")
        note = f"The text of rule {number} is not here. {_ADD_THEM}"
        citing = [
            standing_for(each, self.table.format)
            for each in entries_citing(number)
            if self._has(each)
        ]
        return self._found(citing, confident=False, note=note)

    def _only_cards(self) -> Verdict | None:
        """For a question that just asks what a card does."""
        bare = without_names(self.question, self.cards, describe=False)
        if not self.cards or name_asked(words_of(bare)):
            return None
        entries = [entry for card in self.cards for entry in entries_for(card, self.table)]
        return self._found(entries, confident=False, note="Follow the card's text.")

    def _defined(self, reading: Reading) -> Verdict | None:
        """For "what does ... mean", unless one of the variant's rules clearly answers it."""
        if reading.confident and reading.entries[0] in RULES:
            return None
        typed = name_asked(words_of(self.question))
        mended = name_asked(self.ranker.mended(self.question))
        keyword = keyword_called(typed)
        on_a_rule = sum(reading.chances[entry] for entry in reading.entries if entry in RULES)
        # "What day is it" asks nothing about the glossary's "Day".
        about_magic = reading.off_topic < _PROBABLY or reading.strangeness == 1 or mended != typed
        if not keyword and about_magic and on_a_rule < _PROBABLY:
            passage = self.comprehensive.named(typed)
            if not passage and not keyword_called(mended):
                passage = self.comprehensive.named(mended)
            if passage:
                return self._passage(passage)
        if keyword := keyword or keyword_called(mended):
            return self._found(
                [standing_for(keyword, self.table.format), keyword, *reading.entries], True
            )
        return None

    def _from_the_variant(self, reading: Reading) -> Verdict:
        best, *others = reading.entries
        exceptions = exceptions_to(best, self.cards, self.table)
        note = self._asked_of_another_format()
        confident = reading.confident and not exceptions and not note
        entries = [best, *exceptions, *outranking(best, self.table), *others]
        verdict = self._found(entries, confident, note)
        if confident or reading.ordinary_magic < _POSSIBLY:
            return verdict
        if passages := self._passages(reading):
            answers = (*verdict.answers[: MOST_ANSWERS - 1], passages[0])
            return verdict.model_copy(update={"answers": answers})
        return verdict

    def _beyond_the_variant(self, reading: Reading, anywhere: Reading) -> Verdict:
        if reading.off_topic >= _POSSIBLY and reading.off_topic > reading.ordinary_magic:
            return _declined(_NOT_COVERED)
        if anywhere.confident and not self._has(anywhere.entries[0]):
            return _declined(self._in_another_format(anywhere.entries[0]))
        if passages := self._passages(reading):
            note = "No rule of the variant covers that, so ordinary Magic applies."
            return Verdict(covered=True, confident=False, answers=passages, note=note)
        if reading.ordinary_magic < _PROBABLY or self.comprehensive.edition:
            return _declined(_NOT_COVERED)
        return _declined(f"{_NOT_COVERED} {_ADD_THEM}")

    def _passages(self, reading: Reading) -> tuple[Answer, ...]:
        words = self.ranker.mended(without_names(self.question, self.cards))
        telling = [w for w in words if stem(w) not in SMALL_WORDS and w not in _NOT_SEARCHED]
        found = self.comprehensive.matching(telling, MOST_ANSWERS)
        term = reading.glossary_term()
        if term and (defined := self.comprehensive.numbered(GLOSSARY + term)):
            found.insert(min(1, len(found)), defined)
        return tuple({answer.rule: answer for answer in found}.values())[:MOST_ANSWERS]

    def _passage(self, passage: Answer) -> Verdict:
        """A passage that was asked for by name or number, with any rule that comes before it."""
        keyword = find_keyword(passage.title)
        first = outranking(keyword.id, self.table) if keyword else []
        answers = (passage, *(entry_answer(entry, self.table) for entry in first))
        note = "Where the variant's rules differ from this, they come first."
        if first:
            note = f"On the board this rule comes first: {answers[1].lead}"
        return Verdict(covered=True, confident=True, answers=answers, note=note)

    def _found(self, entries: Sequence[str], confident: bool, note: str | None = None) -> Verdict:
        shown = list(dict.fromkeys(entries))[:MOST_ANSWERS]
        answers = tuple(entry_answer(entry, self.table) for entry in shown)
        return Verdict(covered=bool(shown), confident=confident, answers=answers, note=note)

    def _has(self, entry: str) -> bool:
        return entry not in RULES or not self.table.format or self.table.format.has_rule(entry)

    def _in_another_format(self, rule: str) -> str:
        theirs = FORMATS[RULES[rule].formats[0]].short_name
        return f"{_NOT_COVERED} “{link_to(rule).title}” ({rule}) is a rule of {theirs}."

    def _asked_of_another_format(self) -> str | None:
        """A warning, if the question names a format whose rules this table does not play."""
        ours, named = self.table.format, format_named(self.question)
        differs = ours and named and not set(named.parts) <= set(ours.parts)
        if differs or _OTHER_FORMATS.search(self.question):
            whose = ours.short_name if ours else "Frontier and Tower"
            return f"These are the rules of {whose}, which may differ from the format you named."
        return None


def _declined(note: str) -> Verdict:
    return Verdict(covered=False, confident=False, note=note)
