"""Prints in another process, so that a kit never holds up a game's taps.

`multiprocessing` would import the host program's main module again, which breaks under some WSGI
servers, and its workers outlive a killed parent. This one ends when its standard input closes.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from companion.errors import BadInputError
from companion.printing.order import Order

# Each request that waits takes up one of the server's threads.
_MOST_WAITING = 6
# A worker that has been idle or stuck for this long is ended, which gives its memory back.
_PATIENCE_SECONDS = 60


class WorkshopBusyError(Exception):
    """Asking again in a moment should work."""


class Workshop:
    """Starts its worker when first used. Any thread may call it."""

    def __init__(self) -> None:
        self._waiting = threading.Semaphore(_MOST_WAITING)
        self._turn = threading.Lock()
        self._worker: subprocess.Popen[bytes] | None = None
        self._timer: threading.Timer | None = None

    def printed(self, order: Order) -> bytes:
        [(pdf, _)] = self._ask("printed", [order])
        return bytes(pdf)

    def proofs(self, orders: Sequence[Order]) -> list[dict[str, Any]]:
        return self._ask("proof", orders)

    def close(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            # Leaving the block closes the pipes and collects the process.
            with suppress(OSError), worker:
                worker.kill()

    def _ask(self, job: str, orders: Sequence[Order]) -> list[Any]:
        if not self._waiting.acquire(blocking=False):
            raise WorkshopBusyError("Several sheets are being printed. Try again in a moment.")
        try:
            with self._turn:
                reply = self._exchange(pickle.dumps((job, orders)))
        finally:
            self._waiting.release()
        if isinstance(reply, BadInputError):
            raise reply
        return list(reply)

    def _exchange(self, request: bytes) -> Any:
        # The worker may have ended since the last job, so a first failure means nothing.
        for _ in range(2):
            self._wind_timer()
            try:
                worker = self._worker = self._worker or _start()
                assert worker.stdin
                assert worker.stdout
                worker.stdin.write(request)
                worker.stdin.flush()
                return pickle.load(worker.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self.close()
        raise WorkshopBusyError("The sheet could not be drawn. The host's terminal may say why.")

    def _wind_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(_PATIENCE_SECONDS, self.close)
        self._timer.daemon = True
        self._timer.start()


def _start() -> "subprocess.Popen[bytes]":
    # In a process group of its own, the worker does not hear the terminal's Ctrl-C.
    apart: dict[str, Any]
    if sys.platform == "win32":
        apart = {
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.IDLE_PRIORITY_CLASS
        }
    else:
        apart = {"process_group": 0}
    worker = subprocess.Popen(
        [sys.executable, "-P", "-m", "companion.printing.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        **apart,
    )
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, worker.pid, 19)
    return worker
