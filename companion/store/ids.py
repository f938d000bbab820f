"""Unguessable ids, and the shapes of the ids that phones make."""

import secrets
import string
from typing import Annotated

from pydantic import Field

SECRET_PATTERN = r"^[A-Za-z0-9_-]{16,64}$"
Secret = Annotated[str, Field(pattern=SECRET_PATTERN)]
RequestId = Annotated[str, Field(min_length=1, max_length=64)]


def new_id() -> str:
    """130 random bits. There is no dash, which a command line would take for an option."""
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(22))
