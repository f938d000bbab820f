"""Live streams under a plain WSGI server. The real server's are in test_server.py."""

import json

from companion.web import streams
from companion.web.context import services

THREADED = {"wsgi.multithread": True}


def revision(frames):
    return json.loads(frames.split(b"\n")[1].removeprefix(b"data: "))["revision"]


def test_a_stream_follows_changes_and_ends_when_the_game_is_deleted(app, client, table):
    with client.get(f"{table.path}/events", environ_overrides=THREADED) as reply:
        frames = reply.iter_encoded()
        first = next(frames)
        assert (reply.mimetype, revision(first)) == ("text/event-stream", 1)
        assert b"event: ping" in first
        table.tap()
        table.tap()
        assert revision(next(frames)) == 3
        client.post(f"{table.path}/rematch")
        assert revision(next(frames)) == 4
        services(app).store.delete(table.id)
        assert list(frames) == []
    assert len(services(app).streams) == 0


def test_a_stream_finds_what_another_worker_wrote(client, table, restarted):
    with client.get(f"{table.path}/events", environ_overrides=THREADED) as reply:
        frames = reply.iter_encoded()
        next(frames)
        table.client = restarted()
        table.tap()
        assert revision(next(frames)) == 2


def test_a_server_without_threads_is_not_held_up(client, table):
    with client.get(f"{table.path}/events") as reply:
        assert revision(reply.data) == 1
        assert b"retry: 1000" in reply.data


def test_a_stream_pings_until_its_time_is_up(client, table, monkeypatch):
    monkeypatch.setattr(streams, "PING_SECONDS", 0)
    with client.get(f"{table.path}/events", environ_overrides=THREADED) as reply:
        frames = reply.iter_encoded()
        next(frames)
        assert next(frames).startswith(b"event: ping\ndata: ")
    monkeypatch.setattr(streams, "LIFETIME_SECONDS", 0)
    with client.get(f"{table.path}/events", environ_overrides=THREADED) as reply:
        assert reply.data == b""


def test_streams_are_limited_and_a_closed_one_frees_its_place(client, table, monkeypatch):
    monkeypatch.setattr(streams, "MAX_STREAMS_A_GAME", 1)
    with client.get(f"{table.path}/events"):
        assert client.get(f"{table.path}/events").status_code == 429
    with client.get(f"{table.path}/events") as reply:
        assert reply.status_code == 200
