"""The Flask app: its parts, and what is done before and after every request."""

import gzip
from pathlib import Path

from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider
from werkzeug.exceptions import Forbidden

from companion.paths import data_folder
from companion.store import Store
from companion.web import (
    assets,
    cube,
    failures,
    games,
    host,
    judge,
    pages,
    printing,
    rule_pages,
    rulings,
    tools,
)
from companion.web.addresses import PublicAddress, checked_url
from companion.web.context import Services, services, visitor
from companion.web.guards import SECURITY_HEADERS, SiteGuard, host_key
from companion.web.jobs import Jobs
from companion.web.limits import BODY_BYTES
from companion.web.streams import Streams

_PARTS = (assets, cube, failures, games, host, judge, pages, printing, rule_pages, rulings, tools)
_COMPRESSIBLE = ("text/html", "text/css", "text/plain", "application/json", "image/svg+xml")
# A smaller body travels in one packet anyway.
_WORTH_COMPRESSING = 1200


class _Json(DefaultJSONProvider):
    sort_keys = False


def create_app(data: Path | None = None, url: str | None = None) -> Flask:
    """The whole app, for any WSGI server. `url` is the address at which phones reach it."""
    data = Path(data or data_folder())
    url = checked_url(url) if url else None
    streams = Streams()
    store = Store(data, [streams])
    store.database.verify()

    app = Flask(__name__, static_folder=None)
    app.json = _Json(app)
    app.config["MAX_CONTENT_LENGTH"] = BODY_BYTES
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.extensions["companion"] = Services(
        data, store, host_key(data), PublicAddress(data, url), SiteGuard(url), Jobs(data), streams
    )
    app.before_request(_admit)
    app.after_request(_finish)
    app.add_url_rule("/healthz", "healthz", lambda: {"status": "ok"})
    for part in _PARTS:
        app.register_blueprint(part.blueprint)
    return app


def _admit() -> None:
    shared, environ = services(), request.environ
    if objection := shared.guard.objection(
        environ.get("HTTP_HOST", ""), environ.get("HTTP_ORIGIN")
    ):
        raise Forbidden(objection)
    # Commands are counted by game, since a whole shop may be behind one address.
    if request.endpoint != "games.command":
        shared.limits.requests.spend(visitor())


def _finish(response: Response) -> Response:
    headers = response.headers
    # Scripts and styles hold nothing private, and their headers would weigh on the first load.
    if request.blueprint == "assets" and response.status_code == 200:
        return response
    for name, value in (*SECURITY_HEADERS, ("Cache-Control", "no-store")):
        headers.setdefault(name, value)
    if (
        (response.content_length or 0) > _WORTH_COMPRESSING
        and response.mimetype in _COMPRESSIBLE
        and not response.direct_passthrough
        and "Content-Encoding" not in headers
    ):
        headers.add("Vary", "Accept-Encoding")
        if assets.accepts_gzip():
            response.set_data(gzip.compress(response.get_data(), compresslevel=6, mtime=0))
            headers["Content-Encoding"] = "gzip"
    return response
