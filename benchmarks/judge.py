"""How often the judge is right, and how quickly: `python -m benchmarks.judge`.

`--cross-validate` retrains five times, which takes minutes. `--rules FILE` adds the Comprehensive
Rules first. benchmarks/judge.md has the results.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from companion.judge import Verdict, ask, update_comprehensive_rules
from companion.judge.answers import is_entry
from companion.judge.phrasings import NOT_IN, read_phrasings
from companion.judge.ranker import Ranker
from companion.judge.training import train
from companion.rulebook import FORMATS, house_rules

QUESTIONS = Path(__file__).with_name("questions")
_SAMPLE_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
_FOLDS = 5
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_HEADER = (
    "| Set | Covered | First | In three | Confident | Confidently wrong | Uncovered | Declined |"
)


class Question(NamedTuple):
    """`rules` are the acceptable first answers, and there are none where no rule applies."""

    text: str
    format: str
    rules: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Accuracy:
    """Shares of the covered questions, but `declined` is of the others and `wrong` is of all."""

    covered: int
    first: float
    in_three: float
    confident: float
    wrong: float
    uncovered: int
    declined: float

    def row(self, name: str) -> str:
        shares = (self.first, self.in_three, self.confident, self.wrong)
        cells = (name, self.covered, *(f"{share:.1%}" for share in shares), self.uncovered)
        return f"| {' | '.join(map(str, cells))} | {self.declined:.1%} |"


def read_set(name: str) -> list[Question]:
    """Under a line like `[tower]`, each line is `RULE...: question`, with `-` for no rule."""
    questions, format_key = [], ""
    for line in filter(None, (QUESTIONS / f"{name}.txt").read_text("utf-8").splitlines()):
        if line.startswith("["):
            format_key = line.strip("[]")
        else:
            rules, text = line.split(": ", 1)
            questions.append(Question(text, format_key, tuple(rules.removeprefix("-").split())))
    return questions


def read_json_lines(path: Path) -> list[Question]:
    records = map(json.loads, path.read_text("utf-8").splitlines())
    return [Question(each["question"], each["format"], tuple(each["rules"])) for each in records]


def with_typos(questions: Iterable[Question]) -> list[Question]:
    """Slips once in each question: a letter dropped, doubled, swapped or hit beside its key."""
    chance = random.Random(0)

    def slipped(text: str) -> str:
        words = text.split()
        long = [at for at, word in enumerate(words) if len(word) > 3 and word.isalpha()]
        if long:
            word = words[which := chance.choice(long)]
            at = chance.randrange(1, len(word) - 1)
            row = next((row for row in _KEY_ROWS if word[at] in row), "")
            beside = row[abs(row.find(word[at]) - 1)] if row else ""
            pair = word[at : at + 2]
            typed = chance.choice((pair[1], pair[0] + pair, pair[::-1], beside + pair[1]))
            words[which] = word[:at] + typed + word[at + 2 :]
        return " ".join(words)

    return [question._replace(text=slipped(question.text)) for question in questions]


def answered(
    questions: Iterable[Question], data: Path | None = None, ranker: Ranker | None = None
) -> list[tuple[Question, Verdict]]:
    tables = {key: house_rules(key) for key in FORMATS}
    return [(q, ask(q.text, tables[q.format], data=data, ranker=ranker)) for q in questions]


def accuracy(results: Sequence[tuple[Question, Verdict]]) -> Accuracy:
    """A passage of the Comprehensive Rules is not marked: it counts as no rule of the variant."""

    def right(question: Question, verdict: Verdict, among: int) -> bool:
        return any(answer.rule in question.rules for answer in verdict.answers[:among])

    def own(verdict: Verdict) -> bool:
        return any(is_entry(answer.rule) for answer in verdict.answers)

    def share(flags: Iterable[bool]) -> float:
        return statistics.fmean(list(flags) or [0])

    covered = [(question, verdict) for question, verdict in results if question.rules]
    uncovered = [verdict for question, verdict in results if not question.rules]
    return Accuracy(
        covered=len(covered),
        first=share(right(*each, 1) for each in covered),
        in_three=share(right(*each, 3) for each in covered),
        confident=share(verdict.confident for _, verdict in covered),
        wrong=share(
            v.confident and not right(q, v, 1) and (bool(q.rules) or own(v)) for q, v in results
        ),
        uncovered=len(uncovered),
        declined=share(not own(verdict) for verdict in uncovered),
    )


def folds() -> Iterator[tuple[Ranker, list[Question]]]:
    """Each fifth of the phrasings, with a ranker that was trained on the rest."""
    phrasings = list(read_phrasings())
    random.Random(0).shuffle(phrasings)
    for fold in range(_FOLDS):
        ranker = Ranker(train([each for at, each in enumerate(phrasings) if at % _FOLDS != fold]))
        held_out = [
            Question(each.text, key, (topic,) if is_entry(topic) else ())
            for each in phrasings[fold::_FOLDS]
            for key in ("tower", "frontier")
            if not (topic := each.topic_in(FORMATS[key])).startswith(NOT_IN)
        ]
        yield ranker, held_out


def _print_times(questions: Sequence[Question], data: Path) -> None:
    times = []
    for question in questions:
        table = house_rules(question.format)
        started = time.perf_counter()
        ask(question.text, table, data=data).as_json()
        times.append(1000 * (time.perf_counter() - started))
    slow = statistics.quantiles(times, n=100)[-1]
    print(f"\nA question: median {statistics.median(times):.2f} ms, 99th percentile {slow:.2f} ms")
    runs = []
    for question in questions[:7]:
        command = [sys.executable, "-m", "companion", "ask", question.text]
        started = time.perf_counter()
        environment = {**os.environ, "COMPANION_DATA": str(data)}
        subprocess.run(command, check=True, capture_output=True, env=environment)
        runs.append(time.perf_counter() - started)
    print(f"companion ask, from launch to exit: median {statistics.median(runs):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cross-validate", action="store_true")
    parser.add_argument("--rules", type=Path, metavar="FILE")
    arguments = parser.parse_args()
    sets = {path.stem: read_set(path.stem) for path in sorted(QUESTIONS.glob("*.txt"))}
    sets["final, with typos"] = with_typos(sets["final"])
    outside = Path(os.environ.get("COMPANION_TEST_DATA", _SAMPLE_DATA)) / "questions.jsonl"
    if outside.is_file():
        sets["outside"] = read_json_lines(outside)
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        if arguments.rules:
            print(update_comprehensive_rules(data, arguments.rules), end="\n\n")
        print(_HEADER, "|---" * (_HEADER.count("|") - 1) + "|", sep="\n")
        for name, questions in sets.items():
            print(accuracy(answered(questions, data)).row(name), flush=True)
        if arguments.cross_validate:
            results = [each for ranker, held in folds() for each in answered(held, data, ranker)]
            print(accuracy(results).row("cross-validation"))
        _print_times(sets["final"] + sets["final, with typos"], data)


if __name__ == "__main__":
    main()
