"""The worker process."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from companion.printing import Workshop, WorkshopBusyError, new_order, rules_for, workshop
from companion.printing.press import printed

ORDER = new_order("draft-mat", rules_for("draft-mat", None, None, {}))


@pytest.fixture
def workers(monkeypatch):
    started, start = [], workshop._start
    monkeypatch.setattr(workshop, "_start", lambda: started.append(start()) or started[-1])
    return started


@pytest.fixture
def shop(workers):
    shop = Workshop()
    yield shop
    shop.close()


def test_one_worker_starts_when_needed_and_is_replaced_if_it_dies(shop, workers):
    assert workers == []
    assert shop.printed(ORDER) == shop.printed(ORDER) == printed(ORDER)[0]
    [worker] = workers
    if sys.platform != "win32":
        assert os.getpriority(os.PRIO_PROCESS, worker.pid) == 19
    worker.kill()
    assert shop.printed(ORDER).startswith(b"%PDF")
    shop.close()
    assert [each.poll() is None for each in workers] == [False, False]


def test_an_idle_worker_is_ended(shop, workers, monkeypatch):
    shop.printed(ORDER)
    monkeypatch.setattr(workshop, "_PATIENCE_SECONDS", 0)
    shop._wind_timer()
    assert workers[0].wait(timeout=30) is not None


def test_a_worker_ends_quietly_when_its_parent_is_gone(shop, workers, capfd):
    shop.printed(ORDER)
    workers[0].stdin.close()
    assert workers[0].wait(timeout=30) == 0
    assert capfd.readouterr().err == ""


def test_a_long_queue_is_turned_away_at_once(shop, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr(shop, "_exchange", lambda _: go_on.wait(30) and [])
    with ThreadPoolExecutor(7) as pool:
        asked = [pool.submit(shop.proofs, []) for _ in range(7)]
        first = next(as_completed(asked))
        go_on.set()
    assert isinstance(first.exception(), WorkshopBusyError)
    assert [each.result() for each in asked if each is not first] == [[]] * 6


def test_the_server_itself_never_loads_reportlab():
    script = (
        "import sys; from companion.web import create_app\n"
        "assert create_app().test_client().get('/print/draft-mat.pdf').status_code == 200\n"
        "assert 'reportlab' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
