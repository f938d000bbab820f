"""The printed board, measured on the page."""

from itertools import combinations

import pytest
from PIL import ImageStat

from companion.engine import deal_map_code, grid_for, open_map, position
from companion.rulebook import LAND_TYPES, NOTICE
from companion.symbols import TERRAINS
from tests.printing.paper import URL, Mark, all_text, check_layout, print_sheet

COORDINATE = "[A-L][1-7]"
PICTURES = {"compact": (33, 33), "cards": (59, 83)}


def squares(page, size):
    """Each square's name, and the box of the picture in its middle."""
    across, down = {"compact": (0, 13.6), "cards": (38.9, 0)}[size]
    width, height = PICTURES[size]
    for label in page.find(COORDINATE):
        x, y = label.middle[0] + across, label.middle[1] + down
        yield label.text, Mark(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def nearest_terrain(page, box):
    """By the colour of the ring in the middle of the picture."""
    (x, y), radius = box.middle, box.sides[0] * 0.15
    pixels = page.crop(x - radius, y - radius, x + radius, y + radius).getcolors(100_000)
    _, ink = max((count, colour) for count, colour in pixels if colour != (255, 255, 255))
    colours = {land: bytes.fromhex(TERRAINS[land].colour[1:]) for land in LAND_TYPES}
    return min(
        colours, key=lambda land: sum(abs(a - b) for a, b in zip(ink, colours[land], strict=True))
    )


@pytest.mark.parametrize("paper", ["a4", "letter", "a3", "poster"])
@pytest.mark.parametrize(
    ("players", "columns", "size", "side"),
    [
        (2, 8, "compact", 36),
        (2, 11, "compact", 36),
        (3, None, "compact", 36),
        (4, None, "compact", 36),
        (2, 3, "cards", 95),
    ],
)
def test_the_printed_map_is_the_engines_at_true_size(paper, players, columns, size, side):
    code = deal_map_code(columns, LAND_TYPES, f"{paper}{players}")
    pages, facts = print_sheet("board", None, players, {"map_code": code}, paper=paper, size=size)
    dealt = dict(open_map(code).terrain)
    assert (facts["map_code"], facts["map"], facts["square_mm"]) == (code, dealt, side)

    named, drawn = [], []
    for page in pages:
        for name, box in squares(page, size):
            [land] = [line.text for line in page.find("[A-Z][a-z]+") if box.holds(line)]
            named.append((name, land.lower()))
            drawn.append((name, nearest_terrain(page, box)))
        for one, other in combinations(page.find(COORDINATE), 2):
            (a, b), (c, d) = position(one.text), position(other.text)
            if a == c:
                assert other.origin[1] - one.origin[1] == pytest.approx((b - d) * side, abs=0.05)
            assert other.middle[0] - one.middle[0] == pytest.approx((c - a) * side, abs=0.4)
        if page.find(COORDINATE):
            columns_here = len({label.text[0] for label in page.find(COORDINATE)})
            widths = [path.sides[0] for path in page.paths]
            assert any(abs(width - columns_here * side) < 0.2 for width in widths)
    assert sorted(named) == sorted(drawn) == sorted(dealt.items())
    check_layout(pages)
    codes = [code.text for page in pages for code in page.qr_codes]
    assert codes == [f"{URL}/?format=frontier&players={players}&map_code={code}"]


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("size", "count"), [("compact", 2), ("cards", 12)])
def test_the_usual_board_takes_few_pages(paper, size, count):
    assert print_sheet("board", paper=paper, size=size)[1]["pages"] == count


def test_a_guide_that_has_no_room_gets_its_own_page():
    pages, facts = print_sheet("board", options={"columns": 10}, paper="letter")
    *board, guide = pages
    assert [len(page.find(COORDINATE)) for page in pages] == [25, 25, 0]
    assert facts["map_code"] in guide.qr_codes[0].text
    assert NOTICE in guide.text
    assert guide.find("1")
    assert guide.find("2")
    assert f"Map {facts['map_code']}" in all_text(board)
    check_layout(pages)


def test_a_blank_board_gives_no_map_away():
    code = deal_map_code(6, LAND_TYPES, "secret")
    pages, facts = print_sheet("board", options={"map_code": code}, blank=True)
    assert (facts["map_code"], facts["map"]) == (None, None)
    names = [label.text for page in pages for label in page.find(COORDINATE)]
    assert sorted(names) == sorted(grid_for(2, 6).squares)
    assert not any(word in all_text(pages).lower() for word in (code.lower(), *LAND_TYPES))
    assert [code.text for code in pages[0].qr_codes] == [
        f"{URL}/?format=frontier&players=2&columns=6"
    ]


def test_each_board_is_a_new_deal_of_the_chosen_land_types():
    one, other = (
        print_sheet("board", options={"land_types": ["swamp", "island"]})[1] for _ in "12"
    )
    assert one["map_code"] != other["map_code"]
    assert set(one["map"].values()) == {"island", "swamp"}


def test_with_no_address_the_map_code_is_enough():
    pages, facts = print_sheet("board", url=None)
    assert not any(page.qr_codes for page in pages)
    assert pages[0].find(facts["map_code"])


@pytest.mark.parametrize("paper", ["letter", "poster"])
def test_the_longest_address_still_scans(paper):
    url = f"https://{'w' * 104}.example"
    for sheet in ("board", "reference"):
        pages, _ = print_sheet(sheet, url=url, paper=paper)
        [(page, code)] = [(page, code) for page in pages for code in page.qr_codes]
        assert code.text.startswith(url)
        assert code.text in page.text.replace(" ", "")
        check_layout(pages)
        assert paper != "poster" or len(pages) == 1


def test_the_terrains_differ_in_greyscale():
    [page], facts = print_sheet("board", paper="poster")
    greys = {
        facts["map"][name]: ImageStat.Stat(page.crop(*box[:4]).convert("L")).mean[0]
        for name, box in squares(page, "compact")
    }
    assert len(greys) == 5
    assert min(abs(one - other) for one, other in combinations(greys.values(), 2)) > 12


def test_each_name_lies_in_its_own_home_row():
    names = [letter * 60 for letter in "WMBO"]
    [page], _ = print_sheet("board", players=4, names=names, paper="poster")
    homes = page.boxes(180, 24) + page.boxes(24, 180)
    for name, beside in zip(names, ("D1", "A4", "D7", "G4"), strict=True):
        [text], [square] = page.find(name), page.find(beside)
        assert any(home.holds(text) for home in homes)
        assert all(abs(a - b) < 55 for a, b in zip(text.middle, square.middle, strict=True))
