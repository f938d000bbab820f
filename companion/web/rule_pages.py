"""The rule pages."""

from flask import Blueprint

blueprint = Blueprint("rule_pages", __name__)
