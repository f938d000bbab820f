"""`companion ask`: answers a rules question in the terminal."""

import json
import shutil
import textwrap
from collections.abc import Iterator

import click

from companion.cards import open_index
from companion.engine import table_rules
from companion.judge import Answer, Verdict, ask
from companion.paths import data_folder
from companion.rulebook import FORMATS, parse_options
from companion.text import printable

_WIDEST = 100


@click.command("ask")
@click.argument("question", nargs=-1, required=True)
@click.option("--format", "format_key", metavar="F", help=f"One of {', '.join(FORMATS)}.")
@click.option("--option", "options", metavar="KEY=VALUE", multiple=True, help="A table's option.")
@click.option("--json", "as_json", is_flag=True, help="Print the answer as one JSON object.")
def command(
    question: tuple[str, ...], format_key: str | None, options: tuple[str, ...], as_json: bool
) -> None:
    """Answer a rules question, asked in your own words."""
    table = table_rules(format_key, None, parse_options(options))
    text, data = " ".join(question), data_folder()
    index = open_index(data)
    verdict = ask(text, table, data=data, cards=index.named_in(text) if index else ())
    if as_json:
        click.echo(json.dumps(verdict.as_json(), indent=2))
    else:
        click.echo("\n\n".join(_paragraphs(verdict, show_formats=format_key is None)))


def _paragraphs(verdict: Verdict, show_formats: bool) -> Iterator[str]:
    for card in verdict.cards:
        yield _heading(f"{card.name} ({card.type_line})") + "\n" + _wrapped(card.text)
        notes = [*card.rulings, *(f"{rule.title}: {rule.lead}" for rule in card.rules)]
        if notes:
            yield "\n".join(_wrapped(f"- {note}", hanging="  ") for note in notes)
    if verdict.confident:
        ruling, *others = verdict.answers
        yield _heading(_wrapped(ruling.lead))
        if rest := ruling.text.removeprefix(ruling.lead).strip():
            yield _wrapped(rest)
        yield _wrapped(_source(ruling, show_formats))
        see_also = {each.rule: each.title for each in others}
        see_also |= {each.rule: each.title for each in ruling.related}
        if see_also:
            links = "; ".join(f"{title} ({rule})" for rule, title in see_also.items())
            yield _wrapped(f"See also: {links}")
    elif verdict.answers:
        yield "Did you mean:"
        for answer in verdict.answers:
            yield _heading(_wrapped(_source(answer, show_formats))) + "\n" + _wrapped(answer.text)
    if verdict.note:
        yield _wrapped(verdict.note)


def _source(answer: Answer, show_formats: bool) -> str:
    facts = [answer.origin_label, answer.rule]
    if answer.edition:
        facts.append(f"edition of {answer.edition}")
    if show_formats and len(answer.formats) < len(FORMATS):
        facts.append("in " + " and ".join(FORMATS[key].short_name for key in answer.formats))
    return f"{answer.title} [{', '.join(facts)}]"


def _heading(text: str) -> str:
    return click.style(printable(text), bold=True)


def _wrapped(text: str, hanging: str = "") -> str:
    width = max(20, min(shutil.get_terminal_size().columns, _WIDEST) - 1)
    return "\n".join(
        textwrap.fill(line, width, subsequent_indent=hanging, break_on_hyphens=False)
        for line in printable(text).splitlines()
    )
