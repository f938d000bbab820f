"""Reads the rulebook's TOML files."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict


class Data(BaseModel):
    """A record of the rulebook. A misspelt key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def read(name: str) -> dict[str, Any]:
    path = Path(__file__).with_name("data") / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))
