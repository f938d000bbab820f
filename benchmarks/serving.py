"""A shop's worth of tables, on loopback. To run only some parts, name them as arguments."""

import asyncio
import json
import random
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from uuid import uuid4

from benchmarks.loopback import Connection, Server, running
from companion.engine import NewGame
from companion.rulebook import FORMATS
from companion.store import CommandRequest, Store

TABLES, PHONES, COMMANDS_A_SECOND, SECONDS = 50, 4, 100, 12
PLAYERS = ("Ana", "Ben", "Cy", "Di")
Command = dict[str, Any]


def commands(format_key: str) -> Iterator[Command]:
    """A game without end: three creatures a player, then in each ten commands one that ends the
    turn, two that tap or untap a creature if there is a board, and otherwise life."""
    board = "board" in FORMATS[format_key].parts
    squares = ("B2", "C2", "D2", "E2", "B3", "C3", "D3", "E3")
    for number, square in enumerate(squares if board else ()):
        keywords = ["flying"] if number % 3 else []
        yield {"type": "add", "seat": number % 4, "at": square, "keywords": keywords}
    for turn in count(1):
        for step in range(9):
            if board and step in (2, 6):
                yield {"type": "tap", "creature": f"c{turn % 4}-1", "tapped": step == 2}
            else:
                yield {"type": "change_life", "seat": step % 4, "delta": 1 if turn % 2 else -1}
        yield {"type": "end_turn", "turn": turn}


class Table:
    def __init__(self, game_id: str, script: Iterator[Command]) -> None:
        self.id, self.script = game_id, script
        self.path = f"/api/games/{game_id}"

    def request(self) -> dict[str, Any]:
        return {"request_id": uuid4().hex, "command": next(self.script)}

    async def play(self, connection: Connection) -> None:
        status, reply = await connection.send("POST", f"{self.path}/commands", self.request())
        if status != 200:
            raise RuntimeError(f"A command gave {status}: {reply!r}")


def seat(folder: Path, games: list[tuple[str, int]]) -> list[Table]:
    """Saves a game of each of these formats and numbers of entries."""
    tables = []
    with closing(Store(folder)) as store:
        store.database.write("PRAGMA synchronous = OFF")
        for format_key, entries in games:
            new_game = NewGame(format=format_key, players=PLAYERS, first=0)
            tables.append(table := Table(store.start(new_game), commands(format_key)))
            for _ in range(entries - 1):
                store.submit(table.id, CommandRequest(**table.request()))
    return tables


def milliseconds(seconds: list[float]) -> str:
    cuts = quantiles(seconds, n=100)
    return (
        f"median {cuts[49] * 1e3:.1f} ms, p95 {cuts[94] * 1e3:.1f} ms, p99 {cuts[98] * 1e3:.1f} ms"
    )


def revision(view: bytes) -> int:
    return int(view.partition(b'"revision":')[2].partition(b",")[0])


async def busy_shop(server: Server, tables: list[Table]) -> str:
    """Taps come at random times, whether or not the last has been answered, and each is timed
    from when it was due until the last of its table's phones has a view that holds it."""
    arrivals: dict[tuple[str, int], list[tuple[int, float]]] = {}
    taps: list[tuple[str, int, float]] = []

    async def follow(table: Table, phone: int) -> None:
        with closing(await Connection.to(server)) as connection:
            async for view in connection.views(table.id):
                arrivals.setdefault((table.id, phone), []).append((revision(view), perf_counter()))

    async def tap(table: Table, phone: Connection, due: float) -> None:
        # A table's script must arrive in order, and the wait for that counts.
        async with in_order[table.id]:
            view = await phone.json("POST", f"{table.path}/commands", table.request())
        taps.append((table.id, view["revision"], due))

    in_order = {table.id: asyncio.Lock() for table in tables}
    phones = [(table, await Connection.to(server)) for table in tables for _ in range(PHONES)]
    streams = [asyncio.create_task(follow(t, phone)) for t in tables for phone in range(PHONES)]
    while len(arrivals) < len(streams):
        await asyncio.sleep(0.05)
    chance, began, sending = random.Random(1), perf_counter(), []
    for offset in sorted(chance.uniform(0, SECONDS) for _ in range(COMMANDS_A_SECOND * SECONDS)):
        await asyncio.sleep(began + offset - perf_counter())
        sending.append(asyncio.create_task(tap(*chance.choice(phones), began + offset)))
    await asyncio.gather(*sending)
    await asyncio.sleep(0.5)
    for stream in streams:
        stream.cancel()
    for _, connection in phones:
        connection.close()

    delays = []
    for game_id, wanted, due in taps:
        seen = [[at for got, at in arrivals[game_id, n] if got >= wanted] for n in range(PHONES)]
        if all(seen):
            delays.append(max(times[0] for times in seen) - due)
    distinct = len({(game_id, wanted) for game_id, wanted, _ in taps})
    return f"{milliseconds(delays)}; {len(sending) - min(len(delays), distinct)} lost"


async def shop(folder: Path) -> None:
    tables = seat(folder, [(key, 100) for key in islice(cycle(FORMATS), TABLES)])
    kits = []

    async def print_kits(server: Server) -> None:
        with closing(await Connection.to(server)) as connection:
            while True:
                # A new name and map each time, so that no cache can answer.
                query = f"format=frontier-tower&option=terrain=map&name={uuid4().hex[:8]}&name=Ben"
                status, pdf = await connection.send("GET", f"/print/kit.pdf?players=2&{query}")
                if status != 200:
                    raise RuntimeError(f"A kit gave {status}: {pdf!r}")
                kits.append(len(pdf))

    with running(folder) as server:
        print(f"{TABLES} tables of {PHONES} phones, {COMMANDS_A_SECOND} commands a second:")
        print(f"  tap to last phone: {await busy_shop(server, tables)}")
        print(f"  the server's peak memory: {server.megabytes():.0f} MB")
        async with asyncio.TaskGroup() as group:
            printers = [group.create_task(print_kits(server)) for _ in range(2)]
            figures = await busy_shop(server, tables)
            for printer in printers:
                printer.cancel()
        print(f"  while two phones print {len(kits)} kits: {figures}")


async def medians(*actions: Callable[[], Awaitable[object]], rounds: int = 500) -> list[float]:
    """The actions take turns, so that all meet the same machine and the same disk."""
    times: list[list[float]] = [[] for _ in actions]
    for _ in range(rounds):
        for action, taken in zip(actions, times, strict=True):
            began = perf_counter()
            await action()
            taken.append(perf_counter() - began)
    return [median(taken) for taken in times]


async def command(folder: Path) -> None:
    tables = seat(folder, [(key, 20) for key in FORMATS])
    body = {"request_id": uuid4().hex, "command": {"type": "change_life", "seat": 0, "delta": 1}}
    with (
        running(folder) as ours,
        running(folder, bare=True) as bare,
        closing(await Connection.to(ours)) as to_ours,
        closing(await Connection.to(bare)) as to_bare,
    ):
        print("A command, beside a bare Flask route that commits one row:")
        # The worst case: each of these changes the board, so none of the view can be kept.
        turning = ({"type": "tap", "creature": "c0-1", "tapped": n % 2 == 0} for n in count())
        cases = dict(zip(FORMATS, tables, strict=True))
        cases["frontier, board commands only"] = Table(cases["frontier"].id, turning)
        for key, table in cases.items():
            row, taken = await medians(
                partial(to_bare.send, "POST", "/commit", body), partial(table.play, to_ours)
            )
            print(f"  {key}: {taken * 1e3:.2f} ms beside {row * 1e3:.2f} ms, {taken / row:.2f}x")


async def long(folder: Path) -> None:
    for key in ("tower", "frontier-tower"):
        short, lengthy = seat(folder, [(key, 100), (key, 10_000)])
        with running(folder) as server, closing(await Connection.to(server)) as connection:
            began = perf_counter()
            view = await connection.json("GET", lengthy.path)
            opened = perf_counter()
            for request_id, target in [("undo", view["undo"]["target"]), ("restore", "undo")]:
                undo = {"request_id": request_id, "command": {"type": "undo", "target": target}}
                await connection.json("POST", f"{lengthy.path}/commands", undo)
                if request_id == "undo":
                    undone = perf_counter()
            small = await connection.json("GET", short.path)
            sizes = [len(json.dumps(each, separators=(",", ":"))) for each in (view, small)]
            slow, quick = await medians(
                partial(lengthy.play, connection), partial(short.play, connection), rounds=100
            )
        print(f"A {key} game of 10,000 entries, beside one of 100:")
        print(f"  a command: {slow * 1e3:.2f} ms beside {quick * 1e3:.2f} ms, {slow / quick:.2f}x")
        print(f"  the view: {sizes[0]:,} bytes beside {sizes[1]:,}")
        print(f"  opening it in a new server: {opened - began:.3f} s")
        print(f"  undoing its last entry: {undone - opened:.3f} s")


async def launch(folder: Path) -> None:
    seconds = []
    for _ in range(5):
        with running(folder) as server:
            seconds.append(server.launch_seconds)
    print(f"From launch to serving: median {median(seconds):.2f} s, worst {max(seconds):.2f} s")


def main() -> None:
    parts = {"shop": shop, "command": command, "long": long, "launch": launch}
    for name in sys.argv[1:] or parts:
        with TemporaryDirectory() as folder:
            asyncio.run(parts[name](Path(folder)))


if __name__ == "__main__":
    main()
