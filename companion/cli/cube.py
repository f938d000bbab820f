"""`companion cube`: checks a Tower library, and keeps what its builder has decided."""

import json
import math
import sys
import textwrap
from collections.abc import Iterator
from itertools import groupby

import click

from companion.cards import open_index
from companion.cards.check import check_library
from companion.cards.decisions import DecisionFile, Verdict
from companion.cards.lists import MOST_BYTES
from companion.cards.report import Report
from companion.cards.spelling import nearest_names
from companion.download import fetched, is_address
from companion.errors import BadInputError
from companion.paths import data_folder
from companion.text import counted, listed, one_line

_HEADINGS = {
    "error": ("Error", "red"),
    "review": ("Review", "yellow"),
    "advice": ("Advice", "cyan"),
}
_CHARTS = {"colours": "Colours", "guilds": "Guilds", "curve": "Mana curve, without lands"}
_HINTS = {
    "tower.build-art": 'If the art is right, say so once: companion cube approve "CARD"...',
    "tower.build-legends": 'To settle it: companion cube legends --same|--different "CARD" "CARD"',
}
_WIDTH = 100
_LONGEST_BAR = 40


@click.group("cube")
def command() -> None:
    """Check a Tower library against its building rules."""


@command.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the report as one JSON object.")
def check(file: str, as_json: bool) -> None:
    """Check the list in FILE, or - for standard input. Exits with 1 if it breaks a rule."""
    report = check_library(_content(file), data_folder(), DecisionFile(data_folder()))
    if as_json:
        click.echo(json.dumps(report.model_dump()))
    else:
        click.echo("\n".join(_in_words(report)))
    if report.breaks_a_rule:
        sys.exit(1)


@command.command()
@click.argument("cards", nargs=-1, metavar="[CARD]...")
@click.option("--undo", is_flag=True, help="Take the approval back.")
def approve(cards: tuple[str, ...], undo: bool) -> None:
    """Approve the art of each CARD for good. With no card, list the approved ones."""
    saved = DecisionFile(data_folder())
    if not cards:
        click.echo("\n".join(saved.read().approved_art) or "No card's art is approved yet.")
        return
    names = _card_names(cards)
    saved.change(lambda decisions: decisions.approve(names, approved=not undo))
    click.echo(f"{'No longer approved' if undo else 'Approved'}: {'; '.join(names)}")


@command.command()
@click.argument("cards", nargs=-1, required=True, metavar="CARD CARD...")
@click.option("--same", is_flag=True, help="They are one character.")
@click.option("--different", is_flag=True, help="They are different characters.")
@click.option("--undo", is_flag=True, help="Forget what was said of them.")
def legends(cards: tuple[str, ...], same: bool, different: bool, undo: bool) -> None:
    """Say whether these legends are one character, whatever their names suggest."""
    if same + different + undo != 1:
        raise BadInputError("Give one of --same, --different and --undo.")
    verdict: Verdict | None = "same" if same else "different" if different else None
    names = _card_names(cards)
    saved = DecisionFile(data_folder())
    saved.change(lambda decisions: decisions.settle(names, verdict))
    click.echo(f"Saved in {saved.path}")


def _content(file: str) -> bytes:
    if file == "-":
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    if is_address(file):
        raise BadInputError("That is a web address. Export the list there, and give the file.")
    with fetched(file, limit=MOST_BYTES) as path:
        try:
            with path.open("rb") as stream:
                return stream.read(MOST_BYTES + 1)
        except OSError as error:
            raise BadInputError(f"Cannot read {path}: {error.strerror}.") from None


def _card_names(typed: tuple[str, ...]) -> list[str]:
    """As the index spells them. A name that it lacks may be a new card, so it only warns."""
    names = [one_line(name) for name in typed]
    if (index := open_index(data_folder())) is None:
        return names
    matches = index.find(names)
    unknown = [name for name in names if name not in matches]
    for name, nearest in nearest_names(unknown, index.names() if unknown else {}).items():
        click.echo(f"The card index does not know “{name}”. {_guess(nearest)}", err=True)
    return [matches[name].card.name if name in matches else name for name in names]


def _in_words(report: Report) -> Iterator[str]:
    yield click.style(f"{counted(report.cards, 'card')}, {report.distinct:,} different", bold=True)
    yield from (_wrapped(note, "") for note in report.notes)
    for (level, rule), group in groupby(report.findings, key=lambda f: (f.level, f.rule)):
        (label, colour), cited = _HEADINGS[level], report.rules[rule]
        yield "\n" + click.style(f"{label}: {cited.title} ({rule})", fg=colour, bold=True)
        yield click.style(_wrapped(f"{cited.origin}: {cited.text}", "  "), dim=True)
        for finding in group:
            if level == "advice":
                yield _wrapped(finding.message, "  - ")
                for card, lines in zip(finding.cards, finding.card_lines, strict=True):
                    yield f"      {card} ({_lines(lines)})"
            else:
                yield _wrapped(f"{_lines(finding.lines).capitalize()}: {finding.message}", "  - ")
        if level == "review" and rule in _HINTS:
            yield f"  {_HINTS[rule]}"
    if report.suggestions:
        yield "\n" + click.style("Unknown names", fg="yellow", bold=True)
    for each in report.suggestions:
        yield f"  - {_lines(each.lines).capitalize()}: “{each.name}”. {_guess(each.nearest)}"
    for name, bars in report.charts.items():
        yield from _chart(_CHARTS[name], bars)
    yield from _chart(
        "Rounds that the library lasts", {f"{n} players": r for n, r in report.rounds.items()}
    )
    yield ""
    yield from (_wrapped(line, "") for line in report.not_checked)
    yield click.style(report.summary, bold=True)


def _chart(title: str, bars: dict[str, int]) -> Iterator[str]:
    yield "\n" + click.style(title, bold=True)
    scale = min(_LONGEST_BAR / max(*bars.values(), 1), 1)
    for label, count in bars.items():
        yield f"  {label:<11} {count:>5} {'#' * math.ceil(count * scale)}".rstrip()


def _lines(lines: list[int]) -> str:
    return f"line{'s' if len(lines) > 1 else ''} {listed(map(str, lines))}"


def _guess(nearest: str | None) -> str:
    return f"The nearest is {nearest}." if nearest else "No card has a name like it."


def _wrapped(text: str, indent: str) -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=" " * len(indent),
        break_on_hyphens=False,
    )
