"""The pages of the manual, and the blocks of code in them."""

import re
import shlex

import pytest

from tests.helpers import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def for_each(pages):
    return pytest.mark.parametrize(
        "page", pages, ids=lambda page: page.relative_to(ROOT).as_posix()
    )


def blocks(page, language):
    found = FENCED.findall(page.read_text(encoding="utf-8"))
    return [block for marked, block in found if marked == language]


def command_lines(page):
    """The arguments of each `petrograd` or `./run` in a shell block."""
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        match shlex.split(line, comments=True):
            case ["petrograd" | "./run", name, *arguments] if name not in ("test", "setup"):
                yield name, arguments
