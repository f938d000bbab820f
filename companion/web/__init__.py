"""The Flask app, and the server that adds live streams to it."""

from companion.web.app import create_app

__all__ = ["create_app"]
