"""What every route can ask of the app and of the request in hand."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import NamedTuple, ParamSpec, TypeVar

from flask import Flask, current_app, request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge

from companion.addresses import PublicAddress
from companion.engine import table_rules
from companion.errors import BadInputError, explain
from companion.rulebook import HouseRules, parse_options
from companion.store import Ruling, Store
from companion.store.ids import SECRET_PATTERN
from companion.web.guards import HOST_COOKIE, SiteGuard, same_key, split_host
from companion.web.jobs import Jobs
from companion.web.limits import UPLOAD_BYTES, RateLimits
from companion.web.streams import Streams

Model = TypeVar("Model", bound=BaseModel)
Reply = TypeVar("Reply")
Arguments = ParamSpec("Arguments")


@dataclass(frozen=True, slots=True)
class Services:
    data: Path
    store: Store
    host_key: str
    address: PublicAddress
    guard: SiteGuard
    jobs: Jobs
    streams: Streams
    limits: RateLimits = field(default_factory=RateLimits)


class RequestedTable(NamedTuple):
    rules: HouseRules
    names: tuple[str, ...]
    rulings: list[Ruling]


def services(app: Flask = current_app) -> Services:
    found: Services = app.extensions["companion"]
    return found


def public_url() -> str:
    """The address for QR codes, with no slash at the end."""
    name, port = split_host(request.headers.get("Host", ""))
    return services().address.for_visitor(name, port, request.scheme)


def visitor() -> str:
    """Whom a rate limit counts."""
    return request.remote_addr or ""


def is_host() -> bool:
    """Only the key counts. Coming from loopback does not, since a proxy does too."""
    key = services().host_key
    scheme, _, bearer = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and same_key(bearer.strip(), key):
        return True
    return same_key(request.cookies.get(HOST_COOKIE), key)


def require_host() -> None:
    if not is_host():
        raise Forbidden(
            "This is for the host. Open the host's link, which the terminal shows when "
            "Table Companion starts."
        )


def raw_body() -> bytes:
    body = request.get_data()
    # A body that declares no length is cut off at the limit instead of being refused.
    if request.content_length is None and len(body) == request.max_content_length:
        raise RequestEntityTooLarge
    return body


def json_body(model: type[Model]) -> Model:
    try:
        return model.model_validate_json(raw_body().removeprefix(BOM_UTF8))
    except ValidationError as error:
        raise BadInputError(explain(error)) from None


def large_body(route: Callable[Arguments, Reply]) -> Callable[Arguments, Reply]:
    """Lets a route take a 5 MB file, with room for the form around it."""

    @wraps(route)
    def allowing(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Reply:
        request.max_content_length = request.max_form_memory_size = UPLOAD_BYTES
        return route(*args, **kwargs)

    return allowing


def requested_playgroup() -> str | None:
    """The playgroup of the query's `game`, or else its `playgroup`."""
    if game_id := request.args.get("game"):
        return services().store.seating(game_id).playgroup
    playgroup = request.args.get("playgroup") or None
    if playgroup and not re.fullmatch(SECRET_PATTERN, playgroup):
        raise BadInputError("A playgroup is 16 to 64 letters, digits, dashes or underscores.")
    return playgroup


def requested_table() -> RequestedTable:
    """The table of the query's `game`, or else of its format, players, options and playgroup."""
    store = services().store
    if game_id := request.args.get("game"):
        rules, names, its_playgroup = store.seating(game_id)
        return RequestedTable(rules, names, store.rulings.of(its_playgroup))
    rules = table_rules(
        request.args.get("format") or None,
        query_number("players"),
        parse_options(pair for pair in request.args.getlist("option") if pair),
    )
    playgroup = requested_playgroup()
    return RequestedTable(rules, (), store.rulings.of(playgroup) if playgroup else [])


def query_number(name: str) -> int | None:
    text = request.args.get(name, "").strip()
    if text and not re.fullmatch(r"[0-9]{1,9}", text):
        raise BadInputError(f"{name} must be a whole number, not {text[:40]!r}.")
    return int(text) if text else None
