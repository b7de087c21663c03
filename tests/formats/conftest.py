import shutil
from pathlib import Path

import pytest

VERSION_1 = Path(__file__).with_name("1")


@pytest.fixture
def kept(tmp_path):
    """A copy of the files of format version 1."""
    return shutil.copytree(VERSION_1, tmp_path / "1")
