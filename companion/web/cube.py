"""The library check's page and routes, and the board's card search."""

from threading import BoundedSemaphore
from typing import TYPE_CHECKING, Annotated, Any, Literal

from flask import Blueprint, current_app, render_template, request
from flask.blueprints import BlueprintSetupState
from pydantic import BaseModel, ConfigDict, Field
from werkzeug.exceptions import RequestEntityTooLarge, TooManyRequests

from companion.errors import BadInputError
from companion.web.context import (
    is_host,
    json_body,
    large_body,
    raw_body,
    requested_playgroup,
    services,
    visitor,
)
from companion.web.limits import RateLimit

if TYPE_CHECKING:
    from companion.cards.decisions import DecisionFile

# The cards package is imported within each route, to keep the launch quick.
blueprint = Blueprint("cube", __name__)


class _Limits:
    """A check can take seconds, and must never hold up the threads that the games need."""

    def __init__(self) -> None:
        self.checks = RateLimit(2, 200, "Too many checks. Wait a moment.")
        self.running = BoundedSemaphore(2)
        self.new_playgroups = RateLimit(1 / 600, 20, "Too many new playgroups. Try again later.")


class _Change(BaseModel):
    model_config = ConfigDict(extra="forbid")

    cards: Annotated[list[str], Field(min_length=1, max_length=20_000)]


class _Approval(_Change):
    approved: bool = True


class _Ruling(_Change):
    verdict: Literal["same", "different"] | None


@blueprint.record
def _install(state: BlueprintSetupState) -> None:
    state.app.extensions["cube"] = _Limits()


def _limits() -> _Limits:
    limits: _Limits = current_app.extensions["cube"]
    return limits


@blueprint.get("/library")
def page() -> str:
    from companion.cards import open_index

    requested_playgroup()
    has_index = open_index(services().data) is not None
    return render_template("library.html", host=is_host(), has_index=has_index)


@blueprint.post("/api/cube/check")
@large_body
def check() -> dict[str, Any]:
    from companion.cards.check import check_library
    from companion.cards.lists import MOST_BYTES, TOO_LARGE

    limits = _limits()
    limits.checks.spend(visitor())
    if (request.content_length or 0) > MOST_BYTES or len(content := raw_body()) > MOST_BYTES:
        raise RequestEntityTooLarge(TOO_LARGE)
    if request.mimetype == "multipart/form-data":
        raise BadInputError("Send the file itself as the body, and not a form that holds it.")
    saved = _saved() if requested_playgroup() or is_host() else None
    if not limits.running.acquire(timeout=0.5):
        raise TooManyRequests("Other lists are being checked. Try again.", retry_after=2)
    try:
        return check_library(content, services().data, saved).model_dump()
    finally:
        limits.running.release()


@blueprint.get("/api/cube/decisions")
def decisions() -> dict[str, Any]:
    return _saved().read().model_dump()


@blueprint.post("/api/cube/approvals")
@large_body
def approve() -> dict[str, Any]:
    asked = json_body(_Approval)
    return _writable().change(lambda saved: saved.approve(asked.cards, asked.approved)).model_dump()


@blueprint.post("/api/cube/characters")
def settle() -> dict[str, Any]:
    asked = json_body(_Ruling)
    return _writable().change(lambda saved: saved.settle(asked.cards, asked.verdict)).model_dump()


def _saved() -> "DecisionFile":
    """The decisions of the request's playgroup, or else the host's own."""
    from companion.cards.decisions import DecisionFile

    playgroup = requested_playgroup()
    if playgroup is None and not is_host():
        raise BadInputError("Say whose approvals these are, with game=ID or playgroup=PLAYGROUP.")
    return DecisionFile(services().data, playgroup)


def _writable() -> "DecisionFile":
    saved = _saved()
    if not is_host() and not saved.path.exists():
        _limits().new_playgroups.spend(visitor())
    return saved


@blueprint.get("/api/cards")
def creatures() -> dict[str, Any]:
    from companion.cards import open_index

    index = open_index(services().data)
    found = index.creatures(request.args.get("q", "")[:200]) if index else []
    return {
        "available": index is not None,
        "cards": [
            {"name": f.name, "keywords": f.keywords, "power": f.power, "toughness": f.toughness}
            for f in (card.front for card in found)
        ],
    }
