"""The tools routes."""

from flask import Blueprint

blueprint = Blueprint("tools", __name__)
