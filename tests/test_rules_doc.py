"""docs/rules.md is generated from the rulebook."""

from companion.rulebook import FORMATS, OPTIONS, ORIGINS, RULES, house_rules, wording
from docs.make_rules import PAGE, page


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == page(), "Run: python -m docs.make_rules"


def test_it_has_every_rule_as_each_format_words_it():
    rows = {line.split("`")[1]: line for line in page().splitlines() if line.startswith("| `")}
    assert set(OPTIONS) <= set(rows)
    for rule in RULES.values():
        assert f"| {ORIGINS[rule.origin]} |" in rows[rule.id]
        for key in rule.formats:
            for clause in wording(rule.id, house_rules(key)).clauses:
                assert clause.text in rows[rule.id]
    assert all(each.credit in rows[key] for key, each in FORMATS.items())
