"""The cube routes."""

from flask import Blueprint

blueprint = Blueprint("cube", __name__)
