import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.cards.decisions import DecisionFile
from tests.cards.samples import install_index

OURS, THEIRS = (f"?playgroup={letter * 16}" for letter in "ab")


def reviews(client, whose=""):
    report = client.post(f"/api/cube/check{whose}", data="1 Sol Ring (LEA)").json
    return len(report["findings"])


def test_autocomplete_gives_the_front_face(client, data_folder):
    assert client.get("/api/cards?q=delv").json == {"available": False, "cards": []}
    install_index(data_folder)
    delver = {"name": "Delver of Secrets", "keywords": [], "power": "1", "toughness": "1"}
    assert client.get("/api/cards?q=delv").json == {"available": True, "cards": [delver]}
    assert client.get("/api/cards?q=heal").json["cards"][0]["keywords"] == ["flying", "lifelink"]
    assert client.get("/api/cards").json == {"available": True, "cards": []}


def test_an_approval_holds_for_its_playgroup_alone(client, host_client):
    assert (
        client.post(f"/api/cube/approvals{OURS}", json={"cards": ["Sol Ring"]}).status_code == 200
    )
    client.post(f"/api/cube/approvals{THEIRS}", json={"cards": ["Sol Ring"], "approved": False})
    assert client.get(f"/api/cube/decisions{OURS}").json["approved_art"] == ["Sol Ring"]
    assert (reviews(client, OURS), reviews(client, THEIRS), reviews(host_client)) == (0, 1, 1)


def test_only_the_host_reaches_the_command_lines_decisions(client, host_client, data_folder):
    change = {"cards": ["Sol Ring"]}
    assert client.post("/api/cube/approvals", json=change).status_code == 400
    assert client.get("/api/cube/decisions").status_code == 400
    host_client.post("/api/cube/approvals", json=change)
    assert DecisionFile(data_folder).read().approved_art == ["Sol Ring"]
    assert (reviews(host_client), reviews(client)) == (0, 1)


def test_a_game_stands_for_its_playgroup(client):
    new = {"format": "tower", "players": ["Ana", "Ben"], "playgroup": "a" * 16}
    game = client.post("/api/games", json=new).json["id"]
    client.post(f"/api/cube/approvals?game={game}", json={"cards": ["Sol Ring"]})
    assert reviews(client, OURS) == 0


def test_one_phone_cannot_use_up_the_room_for_playgroups(client):
    statuses = [
        client.post(f"/api/cube/approvals?playgroup={n:016}", json={"cards": ["Fog"]}).status_code
        for n in (*range(21), 0)
    ]
    assert statuses == [200] * 20 + [429, 200]


def test_a_path_is_only_ever_text(client, tmp_path):
    (path := tmp_path / "secret.txt").write_text("Watchwolf")
    assert "Watchwolf" not in client.post("/api/cube/check", data=str(path)).text
    assert client.get("/api/cube/decisions?playgroup=../../../../host").status_code == 400


@pytest.mark.parametrize(
    ("size", "status", "cause"), [(0, 400, "empty"), (5 * 1024 * 1024 + 1, 413, "5 MB")]
)
def test_bad_lists(client, size, status, cause):
    reply = client.post("/api/cube/check", data=b"a" * size)
    assert reply.status_code == status
    assert cause in reply.json["error"]["message"]


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text(max_size=12), max_size=3))
def test_no_text_is_a_fault_of_ours(client, data_folder, texts):
    if not (data_folder / "cards.sqlite3").exists():
        install_index(data_folder)
    replies = [
        client.get("/api/cards", query_string={"q": " ".join(texts)}),
        client.post(f"/api/cube/approvals{OURS}", json={"cards": texts}),
        client.post(f"/api/cube/characters{OURS}", json={"cards": texts, "verdict": "same"}),
        client.post(f"/api/cube/check{OURS}", data="\n".join(texts)),
    ]
    assert {reply.status_code for reply in replies} <= {200, 400}
    assert client.get(f"/api/cube/decisions{OURS}").status_code == 200
