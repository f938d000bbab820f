"""The phrasings, and the model that is trained on them."""

from collections import Counter

from companion.judge import KEYWORDS, ask, training
from companion.judge.answers import is_entry
from companion.judge.phrasings import MAGIC, OFF_TOPIC, Phrasing, read_phrasings
from companion.judge.ranker import Ranker, trained_ranker
from companion.rulebook import FORMATS, RULES, house_rules
from tests.judge.verdicts import offered

PHRASINGS = list(read_phrasings())


def test_the_model_is_up_to_date():
    stale = trained_ranker().model.fingerprint != training.fingerprint()
    assert not stale, "run python -m companion.judge.training"


def test_every_rule_has_25_phrasings_and_every_keyword_has_some():
    counts = Counter(entry for each in PHRASINGS for entry in each.entries)
    assert [rule for rule in RULES if counts[rule] < 25] == []
    assert [keyword for keyword in KEYWORDS if not counts[keyword]] == []


def test_every_heading_names_real_topics():
    named = {entry for each in PHRASINGS for entry in each.entries}
    others = {entry.partition(".")[0] for entry in named if not is_entry(entry)}
    assert others == {MAGIC, OFF_TOPIC}


def test_a_heading_gives_each_format_the_first_entry_that_it_has():
    def topics(*entries):
        return [Phrasing("", entries).topic_in(format_) for format_ in FORMATS.values()]

    assert topics("frontier.life", "tower.life") == ["tower.life", "frontier.life", "tower.life"]
    assert topics("tower.refill") == ["tower.refill", "not-in.frontier", "tower.refill"]
    assert topics("keyword.haste") == ["keyword.haste", "frontier.haste", "frontier.haste"]


def test_training_learns_new_phrasings_and_always_gives_the_same_file(monkeypatch):
    monkeypatch.setattr(training, "from_the_entries", list)
    phrasings = [
        Phrasing(form.format(word), (entry,))
        for word, entry in [("otter", "tower.refill"), ("heron", "tower.life"), ("x", OFF_TOPIC)]
        for form in ("{}", "what about the {}", "is there an {}")
    ]
    model = training.train(phrasings)
    assert model.packed() == training.train(phrasings).packed()
    for word, entry in [("otters", "tower.refill"), ("herons", "tower.life")]:
        assert offered(ask(word, house_rules("tower"), ranker=Ranker(model)))[0] == entry
