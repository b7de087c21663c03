"""`./run` finds a Python, installs only what a command needs, and says what is missing."""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.helpers import ROOT
from tools import launch

pytestmark = pytest.mark.skipif(os.name != "posix", reason="./run is a shell script")


@pytest.fixture
def checkout(tmp_path):
    (folder := tmp_path / "my games").mkdir()
    for name in ("run", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def run(tmp_path, checkout):
    """Run it through a link, with Pythons that are played by scripts: {name: version}."""
    (tools := tmp_path / "tools").mkdir()
    for name in ("dirname", "readlink", "uname"):
        (tools / name).symlink_to(shutil.which(name))
    (tools / "petrograd").symlink_to("../my games/run")

    def run(pythons, **variables):
        for name, version in pythons.items():
            check = f'exec {sys.executable} -c "import sys; sys.version_info = {version}; $3"'
            (tools / name).write_text(
                f'#!/bin/sh\n[ "$1" != -S ] || {check}\necho {name} "$1" "$2"'
            )
            (tools / name).chmod(0o755)
        command, environment = [tools / "petrograd", "a b"], {"PATH": tools, **variables}
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        return done.stdout.strip() or done.stderr

    return run


def test_it_passes_over_a_python_that_is_too_new_or_too_old(run, checkout):
    assert "Python 3.11 to 3.14 is needed" in run({"python3": (3, 15, 0), "python": (3, 10, 9)})
    assert run({"python3.13": (3, 13, 1)}) == f"python3.13 {checkout}/tools/launch.py a b"
    assert "PYTHON is python3," in run({}, PYTHON="python3")


def test_the_scripts_and_the_package_ask_for_the_same_pythons():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    low, high = (
        end.strip(">=<").replace(".", ", ") for end in project["requires-python"].split(",")
    )
    for name in ("run", "run.cmd"):
        assert f"({low}) <= sys.version_info < ({high})" in (ROOT / name).read_text()


@pytest.fixture
def launched(checkout, monkeypatch):
    """The commands that a launch runs. Those that hold `failing` fail."""
    monkeypatch.setattr(launch, "ROOT", checkout)
    monkeypatch.setattr(launch, "VENV", checkout / ".venv")

    def launched(*arguments, failing=()):
        commands = []

        def succeeds(*command, quietly=False):
            commands.append(text := " ".join(map(str, command)))
            if "-m venv" in text and "-m venv" not in failing:
                launch.VENV.mkdir(exist_ok=True)
                monkeypatch.setattr(sys, "prefix", str(launch.VENV))
            return not any(words in text for words in ("show torch", "nvidia-smi", *failing))

        monkeypatch.setattr(launch, "succeeds", succeeds)
        monkeypatch.setattr(launch, "hand_over", lambda *words: commands.append(repr(words)))
        launch.main(list(arguments))
        return "\n".join(commands)

    return launched


def test_playing_installs_no_torch_and_training_adds_it_once(launched):
    first = launched()
    assert "numba" in first and " torch" not in first and first.endswith("'play')")
    assert launched("check", "my file") == repr(("-P", "-m", "petrograd.cli", "check", "my file"))
    training = launched("sweep", "1914", "--fine-tune=1")
    assert " torch" in training and "-m venv" not in training and "playwright" not in training
    assert "pip" not in launched("train", "1914") + launched("match", "1914", "mine.py:Agent")


def test_recording_adds_minari_once_and_no_torch(launched):
    assert " minari" not in launched()
    recording = launched("record", "1914")
    assert " minari" in recording and " torch" not in recording
    assert " minari" not in launched("train", "1914")
    assert "pip" not in launched("record", "1914", "mine.py:Agent")


def test_the_suite_runs_in_parallel_and_the_rules_alone_run_uncompiled(
    launched, checkout, monkeypatch
):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.chdir(checkout)
    (checkout / "tests/envs/ww1/rules").mkdir(parents=True)
    assert launched("test", "-q").endswith("'pytest', '--numprocesses=auto', '-q')")
    assert os.environ["NUMBA_BOUNDSCHECK"] == "1" and "NUMBA_DISABLE_JIT" not in os.environ
    assert launched("test", "--rules", "-x").endswith(
        "'tests/envs/ww1/rules', '-m', 'not exhaustive', '-x')"
    )
    assert os.environ["NUMBA_DISABLE_JIT"] == "1"


def test_a_copied_checkout_installs_itself_again(launched, checkout, monkeypatch):
    launched()
    monkeypatch.setattr(launch, "ROOT", copy := shutil.copytree(checkout, checkout.with_name("b")))
    monkeypatch.setattr(launch, "VENV", copy / ".venv")
    monkeypatch.setattr(sys, "prefix", str(copy / ".venv"))
    assert f"--editable {copy}" in launched()


@pytest.mark.parametrize(
    ("failing", "cause"),
    [
        (["-m venv"], "python3-venv"),
        (["--version", "ensurepip"], "has no pip"),
        (["install --quiet"], "needs the network"),
    ],
)
def test_what_is_missing_is_named_and_the_next_run_starts_afresh(launched, failing, cause):
    with pytest.raises(SystemExit, match=cause):
        launched(failing=failing)
    assert "--editable" in launched(failing=["--version"])
