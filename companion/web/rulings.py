"""The routes for a playgroup's saved rulings."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from companion.errors import BadInputError
from companion.store import RulingText
from companion.web.context import json_body, requested_playgroup, services

blueprint = Blueprint("rulings", __name__, url_prefix="/api/rulings")


def _playgroup() -> str:
    if playgroup := requested_playgroup():
        return playgroup
    raise BadInputError("Say whose rulings these are, with game=ID or playgroup=PLAYGROUP.")


@blueprint.get("")
def rulings() -> ResponseReturnValue:
    return {"rulings": [each.model_dump() for each in services().store.rulings.of(_playgroup())]}


@blueprint.post("")
def add() -> ResponseReturnValue:
    return services().store.rulings.add(_playgroup(), json_body(RulingText)).model_dump(), 201


@blueprint.put("/<ruling>")
def edit(ruling: str) -> ResponseReturnValue:
    return services().store.rulings.edit(_playgroup(), ruling, json_body(RulingText)).model_dump()


@blueprint.delete("/<ruling>")
def delete(ruling: str) -> ResponseReturnValue:
    services().store.rulings.delete(_playgroup(), ruling)
    return {"deleted": ruling}
