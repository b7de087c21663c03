"""Compiled code is kept between runs, and nothing that befalls the cache changes a result."""

import importlib.util
import os
import sys

import numba
import pytest

from petrograd.envs.core import cache, compiling
from tests.shared.helpers import python

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")

DOUBLE = """
from petrograd.envs.core.compiling import entry

@entry
def double(number):
    return 2 * number
"""

# Recursion keeps `deep` from being inlined, so it is found by its name.
RECORDS = """
import sys
import numpy as np
from petrograd.envs.core.compiling import compiled, entry

@compiled
def deep(g, n):
    if n <= 1:
        return 1.0 * g.value
    return deep(g, n - 1) + deep(g, n - 2)

@entry
def read(g, n):
    return deep(g, n)

print(*(read(np.array([(7,)], [("value", kind)])[0], 3) for kind in sys.argv[1:]))
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PETROGRAD_CACHE", str(path := tmp_path / "not yet" / "cache"))
    return path


@pytest.fixture
def start(tmp_path, folder, monkeypatch, capsys):
    """Use a module as a new process would. Returns what the user was told."""

    def start(place="installed"):
        cache._say_once.cache_clear(), cache._trim.cache_clear()
        (file := tmp_path / f"{place}.py").write_text(DOUBLE)
        source = importlib.util.spec_from_file_location("doubling", file)
        monkeypatch.setitem(sys.modules, "doubling", importlib.util.module_from_spec(source))
        source.loader.exec_module(sys.modules["doubling"])
        assert sys.modules["doubling"].double(21) == 42
        return capsys.readouterr().err

    return start


def test_only_the_first_start_compiles_wherever_the_source_lies(start):
    assert start().count("Compiling") == 1
    assert start() == start("moved") == ""


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:500] + bytes(100) + data[600:],
    ],
)
def test_a_damaged_file_is_compiled_again_and_mended(start, folder, damage):
    start()
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert "Compiling" in start()
    assert start() == ""


def test_a_folder_that_cannot_be_written_costs_only_time(start, folder):
    folder.parent.write_text("a file, where the folder would be")
    assert start().count("Set PETROGRAD_CACHE") == 1


def test_the_longest_unused_code_goes_first_and_nothing_else_does(start, folder, monkeypatch):
    start()
    (used,) = folder.iterdir()
    old, recent = (used.with_stem(name) for name in ("old", "recent"))
    others = folder / "notes.txt"
    for age, file in enumerate([others, used, old, recent], 1):
        if file != used:
            file.write_bytes(bytes(1000))
        os.utime(file, (age, age))
    start()
    monkeypatch.setattr(cache, "MAX_BYTES", used.stat().st_size + 1000)
    sys.modules["doubling"].double(0.5)
    assert [file.exists() for file in (others, used, old, recent)] == [True, True, False, True]


def test_code_from_different_processes_is_not_confused(tmp_path, folder):
    (script := tmp_path / "records.py").write_text(RECORDS)
    assert python(script, "i8") == python(script, "f8") == "21.0\n"
    assert python(script, "i8", "f8") == "21.0 21.0\n"


def test_a_change_in_a_callees_file_changes_the_digest(tmp_path, monkeypatch):
    def digest(name, last):
        (root := tmp_path / name).mkdir()
        monkeypatch.setattr(compiling, "_ROOT", root)
        (root / "first.py").write_text("from petrograd.middle import (\n    b,\n)\n")
        (root / "middle.py").write_text("from petrograd.last import c\n")
        (root / "last.py").write_bytes(last)
        return compiling._digest(str(root / "first.py"))

    assert digest("a", b"c = 1\n") == digest("b", b"c = 1\r\n") != digest("c", b"c = 2\n")
