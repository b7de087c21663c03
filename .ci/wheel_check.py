"""Builds the wheel from the sdist, installs it in a clean environment, and uses it there.

Run it with a Python that has the development tools. The clean environment gets the same versions
as that one, but only of what the wheel asks for.
"""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import urllib.request
import zipfile
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from petrograd.envs.core.jit.compiler import runs_shipped_code

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PACKAGES = tuple(f"{folder}/" for folder in PROJECT["tool"]["setuptools"]["package-dir"].values())
GAMES = ("1914", "red-and-white")
STATIC = "web/static/"


def main() -> None:
    for name in ("PYTHONPATH", "PYTHONHOME"):
        os.environ.pop(name, None)
    listed = run("git", "-c", "safe.directory=*", "-C", ROOT, "ls-files", "-z").split("\0")
    tracked = [name for name in listed if (ROOT / name).is_file()]
    with TemporaryDirectory(prefix="wheel check é ") as scratch:
        os.chdir(scratch)
        try:
            check(tracked)
        finally:
            os.chdir(ROOT)
    print("The wheel works.")


def check(tracked: list[str]) -> None:
    shipped = {f"petrograd/{name}": name for name in tracked if name.startswith(PACKAGES)}
    wheel = build(tracked)
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    shipped |= {name: name for name in names if name.endswith(".petrograd-code")}
    same_files("the wheel", names, shipped)
    command = install(wheel)
    os.environ["PETROGRAD_CACHE"] = str(Path("cache").absolute())
    play(command)
    expect(not (runs_shipped_code() and Path("cache").exists()), "a match had to compile")
    train(command)
    serve(command, [name for name in tracked if name.startswith(STATIC)])
    # It must work where it cannot write. Root can write anywhere, so look for what it wrote.
    (site,) = Path("venv").glob("lib/*/site-packages")
    files = (path for path in (site / "petrograd").rglob("*") if path.is_file())
    found = {path.relative_to(site).as_posix() for path in files if path.suffix != ".pyc"}
    same_files("the installed package, after use,", found, shipped)


def build(tracked: list[str]) -> Path:
    for name in tracked:
        (copy := Path("source", name)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy)
    run(sys.executable, "-m", "build", "--outdir", "dist", "source")
    shutil.rmtree("source")
    (wheel,) = Path("dist").glob("*.whl")
    return wheel


def same_files(what: str, found: set[str], wanted: dict[str, str]) -> None:
    missing, stray = sorted(wanted.keys() - found), sorted(found - wanted.keys())
    expect(not missing and not stray, f"{what} lacks {missing} and should not hold {stray}")


def install(wheel: Path) -> Path:
    pins = [f"{each.name}=={each.version}" for each in distributions() if each.name != "petrograd"]
    Path("pins.txt").write_text("\n".join(pins), encoding="utf-8")
    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/python", "-m", "pip", "install", "--no-compile", "-c", "pins.txt", wheel)
    return Path("venv/bin/petrograd").absolute()


def figures(command: Path, *arguments: object) -> dict:
    return json.loads(run(command, *arguments, "--workers", 1, "--json"))


def play(command: Path) -> None:
    for game in GAMES:
        agents, short = ("champion", "normal"), ("--games", 2, "--max-rounds", 2)
        played = figures(command, "match", game, *agents, *short)
        expect(played["games"] == 2, f"a match of {game} gave {played}")


def train(command: Path) -> None:
    game, short = GAMES[0], ("--max-rounds", 1)
    trained = figures(command, "train", game, "--steps", 1000, "--out", "my run", *short)
    expect(trained["steps"] > 0, f"training gave {trained}")
    agents, vary = (trained["checkpoint"], "script"), ("--vary", "unit_types.tank.cost=5,6")
    figures(command, "sweep", game, *agents, *vary, "--games", 2, "--out", "my sweep", *short)
    expect(any(Path("my sweep").glob("*.html")), "the sweep wrote no report")


def serve(command: Path, files: list[str]) -> None:
    handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    fetch = urllib.request.build_opener(*handlers).open
    arguments = [command, "play", "--port", "0", "--no-browser", "--data", "my games"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            expect(address.startswith("http://127.0.0.1:"), "the server did not start")
            fetch(address, timeout=600).close()  # for the cookie
            address = address.split("?")[0]
            for name in files:
                served = fetch(address + name.removeprefix(STATIC), timeout=600).read()
                expect(served == (ROOT / name).read_bytes(), f"the server changed {name}")
            offered = fetch(address + "api/catalogue", timeout=600).read().decode()
            expect(all(f'"{game}"' in offered for game in GAMES), "the page lacks a game")
        finally:
            server.kill()


def run(*command: object) -> str:
    print(*command, flush=True)
    done = subprocess.run([*map(str, command)], capture_output=True, text=True)
    expect(done.returncode == 0, f"it exited {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(f"wheel check: {otherwise}")


if __name__ == "__main__":
    main()
