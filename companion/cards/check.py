"""Checks a list of cards against the rules for building a Tower library."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from companion.cards import findings
from companion.cards.charts import charts, rounds_by_players
from companion.cards.decisions import DecisionFile, shipped_verdicts
from companion.cards.index import DamagedIndexError, Match, Naming, index_status, open_index
from companion.cards.library import Listed, gather
from companion.cards.lists import MAIN, CardList, Entry, read_list
from companion.cards.names import front_key, is_basic_land, name_key
from companion.cards.report import CitedRule, Report, ReportedFinding, Suggestion
from companion.cards.spelling import nearest_names
from companion.rulebook import ORIGINS, wording
from companion.text import counted, listed

_LEVELS = ("error", "review", "advice")
_NO_COPIES = "count of 0"
_MOST_NOTED = 20


def check_library(content: bytes, data: Path, saved: DecisionFile | None = None) -> Report:
    """Checks a list in any format. `saved` holds the approvals and exceptions of whoever asks."""
    index = open_index(data)
    known_names = cache(index.names if index else dict[str, str])
    found = read_list(content, lambda name: name_key(name) in known_names())
    main = [entry for entry in found.entries if entry.board == MAIN and entry.count]
    matches = index.find(entry.name for entry in main) if index else {}
    library = gather(main, matches)
    unknown = [each for each in library if index and not each.card]
    nearest = nearest_names([each.name for each in unknown], known_names()) if unknown else {}

    approvals = set(map(front_key, saved.read().approved_art if saved else ()))
    art = list(findings.doubtful_art(library))
    raised = [
        *findings.second_copies(library),
        *findings.planeswalkers(library),
        *findings.shared_characters(library, saved.verdicts() if saved else shipped_verdicts()),
        *(each for each in art if front_key(each.cards[0].name) not in approvals),
        *findings.strong_keywords(library),
        *findings.double_faced(library),
    ]
    raised.sort(key=lambda each: _LEVELS.index(each.level))

    left_out: Counter[str] = Counter()
    for entry in found.entries:
        if entry.board != MAIN or not entry.count:
            left_out[entry.board if entry.count else _NO_COPIES] += entry.count or 1
    cards = sum(each.count for each in library)
    return Report(
        format=found.format,
        cards=cards,
        distinct=len(library),
        unknown=[each.name for each in unknown],
        suggestions=[
            Suggestion(name=u.name, lines=u.lines, nearest=nearest[u.name]) for u in unknown
        ],
        findings=[_reported(each) for each in raised],
        rules={rule: _cited(rule) for rule in (*(f.rule for f in raised), "tower.library-size")},
        approved=[f.cards[0].name for f in art if front_key(f.cards[0].name) in approvals],
        left_out=left_out,
        notes=list(_notes(found, left_out, main, matches)),
        card_index=index is not None,
        not_checked=list(_with_index(unknown) if index else _without_index(library, data)),
        charts=charts(library),
        rounds=rounds_by_players(cards),
    )


def _reported(finding: findings.Finding) -> ReportedFinding:
    return ReportedFinding(
        rule=finding.rule,
        level=finding.level,
        cards=[each.name for each in finding.cards],
        lines=sorted({line for each in finding.cards for line in each.lines}),
        card_lines=[each.lines for each in finding.cards],
        message=finding.message,
    )


@cache
def _cited(rule: str) -> CitedRule:
    worded = wording(rule)
    return CitedRule(title=worded.title, origin=ORIGINS[worded.origin], text=worded.text)


def _notes(
    found: CardList, left_out: Counter[str], main: list[Entry], matches: dict[str, Match]
) -> Iterator[str]:
    if left_out:
        boards = (f"{board} ({counted(count, 'card')})" for board, count in left_out.items())
        yield f"Left out: {listed(boards)}."
    yield from found.notes
    for line, text in found.skipped[:_MOST_NOTED]:
        yield f"Line {line} was not read as a card: “{text}”."
    if more := [str(line) for line, _ in found.skipped[_MOST_NOTED:]]:
        yield f"Nor were these lines: {listed(more)}."
    for entry in main:
        match = matches.get(entry.name)
        # A back half, a translation or a name printed in the card's stead.
        if match and match.naming > Naming.FRONT and "/" not in entry.name:
            yield f"“{entry.name}” on line {entry.line} was read as {match.card.name}."


def _with_index(unknown: list[Listed]) -> Iterator[str]:
    if unknown:
        yield (
            f"The card index lacks {counted(len(unknown), 'name')}. Such cards are counted, but "
            "checked only as far as the file describes them, and may be missing from the charts."
        )


def _without_index(library: list[Listed], data: Path) -> Iterator[str]:
    try:
        index_status(data)
        yield (
            "There is no card index, so only what the file itself shows was checked. To get the "
            "index, run `companion cards update`, or download it on the host's page."
        )
    except DamagedIndexError as error:
        yield f"Only what the file itself shows was checked. {error}"
    yield "Not checked: spelling, lifelink and hexproof, and double-faced cards."
    spells = [each for each in library if not is_basic_land(each.name)]
    if untyped := sum(not each.type_line for each in spells):
        yield f"Not checked for planeswalkers: {counted(untyped, 'card')} with no type in the file."
    if unsure := sum(bool(e.faces) and not e.certain for e in map(findings.as_legend, spells)):
        yield (
            f"The file does not say which of {counted(unsure, 'card')} are legends, so names that "
            "look alike are only marked for review."
        )
    if unplaced := sum(not any(entry.printing for entry in each.entries) for each in library):
        yield f"Not checked for art: {counted(unplaced, 'card')} with no set in the file."
