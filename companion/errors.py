"""The error that every layer raises for something a person can put right."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class BadInputError(Exception):
    """Its message names the cause, and is shown as it is: exit status 2, or HTTP 400."""


def explain(error: ValidationError) -> str:
    """The first few faults in one line, each after the name of its field."""
    faults = []
    for fault in error.errors(include_url=False, include_input=False)[:3]:
        field = ".".join(str(part)[:40] for part in fault["loc"])
        message = (
            fault["msg"].removeprefix("Value error, ").replace("a valid tuple", "a list")[:600]
        )
        faults.append(f"{field}: {message}" if field else message)
    return "; ".join(faults)
