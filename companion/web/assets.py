"""The static files, held in memory under an address that changes whenever one of them does."""

import gzip
from functools import cache, lru_cache
from hashlib import sha256

from flask import Blueprint, Response, request
from werkzeug.exceptions import NotFound
from werkzeug.http import parse_accept_header

from companion.paths import STATIC

blueprint = Blueprint("assets", __name__)

# Not `mimetypes`: on Windows it reads the registry, which often calls JavaScript plain text.
_TYPES = {
    "css": "text/css",
    "html": "text/html; charset=utf-8",
    "ico": "image/x-icon",
    "js": "text/javascript",
    "json": "application/json",
    "mp4": "video/mp4",
    "png": "image/png",
    "svg": "image/svg+xml",
    "webm": "video/webm",
    "webmanifest": "application/manifest+json",
    "woff2": "font/woff2",
}
# A browser fetches six files at a time, so each further six delay the first tap by a round trip.
_JOINED = {"css/table-screen.css": ("base", "colours", "table", "bar")}


@cache
def _files() -> dict[str, bytes]:
    files = {
        path.relative_to(STATIC).as_posix(): path.read_bytes()
        for path in sorted(STATIC.rglob("*"))
        if path.suffix[1:] in _TYPES
    }
    for name, parts in _JOINED.items():
        files[name] = b"\n".join(files[f"css/{part}.css"] for part in parts)
    return files


@cache
def _version() -> str:
    digest = sha256()
    for name, content in _files().items():
        digest.update(name.encode() + b"\0" + content)
    return digest.hexdigest()[:8]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name], mtime=0)


@blueprint.app_template_global()
def asset(name: str) -> str:
    """The address of a file in static/. A module's relative imports inherit its version."""
    return f"/static/{_version()}/{name}"


def accepts_gzip() -> bool:
    return _allows_gzip(request.environ.get("HTTP_ACCEPT_ENCODING", "")[:200])


@lru_cache(maxsize=16)
def _allows_gzip(header: str) -> bool:
    return parse_accept_header(header).quality("gzip") > 0


@blueprint.get("/static/<version>/<path:file>")
def static_file(version: str, file: str) -> Response:
    if file not in _files():
        raise NotFound
    response = Response(_files()[file], content_type=_TYPES[file.rpartition(".")[2]])
    if accepts_gzip() and len(_compressed(file)) < len(_files()[file]):
        response.set_data(_compressed(file))
        response.content_encoding = "gzip"
    response.headers["Vary"] = "Accept-Encoding"
    # A page that was open during an upgrade still gets a file, but must not keep it.
    current = version == _version()
    response.headers["Cache-Control"] = "max-age=31536000,immutable" if current else "no-store"
    return response
