"""The judge routes."""

from flask import Blueprint

blueprint = Blueprint("judge", __name__)
