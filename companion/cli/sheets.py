"""`companion print`: writes a sheet, or a whole kit, as a PDF."""

import json
import locale
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from companion.cli.serve import DEFAULT_PORT
from companion.errors import BadInputError
from companion.printing import PAPERS, SHEETS, SIZES, THEMES, new_order, paper_for, rules_for
from companion.rulebook import FORMATS, parse_options
from companion.text import counted, printable


@click.command("print")
@click.argument("sheet", type=click.Choice(list(SHEETS), case_sensitive=False))
@click.option("-o", "--output", required=True, metavar="FILE", help="The PDF to write.")
@click.option("--format", "format_key", metavar="F", help=f"One of {', '.join(FORMATS)}.")
@click.option("--players", type=int, metavar="N", help="The number of players.")
@click.option("--name", "names", multiple=True, help="A player's name. Repeat it, in seat order.")
@click.option("--option", "options", metavar="KEY=VALUE", multiple=True, help="A table's option.")
@click.option("--paper", metavar="|".join(PAPERS), help="By default, the locale's usual paper.")
@click.option("--size", metavar="|".join(SIZES), default="compact", help="The board's squares.")
@click.option("--theme", metavar="|".join(THEMES), default="colour", help="How much ink to use.")
@click.option("--blank", is_flag=True, help="An empty grid in place of a terrain map.")
@click.option("--with-rulebook", is_flag=True, help="End a kit with the whole rulebook.")
@click.option("--booklet", is_flag=True, help="Arrange the rulebook to be folded in half.")
@click.option("--url", metavar="PUBLIC_URL", help="The app's address, for the QR codes.")
@click.option("--json", "as_json", is_flag=True, help="Describe the PDF as one JSON object.")
def command(
    sheet: str,
    output: str,
    format_key: str | None,
    players: int | None,
    names: tuple[str, ...],
    options: tuple[str, ...],
    paper: str | None,
    url: str | None,
    as_json: bool,
    **looks: Any,
) -> None:
    """Write a board, another sheet or a whole kit as a PDF."""
    from companion.printing.press import printed

    if looks["booklet"] and sheet != "rulebook":
        raise BadInputError(
            "--booklet is for `companion print rulebook`, which is printed on both sides. "
            "To end a kit with the rules, use --with-rulebook."
        )
    if players is None and len(names) > 1:
        players = len(names)
    rules = rules_for(sheet, format_key, players, parse_options(options))
    url = _address(url)
    order = new_order(sheet, rules, paper=paper or _usual_paper(), names=names, url=url, **looks)
    pdf, facts = printed(order)
    _save(pdf, output)

    if not url and sheet in ("board", "reference", "kit"):
        facts["notes"].append("This computer is on no network, so there is no QR code. Try --url.")
    for note in facts["notes"]:
        click.echo(printable(note), err=True)
    if as_json:
        click.echo(json.dumps(facts, indent=2))
        return
    pages = f"{counted(facts['pages'], 'page')} ({order.paper.name})"
    click.echo(printable(f"Wrote {output}: {pages}. {facts['finished']}."))
    if facts.get("map_code"):
        click.echo(f"The map code is {facts['map_code']}.")
    click.echo(f"Print at 100%. {facts['making']}")


def _usual_paper() -> str:
    # The variables count even where their locale is not installed.
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        if os.environ.get(name):
            return paper_for(os.environ[name])
    return paper_for(locale.setlocale(locale.LC_CTYPE))


def _address(url: str | None) -> str | None:
    """The given address, or the one at which a plain `companion` would serve."""
    from companion.addresses import checked_url, local_addresses, web_address

    if url:
        return checked_url(url)
    return next((web_address(each.ip, DEFAULT_PORT) for each in local_addresses()), None)


def _save(pdf: bytes, output: str) -> None:
    """Replaces the file in one step, so that a failure leaves what was there."""
    try:
        path = Path(output).expanduser()
        # A pipe or a device can only be written to, and a folder gives the right error.
        if path.exists() and not path.is_file():
            path.write_bytes(pdf)
        else:
            _replace(path.resolve(), pdf)
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInputError(f"Cannot write {output}: {cause}.") from None


def _replace(path: Path, content: bytes) -> None:
    draft = path.with_name(f".companion-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
