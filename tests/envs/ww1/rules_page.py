"""The docs, for the tests that hold them to the code."""

import re

from tests.helpers import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def code_blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)
