import re

import pytest
from playwright.sync_api import expect

from companion.engine import deal_map_code
from tests.browser.table_screen import life, menu, tap


def started(server, page):
    tap(page, "Start the game")
    page.wait_for_url("**/g/*")
    return server.view({"id": page.url.rpartition("/")[2]})


def test_two_taps_start_a_game_that_another_phone_joins_by_code(server, phone):
    host = phone("/")
    host.get_by_role("radio", name="Frontier Tower").tap()
    assert started(server, host)["format"] == "frontier-tower"
    expect(life(host, 1)).to_have_text("25")
    menu(host, "Invite")
    code = host.locator(".code").text_content()

    guest = phone("/")
    guest.get_by_label("Short code").fill("nonsense")
    tap(guest, "Join")
    expect(guest.locator("#join-error")).to_contain_text("code")
    guest.get_by_label("Short code").fill(f" {code.lower()} ")
    tap(guest, "Join")
    guest.wait_for_url(host.url)
    tap(guest, "Menu")
    guest.get_by_role("link", name="Home").tap()
    guest.get_by_role("link", name=re.compile("Player 1, Player 2")).tap()
    guest.wait_for_url(host.url)


def test_last_times_players_and_house_rules_are_remembered(server, phone):
    page = phone("/")
    page.get_by_label("3 players").tap()
    page.get_by_label("Name of player 2").fill("Ben")
    page.get_by_text("House rules").tap()
    page.get_by_role("textbox", name="Draft Zone size").fill("99")
    tap(page, "Start the game")
    expect(page.locator("#start-error")).to_contain_text("2 to 25")
    page.get_by_role("textbox", name="Draft Zone size").fill("4")
    tap(page, "30")
    page.get_by_label("Are exiled").tap()
    page.get_by_role("checkbox", name="First player draws").tap()
    first = started(server, page)
    chosen = {"life": 30, "draft_size": 4, "eliminated_cards": "exiled", "first_draw": False}
    assert chosen.items() <= first["options"].items()

    page.goto("/")
    second = started(server, page)
    assert (second["options"], second["id"] == first["id"]) == (first["options"], False)
    assert [each["name"] for each in second["players"]] == ["Player 1", "Ben", "Player 3"]


def test_a_printed_boards_link_starts_a_game_on_its_map(server, phone):
    code = deal_map_code(None, ("island", "swamp"), "seed")
    page = phone(f"/?format=frontier&players=3&map_code={code}")
    game = server.command(started(server, page), "show_map")
    assert (len(game["players"]), game["options"]["map_code"]) == (3, code)
    page.goto("/?format=frontier&players=2&columns=10")
    assert started(server, page)["board"]["columns"] == 10


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_home_and_about_fit_a_small_phone_and_pass_axe(server, phone, axe, scheme):
    page = phone("/about", width=320, height=568, color_scheme=scheme)
    expect(page.get_by_text("unofficial Fan Content")).to_be_visible()
    axe(page)
    page.goto("/?format=frontier-tower")
    page.get_by_text("House rules").tap()
    page.get_by_label("Hidden map").tap()
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    manifest = server.api("GET", "/manifest.webmanifest")
    assert all(page.goto(icon["src"]).ok for icon in manifest["icons"])
