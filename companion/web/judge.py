"""Answers a rules question, for a game's table or for a format."""

from typing import Any

from flask import Blueprint, request

from companion.cards import open_index
from companion.errors import BadInputError
from companion.judge import ask
from companion.web.context import requested_table, services

blueprint = Blueprint("judge", __name__)


@blueprint.get("/api/ask")
def answer() -> dict[str, Any]:
    question = request.args.get("q")
    if question is None:
        raise BadInputError("Give the question as q, like /api/ask?q=who+goes+first.")
    table, _, rulings = requested_table()
    data = services().data
    index = open_index(data)
    cards = index.named_in(question) if index else ()
    return ask(question, table, data=data, rulings=rulings, cards=cards).as_json()
