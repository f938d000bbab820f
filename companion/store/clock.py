"""The store's one source of time."""

import time


def now() -> int:
    """Milliseconds since 1970, as a browser counts them."""
    return time.time_ns() // 1_000_000
