"""The library check's page and routes, and the board's card search."""

from typing import Any

from flask import Blueprint, request

from companion.web.context import services

blueprint = Blueprint("cube", __name__)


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
