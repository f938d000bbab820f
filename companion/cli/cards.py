"""`companion cards`: builds the card index."""

from typing import NoReturn

import click
from tqdm import tqdm

from companion.cards import update_index
from companion.paths import data_folder


class _Bars:
    """A progress bar for each stage in turn, drawn only on a terminal."""

    def __init__(self) -> None:
        self._bar: tqdm[NoReturn] | None = None
        self._stage: tuple[str, int | None] | None = None

    def show(self, stage: str, done: int, total: int | None) -> None:
        if self._bar is None or self._stage != (stage, total):
            self.close()
            self._stage = (stage, total)
            self._bar = tqdm(
                desc=stage,
                total=total,
                unit="B",
                unit_scale=True,
                bar_format=None if total or done else "{desc}...",
                disable=None,
                leave=False,
            )
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@click.group("cards")
def command() -> None:
    """Build the card index."""


@command.command()
@click.option(
    "--from",
    "sources",
    multiple=True,
    metavar="FILE_OR_URL",
    help="An MTGJSON or Scryfall file, compressed or not. Repeat it to merge several. "
    "Without it, MTGJSON's AtomicCards is downloaded.",
)
def update(sources: tuple[str, ...]) -> None:
    """Build the card index anew. A failure keeps the old one."""
    bars = _Bars()
    try:
        summary = update_index(data_folder(), sources, bars.show)
    finally:
        bars.close()
    click.echo(summary)
