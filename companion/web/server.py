"""The real server: uvicorn, with Flask in a pool of threads and live streams on the event loop."""

import asyncio
import errno
import gc
import os
import signal
import socket
import sys
import threading
from contextlib import suppress

import uvicorn
from flask import Flask

from companion.errors import BadInputError
from companion.web.bridge import Bridge
from companion.web.context import services

_LAST_REPLIES_SECONDS = 0.6
_EXIT_SECONDS = 1.2
_OPEN_FILES = 4096


def listen(host: str, port: int) -> socket.socket:
    """The server's socket. If it cannot be had, the error says what to do."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        listener = socket.create_server(address, family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        raise BadInputError(_why_not(error, host, port)) from None
    # Connections inherit this. Without it a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _why_not(error: Exception, host: str, port: int) -> str:
    cause = getattr(error, "errno", None)
    if cause == errno.EADDRINUSE:
        return (
            f"Port {port} is in use. If Table Companion is running already, use that one or stop "
            f"it. Otherwise choose another port, like --port {port + 1 if port < 65535 else 8765}."
        )
    if cause == errno.EACCES:
        return f"This user may not serve on port {port}. Choose another above 1024 with --port."
    return (
        f"Cannot serve on {host[:80]!r}, which is not one of this machine's addresses. "
        "Leave out --host to serve on all of them."
    )


def serve(app: Flask, listener: socket.socket) -> None:
    """Returns after Ctrl-C or SIGTERM."""
    _tune()
    config = uvicorn.Config(
        Bridge(app),
        interface="asgi3",
        http="httptools",
        ws="none",
        lifespan="off",
        # Windows' other loop stops accepting for good when a phone drops off (cpython#93821).
        loop="asyncio:SelectorEventLoop",
        log_level="error",
        access_log=False,
        server_header=False,
        # Long enough that a turn's first tap finds its connection still open.
        timeout_keep_alive=120,
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        _Server(config, app).run([listener])
    services(app).store.close()


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, app: Flask) -> None:
        super().__init__(config)
        self._app = app

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Python would wait for a thread that is drawing a PDF. All that was acknowledged is saved.
        deadline = threading.Timer(_EXIT_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        services(self._app).streams.end_all()
        asyncio.get_running_loop().call_later(_LAST_REPLIES_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()


def _tune() -> None:
    # A tap takes the interpreter's lock dozens of times, and by default waits 5 ms each time
    # that another thread is busy.
    sys.setswitchinterval(0.0005)
    # By default a third of the time to open a long game goes on looking for garbage.
    gc.freeze()
    gc.set_threshold(20_000)
    if sys.platform != "win32":
        import resource

        # Each phone holds two sockets, and macOS starts a program with 256.
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < _OPEN_FILES:
            wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
