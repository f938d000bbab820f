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
from companion.judge.keywords import KEYWORDS, find_keyword, outranking
from companion.judge.named_cards import card_answer, entries_for, exceptions_to, without_names
from companion.judge.phrasings import standing_for
from companion.judge.ranker import Ranker, trained_ranker
from companion.judge.references import (
    cited_id,
    cited_number,
    entries_citing,
    is_variant_word,
    keyword_called,
    name_asked,
)
from companion.judge.saved_rulings import with_rulings
from companion.judge.weighing import MOST_ANSWERS, Reading, format_named, read_question
from companion.judge.well_known import in_plain_words
from companion.judge.words import Terms, stem, stems_of, words_of
from companion.rulebook import FORMATS, RULES, HouseRules
from companion.text import one_line

LONGEST_QUESTION = 2000
_PROBABLY = 0.5
_POSSIBLY = 0.25
_PERHAPS = 0.05
_ENOUGH_WORDS = 3
_NOT_SEARCHED = SMALL_WORDS | set(
    stems_of("what how who when where which why work happen mean get in on at with rule explain")
)
_KEYWORD_RULES = (f"{PREFIX}701.", f"{PREFIX}702.")
_OTHER_FORMATS = re.compile(
    r"\bin (commander|edh|standard|modern|legacy|vintage|pioneer|pauper|brawl"
    r"|(normal|regular|ordinary|real) (magic|mtg))\b",
    re.IGNORECASE,
)
_HOW_TO_PLAY = re.compile(r"how (to|do (i|you|we)) play( this| it| game| frontier| tower)*")
_FIRST_THINGS = (
    "frontier.setup",
    "tower.shared-library",
    "frontier-tower.setup",
    "tower.draw-step",
)
# A format that has both plays the first only as far as the second allows.
_NARROWED_BY = {"tower.land": "frontier-tower.lands"}
_NOT_COVERED = "No rule here covers that."
_OURS_FIRST = "Where the variant's rules differ from the Comprehensive Rules, they come first."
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
        if _HOW_TO_PLAY.fullmatch(" ".join(words_of(self.question))):
            note = "The Rules page has a one-minute guide to each format."
            return self._found(list(filter(self._has, _FIRST_THINGS)), False, note)
        if cited := self._cited():
            return cited
        terms = self.ranker.terms(in_plain_words(without_names(self.question, self.cards)))
        reading = read_question(self.ranker, terms, self.table.format)
        if defined := self._only_cards(reading) or self._defined(reading):
            return defined
        if reading.covered:
            return self._from_the_variant(reading)
        return self._beyond_the_variant(reading, terms)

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

    def _only_cards(self, reading: Reading) -> Verdict | None:
        """For a question that just asks what a card does."""
        bare = without_names(self.question, self.cards, describe=False)
        if not self.cards or name_asked(words_of(bare)):
            return None
        entries = [entry for card in self.cards for entry in entries_for(card, self.table)]
        entries += reading.entries[:1] if reading.confident else []
        return self._found(entries, confident=False, note="Follow the card's text.")

    def _defined(self, reading: Reading) -> Verdict | None:
        """For "what does ... mean", unless one of the variant's rules clearly answers it."""
        if reading.confident and reading.entries[0] in RULES:
            return None
        typed = name_asked(words_of(self.question))
        mended = name_asked(self.ranker.mended(self.question))
        rules = [e for e in reading.entries if e in RULES and reading.chances[e] > _PERHAPS]
        # A term of Wizards' may be one letter from a keyword of ours, so it is tried unmended.
        for name in (typed, mended):
            if keyword := keyword_called(name):
                first = [standing_for(keyword, self.table.format), keyword]
                return self._found([*first, *outranking(keyword, self.table), *rules], True)
            if passage := self._term(name, reading):
                changed = is_variant_word(passage.title)
                if passage.rule.startswith(_KEYWORD_RULES) or not changed:
                    return self._passage(passage)
                ours = self._found(rules[: MOST_ANSWERS - 1], False).answers
                answers = (*ours, passage)
                return Verdict(covered=True, confident=False, answers=answers, note=_OURS_FIRST)
        return None

    def _term(self, name: Sequence[str], reading: Reading) -> Answer | None:
        # "What day is it" asks nothing about the glossary's "Day".
        if reading.off_topic > _PROBABLY and reading.strangeness < 1:
            return None
        as_a_rule = "rule" in words_of(self.question) and self.comprehensive.named([*name, "rule"])
        return as_a_rule or self.comprehensive.named(name)

    def _from_the_variant(self, reading: Reading) -> Verdict:
        best, *others = reading.entries
        exceptions = exceptions_to(best, self.cards, self.table)
        if self.table.format and best in _NARROWED_BY and self._has(_NARROWED_BY[best]):
            exceptions.append(_NARROWED_BY[best])
        exceptions += _rival_keywords(best, reading, self.table)
        exceptions += filter(self._has, reading.exceptions_to(best))
        partners = filter(self._has, reading.partners_of(best))
        note = self._asked_of_another_format()
        confident = reading.confident and not exceptions and not note
        entries = [best, *exceptions, *outranking(best, self.table), *others[:1]]
        entries += [*partners, *others]
        verdict = self._found(entries, confident, note)
        if not confident and reading.ordinary_magic > _POSSIBLY:
            answers = (*verdict.answers[: MOST_ANSWERS - 1], *self._passages(reading))
            if len(answers) >= len(verdict.answers):
                return verdict.model_copy(update={"answers": answers[:MOST_ANSWERS]})
        return verdict

    def _beyond_the_variant(self, reading: Reading, terms: Terms) -> Verdict:
        if reading.off_topic > max(_POSSIBLY, reading.ordinary_magic):
            return _declined(_NOT_COVERED)
        if passages := self._passages(reading):
            note = "No rule of the variant covers that, so ordinary Magic applies."
            return Verdict(covered=True, confident=False, answers=passages, note=note)
        if reading.another_format > _PROBABLY:
            anywhere = read_question(self.ranker, terms, None)
            if anywhere.covered and not self._has(anywhere.entries[0]):
                return _declined(self._in_another_format(anywhere.entries[0]))
        if reading.ordinary_magic > _PROBABLY and not self.comprehensive.edition:
            return _declined(f"{_NOT_COVERED} {_ADD_THEM}")
        return _declined(_NOT_COVERED)

    def _passages(self, reading: Reading) -> tuple[Answer, ...]:
        """Guesses from the Comprehensive Rules, which need more words the less it is about them."""
        words = self.ranker.mended(without_names(self.question, self.cards))
        telling = [word for word in words if stem(word) not in _NOT_SEARCHED]
        if reading.ordinary_magic < _POSSIBLY and len(telling) < _ENOUGH_WORDS:
            return ()
        found = self.comprehensive.matching(
            telling, MOST_ANSWERS, loosely=reading.ordinary_magic > _PROBABLY
        )
        term = reading.glossary_term()
        if term and (defined := self.comprehensive.numbered(GLOSSARY + term)):
            found.insert(MOST_ANSWERS - 1, defined)
        return tuple({answer.rule: answer for answer in found}.values())[:MOST_ANSWERS]

    def _passage(self, passage: Answer) -> Verdict:
        """A passage that was asked for by name or number, with any rule that comes before it."""
        keyword = find_keyword(passage.title)
        first = outranking(keyword.id, self.table) if keyword else []
        answers = (passage, *(entry_answer(entry, self.table) for entry in first))
        note = f"On the board this rule comes first: {answers[1].lead}" if first else _OURS_FIRST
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


def _rival_keywords(best: str, reading: Reading, table: HouseRules) -> list[str]:
    """The other keywords, if the question is about how two meet and `best` knows only one."""
    named = [KEYWORDS[each] for each in reading.keywords if not KEYWORDS[each].is_everyday_word]
    if not any(best in (each.id, each.settled_by) for each in named):
        return []
    said = entry_answer(best, table).text.lower()
    return [
        standing_for(each.id, table.format)
        for each in named
        if each.title.lower() not in said and best not in (each.id, each.settled_by)
    ]


def _declined(note: str) -> Verdict:
    return Verdict(covered=False, confident=False, note=note)
