"""The print page, its pictures of the sheets, and the PDFs."""

import atexit
from dataclasses import asdict, replace
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from companion.printing import (
    PAPERS,
    SHEETS,
    SIZES,
    THEMES,
    Order,
    Workshop,
    WorkshopBusyError,
    board_fit,
    new_order,
    paper_for,
    rules_for,
)
from companion.rulebook import FORMATS, OPTIONS, Options, parse_options
from companion.text import listed
from companion.web.context import RequestedTable, public_url, query_number, requested_table
from companion.web.failures import failure

blueprint = Blueprint("printing", __name__)
workshop = Workshop()
atexit.register(workshop.close)


@blueprint.errorhandler(WorkshopBusyError)
def _busy(error: WorkshopBusyError) -> Response:
    response = failure(429, str(error))
    response.headers["Retry-After"] = "1"
    return response


@blueprint.get("/print")
def page() -> ResponseReturnValue:
    table, asked = _table("kit"), request.args
    # Refuses what the form could not show.
    _order("kit")
    # Defaults that follow the format or the players stay empty, so that they keep following.
    chosen = {**dict(table.rules.options), "life": None, "draft_size": None}
    chosen |= {
        key: each for key, each in parse_options(_typed_options()).items() if not chosen.get(key)
    }
    most = max(each.max_players for each in FORMATS.values())
    return render_template(
        "print.html",
        game=asked.get("game"),
        rules=table.rules,
        names=table.names,
        players=listed(table.names),
        formats={
            key: each.model_dump(include={"max_players", "parts"}) for key, each in FORMATS.items()
        },
        format_names=[(key, each.short_name) for key, each in FORMATS.items()],
        seat_counts=[(count, count) for count in range(2, most + 1)],
        papers=[(key, each.name) for key, each in PAPERS.items()],
        sizes=[(key, f"{each.name} {each.square} mm") for key, each in SIZES.items()],
        themes=[(key, each.name) for key, each in THEMES.items()],
        switched=_switch,
        guides=OPTIONS,
        defaults=dict(Options()),
        chosen=chosen,
        **_looks(),
    )


@blueprint.get("/api/print")
def proofs() -> ResponseReturnValue:
    """Every sheet that the format has. Their downloads all carry the map in the picture."""
    order = _order("kit")
    query = list(request.args.items(multi=True))
    query += [("format", order.format.key), ("players", str(order.players)), *_looks().items()]
    if order.map_code:
        query.append(("option", f"map_code={order.map_code}"))
    given = [(key, value) for key, value in dict.fromkeys(query) if value and key != "name"]
    # Names may repeat or be empty, and each stands for a seat.
    given += [("name", name) for name in request.args.getlist("name")]
    keys = [key for key, sheet in SHEETS.items() if sheet.needs in order.format.parts]
    sheets = [
        {
            "title": SHEETS[key].title,
            "summary": SHEETS[key].summary,
            "download": f"/print/{key}.pdf?{urlencode(given)}",
            **proof,
        }
        for key, proof in zip(
            keys, workshop.proofs([replace(order, sheet=key) for key in keys]), strict=True
        )
    ]
    return {"map_code": order.map_code, "sheets": sheets}


@blueprint.get("/print/<sheet>.pdf")
def download(sheet: str) -> Response:
    if sheet not in SHEETS:
        raise NotFound(f"There is no such sheet. Choose {listed(SHEETS, 'or')}.")
    order = _order(sheet)
    response = Response(workshop.printed(order), mimetype="application/pdf")
    name = f"{order.format.key}-{sheet}" if order.rules.format else sheet
    response.headers["Content-Disposition"] = f'attachment; filename="{name}.pdf"'
    return response


@blueprint.get("/api/print/fit")
def fit() -> ResponseReturnValue:
    rules = new_order("board", _table("board").rules, blank=True).rules
    return {"boards": [asdict(each) for each in board_fit(request.args.get("table", ""), rules)]}


def _table(sheet: str) -> RequestedTable:
    table, asked = requested_table(), request.args
    if asked.get("game"):
        return table
    options = parse_options(_typed_options())
    rules = rules_for(sheet, asked.get("format") or None, query_number("players"), options)
    return RequestedTable(rules, tuple(asked.getlist("name")), table.rulings)


def _order(sheet: str) -> Order:
    table, asked = _table(sheet), request.args
    # A game's rules carry a map code only if it is no secret. Any other map would be a wrong one.
    unknown_map = bool(asked.get("game")) and not table.rules.options.map_code
    return new_order(
        sheet,
        table.rules,
        names=table.names,
        blank=unknown_map or _switch("blank"),
        url=public_url(),
        rulings=table.rulings,
        with_rulebook=_switch("with_rulebook"),
        booklet=_switch("booklet"),
        **_looks(),
    )


def _typed_options() -> list[str]:
    return [pair for pair in request.args.getlist("option") if pair]


def _switch(name: str) -> bool:
    return request.args.get(name, "").lower() not in ("", "0", "false", "no", "off")


def _looks() -> dict[str, Any]:
    paper = paper_for(request.accept_languages.best or "")
    usual = {"paper": paper, "size": "compact", "theme": "colour"}
    return {key: request.args.get(key, "").lower() or value for key, value in usual.items()}
