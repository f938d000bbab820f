"""The home page, the table screen and the About page."""

from importlib.metadata import version
from time import time
from typing import Any

from flask import Blueprint, Response, jsonify, render_template, request

from companion.engine import open_map
from companion.rulebook import FORMATS, NOTICE, OPTIONS, ORIGINS, HouseRules, Options, wording
from companion.symbols import SEATS, TERRAINS
from companion.web.assets import asset
from companion.web.context import services

blueprint = Blueprint("pages", __name__)

# What the table screen quotes without asking the server, so that it can do so offline.
_SET_UP = (
    "frontier-tower.setup",
    "frontier.setup",
    "frontier.multiplayer",
    "frontier.terrain-map",
    "frontier.life",
    "tower.shared-library",
    "tower.opening-hand",
    "tower.mulligan",
    "tower.draft-zone",
)
_ON_ELIMINATION = ("tower.elimination", "tower.elimination-stolen", "tower.dead-seat")


@blueprint.app_context_processor
def _symbols() -> dict[str, Any]:
    return {"seat_symbols": SEATS, "terrain_symbols": TERRAINS}


@blueprint.get("/")
def home() -> str:
    code = request.args.get("map_code")
    return render_template(
        "home.html",
        formats=FORMATS.values(),
        options=OPTIONS.values(),
        defaults=Options().model_dump(),
        printed_map=open_map(code[:40]) if code else None,
    )


@blueprint.get("/g/<game_id>")
def table(game_id: str) -> str:
    store = services().store
    view = store.view(game_id)
    rules = store.seating(game_id).rules
    page = {
        "view": view,
        "now": round(time() * 1000),
        "format_name": FORMATS[view["format"]].short_name,
        "set_up": _quoted(rules, _SET_UP),
        "on_elimination": _quoted(rules, _ON_ELIMINATION),
    }
    return render_template("table.html", page=page)


@blueprint.get("/about")
def about() -> str:
    return render_template(
        "about.html", formats=FORMATS.values(), notice=NOTICE, version=version("table-companion")
    )


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {"src": asset(f"icons/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ]
    response = jsonify(
        name="Table Companion",
        short_name="Companion",
        start_url="/",
        display="standalone",
        background_color="#14161d",
        theme_color="#14161d",
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    return response


def _quoted(rules: HouseRules, rule_ids: tuple[str, ...]) -> list[dict[str, Any]]:
    """Those of the rules that bear on this table, in its own wording and without asides."""
    unused = {
        "frontier.multiplayer": rules.players == 2,
        "frontier.setup": rules.options.terrain == "map",
        "frontier.terrain-map": rules.options.terrain != "map",
    }
    worded = (
        wording(rule_id, rules).without_asides()
        for rule_id in rule_ids
        if rules.format and rules.format.has_rule(rule_id) and not unused.get(rule_id)
    )
    return [
        {"title": each.title, "origin": ORIGINS[each.origin], "lead": each.lead, "text": each.text}
        for each in worded
    ]
