"""How much one phone may ask of the server. Every limit is far above real use."""

import math
import threading
import time
from collections import OrderedDict

from werkzeug.exceptions import TooManyRequests

BODY_BYTES = 64 * 1024
UPLOAD_BYTES = 6 * 1024 * 1024
_REMEMBERED_KEYS = 10_000


class RateLimit:
    """A bucket of `burst` tokens for each key, refilled at a steady rate."""

    def __init__(self, per_second: float, burst: int, message: str) -> None:
        self._per_second = per_second
        self._burst = burst
        self._message = message
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, key: str = "") -> None:
        """Takes a token, or raises 429 with the time to wait."""
        self._change(key, -1)

    def refund(self, key: str = "") -> None:
        self._change(key, +1)

    def _change(self, key: str, by: int) -> None:
        with self._lock:
            now = time.monotonic()
            tokens, then = self._buckets.get(key, (self._burst, now))
            tokens = min(tokens + (now - then) * self._per_second, self._burst) + by
            if tokens < 0:
                wait = math.ceil(-tokens / self._per_second)
                raise TooManyRequests(self._message, retry_after=wait)
            self._buckets[key] = (tokens, now)
            self._buckets.move_to_end(key)
            if len(self._buckets) > _REMEMBERED_KEYS:
                self._buckets.popitem(last=False)


class RateLimits:
    def __init__(self) -> None:
        too_many_guesses = "Too many wrong codes. Wait a minute, or scan the game's QR code."
        self.requests = RateLimit(500, 2000, "Too many requests. Wait a moment.")
        self.commands = RateLimit(200, 600, "Too many commands for one game. Wait a moment.")
        self.new_games = RateLimit(10, 2000, "Too many new games. Wait a moment.")
        self.guesses = RateLimit(10 / 60, 10, too_many_guesses)
        # One person can have many addresses.
        self.everyones_guesses = RateLimit(1, 60, too_many_guesses)
