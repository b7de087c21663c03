"""Every command, given what it cannot use: one message and no traceback."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from petrograd.cli.app import app
from petrograd.evaluation import match

FULL = Path("/dev/full")
HUGE, LONG = "9" * 30, "x" * 5000
COUNTS = ["-1", "0", HUGE, "1.5", "nan", ""]
TIMES = ["-1", "0", "nan", "inf", ""]
# Each test runs in a folder that holds `file`, which is not text, and the empty `folder`.
TO_READ = ["", "missing", "folder", "file", "file/x", LONG, "\udcff"]
TO_WRITE = ["", "file/x", LONG]
AGENTS = [*TO_READ, "missing.py:agent", f"{LONG}.py:agent", "lookahead:-1", "lookahead:nans"]
CHANGES = ["", "=", "x", "x=1", "options.goal=", "options.goal=nan", f"options.goal={HUGE}"]
MATCH, PROBE = "raids script random --workers 1", "probe red-and-white --workers 1"
PLAY = "play --no-browser --port 0 --data data"

# Each value takes the place of @ in turn.
WRONG = {
    f"{PLAY} --port @": ["-1", "65536", "nan", ""],
    f"{PLAY} --data @": [*TO_WRITE, "file"],
    f"{PLAY} --open @": TO_READ,
    f"{PLAY} --agent @": AGENTS,
    "terminal @ --data data": ["", "chess"],
    "terminal raids --data @": [*TO_WRITE, "file"],
    "terminal raids --data data --seed @": ["1.5", ""],
    "train raids --steps @": ["-1", "0", "nan", ""],
    "train raids --minutes @": TIMES,
    "train raids --steps 1 --out @": [*TO_WRITE, "file"],
    "train raids --steps 1 --settings @": TO_READ,
    "train raids --steps 1 --start @": TO_READ[1:],
    "exploit raids @ --steps 1": AGENTS,
    "exploit raids script --minutes @": TIMES,
    "exploit raids script --steps 1 --games @": COUNTS,
    "exploit raids script --steps 1 --out @": [*TO_WRITE, "file"],
    "match raids script @": AGENTS,
    f"match {MATCH} --games @": COUNTS,
    f"match {MATCH} --workers @": COUNTS,
    f"match {MATCH} --max-rounds @": ["-1", "nan", ""],
    f"match {MATCH} --scenario @": TO_READ,
    f"match {MATCH} --set @": CHANGES,
    f"match {MATCH} --behaviour @": ["", "x"],
    f"match {MATCH} --csv @": [*TO_WRITE, ".", "folder", "file"],
    f"match {MATCH} --log @": ["-1", "0", ""],
    f"match {MATCH} --log 1 --csv @": ["new.csv"],
    "record raids @ random --out new": AGENTS,
    "record raids script @ --out new": AGENTS,
    "record raids script random --out @": [*TO_WRITE, ".", "file"],
    "record raids script random --out new --games @": COUNTS,
    "record raids script random --out new --actions @": ["", "x"],
    "record raids script random --out new --scenario @": TO_READ,
    "replay @ 1": TO_READ,
    f"{PROBE} --out new --games @": COUNTS,
    f"{PROBE} --out new --minutes @": TIMES,
    f"{PROBE} --games 200 --out @": [*TO_WRITE, "file"],
    f"ladder {MATCH} --games @": COUNTS,
    f"ladder {MATCH} --out @": [*TO_WRITE, "file"],
    f"sweep {MATCH} --vary @": [*CHANGES, "options.goal=9..1", "options.goal=1..999999999"],
    f"sweep {MATCH} --vary options.goal=9,10 --games @": COUNTS,
    "sweep 1914 ppo script --vary bid.allies=0,1 --fine-tune @": TIMES,
    "agents @": ["", "chess", LONG],
    "check @": TO_READ,
    "odds @ '1 infantry'": ["", "x", "nan infantry", f"{HUGE} infantry", "1 battleship"],
    "runs @": TO_READ,
    "bench @": ["", "chess"],
    "bench raids --seconds @": TIMES,
    "soak raids --games @": COUNTS,
    "soak raids --every @": ["-1", "0", ""],
}


def test_every_command_is_tried():
    commands = {command.callback.__name__ for command in app.registered_commands}
    assert {line.split()[0] for line in WRONG} == commands


@pytest.mark.parametrize("line", WRONG)
def test_a_wrong_argument_exits_2_with_one_message(petrograd, tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)  # it would not return
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").write_bytes(b"\x89PNG\0\xff")
    sys.stderr.reconfigure(errors="backslashreplace")  # as the real one is
    for value in WRONG[line]:
        status, out, err = petrograd.run(*(value if w == "@" else w for w in shlex.split(line)))
        assert (status, out, err.count("Error: ")) == (2, "", 1), repr(value[:40])
    assert (tmp_path / "file").read_bytes() == b"\x89PNG\0\xff"


def test_ctrl_c_exits_130_and_says_how_to_go_on(petrograd, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(match, "play_pairings", interrupt)
    status, out, err = petrograd.run("match", *MATCH.split())
    assert (status, out, err.strip()) == (130, "", "Stopped. With --csv FILE, it could resume.")


def ending(stdout):
    command = [sys.executable, "-m", "petrograd.cli", "agents", "red-and-white"]
    ran = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, check=False)
    return ran.returncode, ran.stderr


@pytest.mark.skipif(not FULL.exists(), reason="needs Linux's full device")
def test_a_closed_pipe_ends_it_quietly_and_a_full_disk_with_a_message():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe, FULL.open("w") as full:
        assert ending(pipe) == (1, "")
        assert ending(full) == (2, "Error: No space left on device\n")
