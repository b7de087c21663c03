"""Compiled code is kept between runs, and nothing that befalls the cache changes a result."""

import importlib.util
import os
import subprocess
import sys

import numba
import pytest

from petrograd.envs.core.jit import cache
from tests.helpers import python

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")

DOUBLE = """
from petrograd.envs.core.jit.decorators import entry

@entry
def double(number):
    return 2 * number
"""

# Recursion keeps `deep` from being inlined, so it is found by its name.
RECORDS = """
import sys
import numpy as np
from petrograd.envs.core.jit.decorators import compiled, entry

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
        cache.say_once.cache_clear(), cache._trim.cache_clear()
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


@pytest.fixture
def project(tmp_path, folder):
    """A caller and a callee in two files. `run` says whether it compiled, and what it printed."""
    head = "from petrograd.envs.core.jit.decorators import compiled, entry\n"
    (tmp_path / "callee.py").write_text(
        f"{head}FACTOR = 2\n@compiled\ndef scaled(n):\n    'Old.'\n    return FACTOR * n\n"
    )
    (tmp_path / "caller.py").write_text(
        f"{head}import callee\n@entry\ndef total(n):\n    return callee.scaled(n) + 1\n"
    )

    def edit(old, new):
        (tmp_path / "callee.py").write_text((tmp_path / "callee.py").read_text().replace(old, new))

    def run(code="import caller; print(caller.total(10))", **environment):
        done = subprocess.run(
            [sys.executable, "-B", "-c", code],
            cwd=tmp_path, env=os.environ | environment, capture_output=True, text=True,
        )  # fmt: skip
        return "Compiling" in done.stderr, done.stdout.strip() or done.stderr

    return edit, run


def test_only_a_change_in_what_the_compiler_reads_compiles_again(project):
    edit, run = project
    assert run() == (True, "21")
    edit("FACTOR = 2", "# A comment.\n\ndef unused(): pass\n\nFACTOR = 2")
    edit("Old.", "New.")
    assert run() == (False, "21")
    assert run(NUMBA_OPT="1") == (True, "21")
    edit("FACTOR = 2", "FACTOR = 3")
    assert run() == (True, "31")
    edit("FACTOR * n", "FACTOR + n")
    assert run() == (True, "14")


@pytest.mark.parametrize("change", [("FACTOR = 2", "FACTOR = 3"), ("* n", "* n + 10")])
def test_a_reloaded_module_is_new_code_and_leaves_the_old_code_alone(project, change):
    edit, run = project
    session = f"""
import importlib, pathlib, callee, caller
old = caller.total
old(1)
file = pathlib.Path("callee.py")
file.write_text(file.read_text().replace(*{change}))
importlib.reload(callee), importlib.reload(caller)
old(0.5)
print(caller.total(10))
"""
    assert run(session) == (True, "31")
    edit(*reversed(change))
    assert run("import caller; print(caller.total(10), caller.total(0.5))")[1] == "21 2.0"


def test_ctrl_c_during_code_generation_stops_the_program_without_a_false_warning(project):
    _, run = project
    interrupted = """
import signal, caller
from numba.core.codegen import CPUCodeLibrary as Library
hook = Library._object_compiled_hook
Library._object_compiled_hook = lambda *given: signal.raise_signal(signal.SIGINT) or hook(*given)
caller.total(10)
"""
    said = run(interrupted)[1]
    assert said.strip().endswith("KeyboardInterrupt") and "cannot be kept" not in said
