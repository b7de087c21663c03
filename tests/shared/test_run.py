"""`./run` on a bare machine says what is missing. Python is played by a script."""

import os
import shutil
import subprocess

import pytest

from tests.shared.helpers import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="./run is a shell script")

PYTHON = """#!/bin/sh
case "$*" in
$FAILS) exit 1 ;;
"-m venv --clear "*) mkdir -p "$4/bin" && cp "$0" "$4/bin/python" ;;
*pytest* | *petrograd.cli*) printf '[%s]' "$@" ;;
esac
"""


@pytest.fixture
def run(tmp_path):
    for folder in (tools := tmp_path / "tools", checkout := tmp_path / "my games"):
        folder.mkdir()
    for name in ("cat", "cksum", "cp", "dirname", "mkdir", "uname"):
        (tools / name).symlink_to(shutil.which(name))
    for name in ("run", "pyproject.toml"):
        shutil.copy(ROOT / name, checkout)
    (tools / "python3").write_text(PYTHON)
    (tools / "python3").chmod(0o755)

    def run(*arguments, **variables):
        command, environment = [checkout / "run", *arguments], {"PATH": tools, **variables}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        return done.returncode, done.stdout, done.stderr

    return run


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"FAILS": "*version_info*"}, "Python 3.11 or later is needed"),
        ({"PYTHON": "python2"}, "PYTHON is python2"),
        ({"FAILS": "-m venv*"}, "python3-venv"),
        ({"FAILS": "-m pip install*"}, "needs the network"),
    ],
)
def test_what_is_missing_is_named_and_the_next_run_starts_afresh(run, variables, cause):
    status, out, err = run(**variables)
    assert (status, out) == (1, "") and cause in err
    status, out, err = run()
    assert status == 0 and out.endswith("[play]") and "Setting up" in err


def test_an_environment_without_pip_is_given_it_and_not_made_anew(run, tmp_path):
    run()
    (tmp_path / "my games" / ".venv" / "installed-base").unlink()
    (tmp_path / "tools" / "python3").unlink()
    assert run(FAILS="-m pip --version")[0] == 0
    (tmp_path / "my games" / ".venv" / "installed-base").unlink()
    assert "has no pip" in run(FAILS="-m *pip*")[2]


def test_it_sets_up_once_and_passes_arguments_whole(run):
    status, out, err = run("test", "-k", "a or b")
    assert (status, out) == (0, "[-m][pytest][-k][a or b]") and "Chromium" in err
    assert run("check", "my file") == (0, "[-P][-m][petrograd.cli][check][my file]", "")
