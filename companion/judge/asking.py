"""A question in, a verdict out."""

import re
from collections.abc import Sequence
from pathlib import Path

from companion.judge.answers import Card, SavedRuling, Verdict, entry_answer, entry_wording
from companion.judge.keywords import KEYWORDS
from companion.rulebook import RULES, HouseRules


def ask(
    question: str,
    table: HouseRules,
    *,
    data: Path | None = None,
    rulings: Sequence[SavedRuling] = (),
    cards: Sequence[Card] = (),
) -> Verdict:
    asked = set(re.findall(r"\w{4,}", question.lower()))
    shared = {
        entry: len(asked & set(re.findall(r"\w+", entry_wording(entry, table).text.lower())))
        for entry in (*RULES, *KEYWORDS)
        if entry in KEYWORDS or not table.format or table.format.has_rule(entry)
    }
    best = [entry for entry in sorted(shared, key=lambda e: -shared[e])[:3] if shared[entry]]
    confident = bool(best) and shared[best[0]] > max((shared[e] for e in best[1:]), default=0)
    answers = tuple(entry_answer(entry, table) for entry in best)
    return Verdict(covered=bool(best), confident=confident, answers=answers)
