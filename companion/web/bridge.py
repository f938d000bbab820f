"""Runs the Flask app under uvicorn, so that no thread ever waits for a phone."""

import asyncio
from collections.abc import Iterable
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from flask import Flask

from companion.web.limits import BODY_BYTES
from companion.web.streams import HANDOVER, Stream

_THREADS = 16
_PATIENCE_SECONDS = 30
Message = dict[str, Any]


class Bridge:
    """An ASGI app. Flask admits every request, and hands a stream back once it has opened it."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._in_a_thread: Any = WSGIMiddleware(cast(Any, self._flask), workers=_THREADS)

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        streams: list[Stream] = []
        scope[HANDOVER] = streams.append
        body = _Body(receive)
        if not await body.arrives():
            await send({"type": "http.response.start", "status": 408, "headers": []})
            await send({"type": "http.response.body"})
            return

        async def reply(message: Message) -> None:
            await send({**message, "more_body": True} if streams else message)

        try:
            await self._in_a_thread(scope, body.receive, reply)
            if streams:
                await _pour(streams[0], receive, send)
        finally:
            for stream in streams:
                stream.close()

    def _flask(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        # Without this, Flask would take a body sent in chunks for an empty one.
        if "CONTENT_LENGTH" not in environ:
            environ["wsgi.input_terminated"] = True
        environ[HANDOVER] = environ["asgi.scope"][HANDOVER]
        return self._app(environ, start_response)


class _Body:
    """A request's body. One of ordinary size is read before it takes up a thread."""

    def __init__(self, receive: Any) -> None:
        self._receive = receive
        self._start: Message | None = None

    async def arrives(self) -> bool:
        body, more = b"", True
        while more and len(body) <= BODY_BYTES:
            message = await self.receive()
            if message["type"] == "http.disconnect":
                return False
            body, more = body + message["body"], message["more_body"]
        self._start = {"type": "http.request", "body": body, "more_body": more}
        return True

    async def receive(self) -> Message:
        message, self._start = self._start, None
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return message or await self._receive()
        except TimeoutError:
            return {"type": "http.disconnect"}


async def _pour(stream: Stream, receive: Any, send: Any) -> None:
    hung_up = asyncio.create_task(receive())
    hung_up.add_done_callback(lambda _: stream.close())
    try:
        async for frames in stream:
            await send({"type": "http.response.body", "body": frames, "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        hung_up.cancel()
