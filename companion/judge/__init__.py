"""The judge: a question in a player's own words goes in, and the rule that answers it comes out."""

from companion.judge.answers import Answer, Verdict, entry_wording
from companion.judge.asking import ask
from companion.judge.comprehensive.storage import (
    comprehensive_rules_status,
    update_comprehensive_rules,
)
from companion.judge.keywords import KEYWORDS, Keyword

__all__ = [
    "KEYWORDS",
    "Answer",
    "Keyword",
    "Verdict",
    "ask",
    "comprehensive_rules_status",
    "entry_wording",
    "update_comprehensive_rules",
]
