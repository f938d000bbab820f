"""Runs the Flask app under uvicorn, so that no thread waits for a phone.

a2wsgi's own middleware crosses between the event loop and a thread five times for each request.
This crosses once, which it can since every reply but a stream is whole when Flask returns it.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any, cast

from a2wsgi.wsgi import Body, build_environ
from flask import Flask

from companion.web.limits import BODY_BYTES
from companion.web.streams import HANDOVER, Stream

_THREADS = 16
_PATIENCE_SECONDS = 30
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class Bridge:
    """An ASGI app. Flask admits every request, and hands a stream back once it has opened it."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._threads = ThreadPoolExecutor(_THREADS)

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if (body := await _body(receive)) is None:
            await send({"type": "http.response.start", "status": 408})
            await send({"type": "http.response.body"})
            return
        streams: list[Stream] = []
        environ: dict[str, Any] = {**build_environ(scope, body), HANDOVER: streams.append}
        # Without this, Flask would take a body sent in chunks for an empty one.
        if "CONTENT_LENGTH" not in environ:
            environ["wsgi.input_terminated"] = True
        try:
            loop = asyncio.get_running_loop()
            start, content = await loop.run_in_executor(self._threads, self._reply, environ)
            await send(start)
            if streams:
                await _pour(streams[0], receive, send)
            await send({"type": "http.response.body", "body": content})
        finally:
            for stream in streams:
                stream.close()

    def _reply(self, environ: dict[str, Any]) -> tuple[Message, bytes]:
        start: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], _: Any = None) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [(name.encode(), text.encode("latin-1")) for name, text in headers]

        chunks = self._app(environ, cast(Any, start_response))
        try:
            return start, b"".join(chunks)
        finally:
            if hasattr(chunks, "close"):
                chunks.close()


async def _body(receive: Receive) -> Any:
    """A file to read it from, or None if it never came. Only an upload is read by a thread."""

    async def patiently() -> Message:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await receive()
        except TimeoutError:
            return {"type": "http.disconnect"}

    start = b""
    while len(start) <= BODY_BYTES:
        message = await patiently()
        if message["type"] == "http.disconnect":
            return None
        start += message["body"]
        if not message["more_body"]:
            return BytesIO(start)
    upload = Body(asyncio.get_running_loop(), cast(Any, patiently))
    upload.buffer += start
    return upload


async def _pour(stream: Stream, receive: Receive, send: Send) -> None:
    hung_up = asyncio.ensure_future(receive())
    hung_up.add_done_callback(lambda _: stream.close())
    try:
        async for frames in stream:
            await send({"type": "http.response.body", "body": frames, "more_body": True})
    finally:
        hung_up.cancel()
