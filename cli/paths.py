"""Options that name a file or a folder."""

from pathlib import Path
from typing import Any

from typer import BadParameter, Option


def path_option(*names: str, metavar: str, help: str) -> Any:
    return Option(*names, metavar=metavar, help=help, parser=_path)


def _path(text: str) -> Path:
    """An empty name, as from a shell variable that is not set, would mean the current folder."""
    if not text:
        raise BadParameter("the name is empty")
    return Path(text)
