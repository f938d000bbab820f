"""The print page's routes."""

from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.engine import deal_map_code
from companion.printing import WorkshopBusyError
from companion.rulebook import LAND_TYPES
from companion.web import printing
from tests.printing.paper import all_text, reopen


def start_game(client, **options):
    body = {"format": "frontier", "players": ["Ana", "<i>Ben</i>"], "options": options}
    return client.post("/api/games", json=body).json["id"]


def test_each_proof_is_true_of_its_download(client):
    query = "format=frontier-tower&players=3&name=&name=%3Cb%3E%26&name=%3Cb%3E%26&booklet=1"
    found = client.get(f"/api/print?{query}").json
    assert len(found["sheets"]) == 7
    for proof in found["sheets"]:
        reply = client.get(proof["download"])
        assert reply.mimetype == "application/pdf"
        assert f"frontier-tower-{proof['sheet']}.pdf" in reply.headers["Content-Disposition"]
        pages = reopen(reply.data)
        assert len(pages) == proof["pages"]
        picture = list(ElementTree.fromstring(proof["picture"]).itertext())
        if proof["sheet"] == "board":
            for words in (f"Map {found['map_code']}", "Seat 1", "<b>&"):
                assert words in picture
                assert words in all_text(pages)
            assert all_text(pages).count("<b>&") == 2


def test_only_the_formats_own_sheets_are_offered(client):
    sheets = client.get("/api/print?format=tower").json["sheets"]
    assert [each["sheet"] for each in sheets] == ["kit", "reference", "draft-mat", "rulebook"]


@pytest.mark.parametrize(("language", "width"), [("en-US,en;q=0.9", 215.9), ("de-DE", 210)])
def test_the_browsers_language_chooses_the_paper(client, language, width):
    reply = client.get("/print/reference.pdf", headers={"Accept-Language": language})
    assert reopen(reply.data)[0].width == pytest.approx(width, abs=0.05)


@pytest.mark.parametrize("terrain", ["map", "cards"])
def test_a_table_gets_its_names_and_options_but_no_secret(client, terrain):
    game = start_game(client, terrain=terrain, columns=6, life=33)
    found = client.get(f"/api/print?game={game}&blank=0").json
    assert found["map_code"] is None
    kit, board, *_ = found["sheets"]
    assert board["map"] is None
    assert not any(land in board["picture"].lower() for land in LAND_TYPES)

    pages = reopen(client.get(kit["download"]).data)
    assert "<i>Ben</i>" in all_text(pages)
    assert "33 life" in all_text(pages)
    assert len([each for page in pages for each in page.find("[A-L][1-7]")]) == 30
    codes = [code.text for page in pages for code in page.qr_codes]
    assert len(codes) == 2
    assert not any(secret in " ".join([*codes, all_text(pages)]) for secret in (game, "map_code"))


def test_a_map_is_printed_once_the_table_has_seen_it(client):
    code = deal_map_code(8, LAND_TYPES, "printed")
    game = start_game(client, map_code=code)
    assert client.get(f"/api/print?game={game}").json["map_code"] is None
    body = {"request_id": "show", "command": {"type": "show_map"}}
    assert client.post(f"/api/games/{game}/commands", json=body).status_code == 200
    assert client.get(f"/api/print?game={game}").json["map_code"] == code


def test_a_tables_saved_rulings_are_on_its_reference(client):
    game = start_game(client)
    client.post(f"/api/rulings?game={game}", json={"text": "Walls cannot scout."})
    text = all_text(reopen(client.get(f"/print/reference.pdf?game={game}").data))
    assert "Your playgroup's own rulings Walls cannot scout." in text


def test_too_many_pages_are_refused_and_the_other_sheets_remain(client):
    group = f"playgroup={'a' * 16}"
    for number in range(200):
        client.post(
            f"/api/rulings?{group}", json={"text": "W" * 1000, "question": f"{number:M<500}"}
        )
    reply = client.get(f"/print/reference.pdf?{group}")
    assert reply.status_code == 400
    assert "the limit is 80" in reply.text
    sheets = client.get(f"/api/print?{group}").json["sheets"]
    assert "the limit is 80" in sheets[0]["refused"]
    assert sheets[1]["pages"] == 2


def test_which_board_fits(client):
    boards = client.get("/api/print/fit?table=100x70&players=4").json["boards"]
    assert [(each["size"], each["fits"]) for each in boards] == [
        ("compact", True),
        ("cards", False),
    ]


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("/print/menu.pdf", 404, "draft-mat"),
        ("/print/board.pdf?paper=a5", 400, "a4, letter, a3 or poster"),
        ("/print/board.pdf?format=tower", 400, "no board"),
        ("/print?size=huge", 400, "compact or cards"),
        ("/api/print?game=nosuchgame", 404, "game"),
        ("/api/print/fit?table=big", 400, "120 x 75 cm"),
    ],
)
def test_a_refusal_names_its_cause(client, address, status, cause):
    reply = client.get(address)
    assert reply.status_code == status
    assert cause in reply.text


def test_a_busy_workshop_says_when_to_come_back(client, monkeypatch):
    def busy(_):
        raise WorkshopBusyError("Try again.")

    monkeypatch.setattr(printing.workshop, "proofs", busy)
    reply = client.get("/api/print")
    assert (reply.status_code, reply.headers["Retry-After"]) == (429, "1")


_LIKELY = {
    "format": ["tower", "frontier", "frontier-tower"],
    "players": ["2", "4", "9", "0"],
    "option": ["columns=3", "life=0", "map_code=x", "land_types=", "land_types=swamp", "="],
    "paper": ["poster", "A3"],
    "name": ["", "\u202e", "e\u0301\u200d", "\ufffe", "\xad"],
    "table": ["120x75"],
    "game": [""],
}


@settings(max_examples=50, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["/print", "/api/print/fit", "/print/board.pdf", "/print/reference.pdf"]),
    st.lists(
        st.one_of(
            st.tuples(st.just(key), st.sampled_from(each) | st.text())
            for key, each in _LIKELY.items()
        ),
        max_size=3,
    ),
)
def test_no_query_breaks_the_server(client, path, query):
    assert client.get(path, query_string=query).status_code in (200, 400, 404)
