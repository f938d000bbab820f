"""A playgroup's saved rulings."""

import pytest

from companion.store import rulings

OURS = "?playgroup=friday-night-playgroup"
THEIRS = "?playgroup=monday-night-playgroup"


def test_a_ruling_is_saved_once_edited_and_deleted(client):
    written = {"text": " Towers\nuntap. ", "rule": "tower.land"}
    ruling = client.post(f"/api/rulings{OURS}", json=written).json
    assert ruling["text"] == "Towers untap."
    assert client.post(f"/api/rulings{OURS}", json=written).json == ruling
    edited = client.put(f"/api/rulings/{ruling['id']}{OURS}", json={"text": "They do not."}).json
    assert client.get(f"/api/rulings{OURS}").json == {"rulings": [edited]}
    client.delete(f"/api/rulings/{ruling['id']}{OURS}")
    assert client.get(f"/api/rulings{OURS}").json == {"rulings": []}


def test_another_playgroup_cannot_see_or_touch_it(client):
    ruling = client.post(f"/api/rulings{OURS}", json={"text": "Ours."}).json
    assert client.get(f"/api/rulings{THEIRS}").json == {"rulings": []}
    path = f"/api/rulings/{ruling['id']}{THEIRS}"
    assert client.put(path, json={"text": "Theirs."}).status_code == 404
    assert client.delete(path).status_code == 404


@pytest.mark.parametrize(
    ("query", "written"),
    [("", {"text": "Ours."}), (OURS, {"text": " "}), (OURS, {"text": "Ours.", "rule": "no.rule"})],
)
def test_a_bad_ruling_is_400(client, query, written):
    assert client.post(f"/api/rulings{query}", json=written).status_code == 400


def test_a_playgroup_keeps_only_so_many(client, monkeypatch):
    monkeypatch.setattr(rulings, "MAX_RULINGS", 1)
    replies = [client.post(f"/api/rulings{OURS}", json={"text": text}) for text in "ab"]
    assert [reply.status_code for reply in replies] == [201, 413]
