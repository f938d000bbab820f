"""Says how likely a question is to be about each topic: a rule, a keyword, or neither."""

import gzip
import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from functools import cache

from companion.judge.features import Features, features_of, unknown_share
from companion.judge.keywords import DATA
from companion.judge.phrasings import is_possible
from companion.judge.spelling import Speller
from companion.judge.words import Terms, lexicon, words_of
from companion.rulebook import FORMATS, Format

MODEL_FILE = DATA / "model.json.gz"
# Weights are stored as whole numbers of this size.
WEIGHT_UNIT = 0.05


@dataclass(frozen=True, slots=True)
class Model:
    """What training found. A feature's weights read "topic's position, weight, position, ..."."""

    fingerprint: str
    topics: list[str]
    spellings: dict[str, int]
    terms: dict[str, int]
    weights: dict[str, str]

    def packed(self) -> bytes:
        return gzip.compress(json.dumps(asdict(self), separators=(",", ":")).encode(), mtime=0)


class Ranker:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._speller = Speller(model.spellings)
        self._possible = possible_topics(model.topics)

    def mended(self, text: str) -> list[str]:
        """The words of the text, spelt right."""
        return self._speller.mended(words_of(text))

    def terms(self, text: str) -> Terms:
        return lexicon().terms(self.mended(text))

    def strangeness(self, terms: Terms) -> float:
        """The share of the terms that the ranker has hardly met."""
        return unknown_share(terms, self.model.terms)

    def rarity(self, term: str) -> float:
        """How much a term says: about 0.1 for "creature", and 1 for one that is new."""
        return 1 / (1 + math.log(self.model.terms.get(term, 1)) ** 2 / 8)

    def chances(self, terms: Terms, format_: Format) -> dict[str, float]:
        """The chance of each topic that this format has. They add up to one."""
        scores = self._scores(features_of(terms, self.model.terms))
        found = softmax(scores, self._possible[format_.key])
        return {self.model.topics[topic]: chance for topic, chance in found.items()}

    def _scores(self, features: Features) -> list[float]:
        scores = [0.0] * len(self.model.topics)
        for name, value in features.items():
            numbers = map(int, self.model.weights.get(name, "").split())
            for topic, weight in zip(numbers, numbers, strict=True):
                scores[topic] += weight * WEIGHT_UNIT * value
        return scores


def possible_topics(topics: list[str]) -> Mapping[str, list[int]]:
    """The positions of the topics that each format has."""
    return {
        key: [at for at, topic in enumerate(topics) if is_possible(topic, format_)]
        for key, format_ in FORMATS.items()
    }


def softmax(scores: list[float], among: Iterable[int]) -> dict[int, float]:
    most = max(scores)
    odds = {topic: math.exp(scores[topic] - most) for topic in among}
    total = sum(odds.values())
    return {topic: each / total for topic, each in odds.items()}


@cache
def trained_ranker() -> Ranker:
    return Ranker(Model(**json.loads(gzip.decompress(MODEL_FILE.read_bytes()))))
