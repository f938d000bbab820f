"""Full disks, and locked, damaged, newer and older files."""

import sqlite3
from contextlib import closing

import pytest

from companion.store import StorageError, Store, UnreadableGameError, database, schema
from companion.web import create_app
from tests.store.conftest import play, start


def outside(path):
    """Another program's connection."""
    return closing(sqlite3.connect(path, isolation_level=None))


def test_a_full_disk_saves_nothing_and_the_tap_counts_once_there_is_room(store, game):
    [(pages,)] = store.database.read("PRAGMA page_count")
    store.database.write(f"PRAGMA max_page_count = {pages}")
    for number in range(500):
        before = store.view(game)
        try:
            play(store, game, "change_life", id=str(number), seat=0, delta=1)
        except StorageError as error:
            cause = error.cause
            break
    assert "disk is full" in cause
    assert store.view(game) == before
    store.database.write("PRAGMA max_page_count = 100000")
    after = play(store, game, "change_life", id=str(number), seat=0, delta=1)
    assert after["players"][0]["life"] == 25 + number + 1


def test_a_locked_file_is_503_without_its_path_and_can_still_be_read(
    store, game, data_folder, monkeypatch
):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    client, path = create_app(data_folder).test_client(), f"/api/games/{game}"
    tap = {"request_id": "tap", "command": {"type": "change_life", "seat": 0, "delta": 1}}
    with outside(store.database.path) as other:
        other.execute("BEGIN IMMEDIATE")
        reply = client.post(f"{path}/commands", json=tap)
        assert reply.status_code == 503
        assert "locked" in reply.text
        assert data_folder.parent.name not in reply.text
        assert client.get(path).json["players"][0]["life"] == 25
    assert client.post(f"{path}/commands", json=tap).json["players"][0]["life"] == 26


def overwrite_a_table(path):
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 8192)


def make_newer(path):
    with outside(path) as other:
        other.execute("PRAGMA user_version = 999")


def make_foreign(path):
    path.unlink()
    with outside(path) as other:
        other.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("Not a database at all. " * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
        (overwrite_a_table, "damaged"),
        (make_foreign, "damaged"),
        (make_newer, "newer"),
    ],
)
def test_a_file_that_cannot_be_used_is_explained_and_left_alone(
    store, game, data_folder, spoil, cause
):
    store.close()
    spoil(store.database.path)
    spoilt = store.database.path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        create_app(data_folder)
    assert store.database.path.read_bytes() == spoilt


def test_a_data_folder_that_is_a_file_is_explained(data_folder):
    data_folder.write_text("")
    with pytest.raises(StorageError, match="COMPANION_DATA"):
        Store(data_folder)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET body = '{' WHERE number = 1",
        "UPDATE entries SET body = x'ff00' WHERE number = 1",
        "UPDATE entries SET body = replace(body, 'turn_began', 'from_the_future')",
        """UPDATE entries SET body = replace(body, '"seat":0', '"seat":7')""",
        "DELETE FROM entries WHERE number = 2",
        "DELETE FROM entries",
    ],
)
def test_one_unreadable_game_does_not_stop_the_others(store, game, data_folder, damage):
    store.database.write(damage)
    other = start(store)
    with closing(Store(data_folder)) as again:
        with pytest.raises(UnreadableGameError):
            again.view(game)
        assert play(again, other, "end_turn", turn=1)["turn"]["number"] == 2
        assert {each["id"] for each in again.listing()} == {game, other}
        again.delete(game)


def test_a_migration_backs_the_file_up_first(store, game, data_folder, monkeypatch):
    view, version = store.view(game), len(schema.MIGRATIONS)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("CREATE TABLE more (one)",)])
    with closing(Store(data_folder)) as migrated:
        assert migrated.view(game) == view
        assert migrated.database.read("SELECT * FROM more") == []
    [backup] = data_folder.glob("*backup*")
    with outside(backup) as old:
        assert old.execute("PRAGMA user_version").fetchone() == (version,)
        assert old.execute("SELECT count(*) FROM entries").fetchone() == (view["revision"],)


def test_a_failed_migration_changes_nothing(store, game, data_folder, monkeypatch):
    view = store.view(game)
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("DROP TABLE entries", "OOPS")])
        with pytest.raises(StorageError):
            Store(data_folder)
    with closing(Store(data_folder)) as again:
        assert again.view(game) == view
