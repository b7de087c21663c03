"""What `./run` and `run.cmd` do once they have found a Python. It uses only the standard library.

    ./run                opens the game in a browser
    ./run ARGS...        runs `petrograd ARGS...`
    ./run test ARGS...   runs pytest on every core, with bounds checks in the compiled code
    ./run test --rules   runs only the tests of the rules, uncompiled, so that none waits for numba
    ./run setup          only installs, the development tools included

Each first installs into .venv what it needs and no more, so that playing does not wait for torch.
"""

import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

PARTS = ("playing", "training", "development")  # each includes those before it
TRAINING_LIBRARIES = ("sb3-contrib", "stable-baselines3", "tensorboard", "torch")
TRAINING_COMMANDS = ("bench", "exploit", "probe", "train")
CPU_TORCH = "torch==2.13.0+cpu"


def main(arguments: list[str]) -> None:
    install(part_for(arguments))
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        os.environ["NUMBA_BOUNDSCHECK"] = "1"
        hand_over("-m", "pytest", "--numprocesses=auto", *pytest_arguments(arguments[1:]))
    elif arguments[:1] != ["setup"]:
        hand_over("-P", "-m", "petrograd.cli", *(arguments or ["play"]))


def pytest_arguments(given: list[str]) -> list[str]:
    if "--rules" not in given:
        return given
    os.environ["NUMBA_DISABLE_JIT"] = "1"
    folders = sorted(str(folder) for folder in Path("tests/envs").glob("*/rules"))
    return [*folders, "-m", "not exhaustive", *(word for word in given if word != "--rules")]


def part_for(arguments: list[str]) -> str:
    command = arguments[0] if arguments else "play"
    if command in ("setup", "test"):
        return "development"
    # A user's own agent, FILE.py:NAME, may well import torch.
    trains = any(re.search(r"^--fine-tune|\.py:", word, re.IGNORECASE) for word in arguments)
    return "training" if trains or command in TRAINING_COMMANDS else "playing"


def requirements(part: str) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed: list[str] = project["dependencies"]
    if part == "playing":
        return [each for each in needed if not each.startswith(TRAINING_LIBRARIES)]
    return needed + project["optional-dependencies"]["dev"] * (part == "development")


def install(part: str) -> None:
    """Again whenever pyproject.toml changes, or the checkout is moved or copied."""
    is_usable = Path(sys.prefix).resolve() == VENV.resolve()  # or ./run would not have chosen it
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if is_usable and (VENV / f"{part}-{wanted}.installed").exists():
        return
    if not os.access(ROOT, os.W_OK):
        fail(f"cannot write in {ROOT}; copy it to a folder of your own")
    say(f"Installing the libraries for {part} into {VENV}. This happens once.")
    if not is_usable and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        fail("Python cannot make a virtual environment; on Debian, install python3-venv")
    # One that another tool made, such as uv, may have no pip.
    if not (pip("--version", quietly=True) or succeeds(PYTHON, "-m", "ensurepip")):
        fail(f"{VENV} has no pip; on Debian, install python3-venv")
    if part != "playing":
        prefer_cpu_torch()
    if not (pip_install(*requirements(part)) and pip_install("--no-deps", "--editable", ROOT)):
        fail(
            "pip could not install the libraries; its own message is above. It needs the network, "
            "and a system for which they are built (see the manual's page on installing)."
        )
    for stamp in VENV.glob("*.installed"):
        stamp.unlink()
    for each in PARTS[: PARTS.index(part) + 1]:
        (VENV / f"{each}-{wanted}.installed").touch()


def prefer_cpu_torch() -> None:
    """On Linux, plain `torch` brings gigabytes of CUDA libraries that only a GPU can use."""
    has_gpu = shutil.which("nvidia-smi") and succeeds("nvidia-smi", "-L", quietly=True)
    if platform.system() != "Linux" or has_gpu or pip("show", "torch", quietly=True):
        return
    if not pip_install(CPU_TORCH, quietly=True):
        say("pip finds no CPU build of torch, and tries the larger default.")


def pip_install(*arguments: object, quietly: bool = False) -> bool:
    # Python compiles a module as it is first imported, and most never are.
    return pip("install", "--quiet", "--no-compile", *arguments, quietly=quietly)


def pip(*arguments: object, quietly: bool = False) -> bool:
    return succeeds(PYTHON, "-m", "pip", "--disable-pip-version-check", *arguments, quietly=quietly)


def succeeds(*command: object, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr
    done = subprocess.run(
        [*map(str, command)], stdin=subprocess.DEVNULL, stdout=output, stderr=output
    )
    return done.returncode == 0


def hand_over(*arguments: str) -> NoReturn:
    # pip left the bytecode to be written on first import. Without it, each start takes 3 s more.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if os.name == "nt":  # where exec would give the console back at once
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([PYTHON, *arguments]))
    os.execv(PYTHON, [PYTHON, *arguments])


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def fail(cause: str) -> NoReturn:
    sys.exit(f"run: {cause}")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
