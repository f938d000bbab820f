"""Trains the ranker: run `python -m companion.judge.training` after editing its data.

The model is a logistic regression over all topics. Each step asks one phrasing in one format, so a
rule competes only with those that it can meet at a table.
"""

import hashlib
import random
from collections import Counter, defaultdict
from collections.abc import Sequence

from companion.judge.features import Features, features_of
from companion.judge.keywords import DATA, KEYWORDS
from companion.judge.made_up import from_the_entries, with_idle_keywords, with_other_creatures
from companion.judge.phrasings import FOLDER, NOT_IN, Phrasing, read_phrasings
from companion.judge.ranker import MODEL_FILE, WEIGHT_UNIT, Model, possible_topics, softmax
from companion.judge.well_known import CARDS_FILE, in_plain_words
from companion.judge.words import lexicon, words_of
from companion.rulebook import FORMATS, RULES

_PASSES = 16
_FIRST_RATE = 2.0
_HIDDEN = 0.3
# Smaller errors and weights are dropped, which keeps training quick and the file small.
_LEAST_ERROR = 0.015
_LEAST_WEIGHT = 2
# How often a phrasing is asked in a format that lacks its rule, against one that has it.
_ASKED_ELSEWHERE = 0.2


def fingerprint() -> str:
    """Changes with the phrasings, the lexicon, the well-known cards or the list of entries."""
    files = (*sorted(FOLDER.glob("*.txt")), DATA / "lexicon.toml", CARDS_FILE)
    texts = (*(path.read_text("utf-8") for path in files), *RULES, *KEYWORDS)
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()


def train(phrasings: Sequence[Phrasing]) -> Model:
    samples = [*phrasings, *from_the_entries(), *with_other_creatures(phrasings)]
    samples += with_idle_keywords(phrasings)
    words = [words_of(in_plain_words(sample.text)) for sample in samples]
    terms = list(map(lexicon().terms, words))
    # A term that is met once stands in for those that a new question brings.
    counts = Counter(term for each in terms for term in set(each))
    known = {term: count for term, count in sorted(counts.items()) if count > 1}
    features = [features_of(each, known) for each in terms]
    answers = list(map(_answers, samples))
    topics = sorted({topic for each in answers for topic in each.values()})
    weights = _fit(_without_rare_pairs(features), answers, topics)
    spellings = Counter(word for each in (*words, sorted(lexicon().words)) for word in each)
    stored = {name: text for name in sorted(weights) if (text := _stored(weights[name]))}
    return Model(fingerprint(), topics, dict(sorted(spellings.items())), known, stored)


def _answers(sample: Phrasing) -> dict[str, str]:
    """Its topic in each format, but for one that has replaced its rule with another."""
    return {
        key: topic
        for key, format_ in FORMATS.items()
        if not (topic := sample.topic_in(format_)).startswith(NOT_IN)
        or sample.entries[0] not in format_.left_out
    }


def _without_rare_pairs(features: list[Features]) -> list[Features]:
    counts = Counter(name for each in features for name in each)
    return [
        {name: value for name, value in each.items() if counts[name] > 1 or name.isalnum()}
        for each in features
    ]


def _fit(
    features: list[Features], answers: list[dict[str, str]], topics: list[str]
) -> dict[str, dict[int, float]]:
    """Stochastic gradient descent. Hiding features at random keeps it from learning by heart."""
    chance = random.Random(0)
    possible = possible_topics(topics)
    position = {topic: at for at, topic in enumerate(topics)}
    weights: dict[str, dict[int, float]] = defaultdict(dict)
    steps = [
        at for _ in range(_PASSES) for at in chance.sample(range(len(features)), len(features))
    ]
    for step, at in enumerate(steps):
        odds = [
            _ASKED_ELSEWHERE if topic.startswith(NOT_IN) else 1 for topic in answers[at].values()
        ]
        ((format_key, answer),) = chance.choices(list(answers[at].items()), odds)
        rows = [
            (weights[name], value / (1 - _HIDDEN))
            for name, value in features[at].items()
            if chance.random() > _HIDDEN
        ]
        scores = [0.0] * len(topics)
        for row, value in rows:
            for topic, weight in row.items():
                scores[topic] += weight * value
        errors = softmax(scores, possible[format_key])
        errors[position[answer]] -= 1
        rate = _FIRST_RATE * (1 - step / len(steps))
        for topic, error in errors.items():
            if abs(error) > _LEAST_ERROR:
                for row, value in rows:
                    row[topic] = row.get(topic, 0.0) - rate * error * value
    return weights


def _stored(row: dict[int, float]) -> str:
    rounded = ((topic, round(weight / WEIGHT_UNIT)) for topic, weight in sorted(row.items()))
    return " ".join(
        f"{topic} {weight}" for topic, weight in rounded if abs(weight) >= _LEAST_WEIGHT
    )


if __name__ == "__main__":
    MODEL_FILE.write_bytes(train(list(read_phrasings())).packed())
    print(f"Wrote {MODEL_FILE}")
