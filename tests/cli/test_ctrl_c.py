"""Real Ctrl-Cs, sent to every process of a command as a terminal sends them."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import pytest

from petrograd.envs.batch.interrupts import Stopped, in_threads, stopping_on
from petrograd.evaluation import run_probe
from petrograd.evaluation.match import make_pairing
from petrograd.evaluation.report import page
from petrograd.training import train
from tests.training.test_training import SMALL

ENDLESS = """
[victory.central]
territories = ["United States of America", "London", "India", "Moscow", "Paris"]
count = 5
[victory.allies]
territories = ["Berlin", "Vienna", "Constantinople", "Moscow"]
count = 4
"""
# Ctrl-C comes from another thread, once the function named first has begun its second call.
COMMAND = """
import os, pkgutil, signal, sys, threading
from petrograd.cli import main

owner, _, name = sys.argv[1].rpartition(".")
usual, calls = getattr(pkgutil.resolve_name(owner), name), []

def counted(*arguments, **named):
    calls.append(1)
    if len(calls) == 2:
        threading.Timer(0.05, os.killpg, (0, signal.SIGINT)).start()
    return usual(*arguments, **named)

setattr(pkgutil.resolve_name(owner), name, counted)
signal.signal(signal.SIGINT, signal.default_int_handler)
main(sys.argv[2:])
"""
GAME = "petrograd.envs.batch.games.Games._advance_rows"
WORKERS = "petrograd.evaluation.workers.pools.ProcessPool.submit"


@pytest.fixture
def endless(tmp_path):
    (tmp_path / "endless.toml").write_text(ENDLESS)
    return tmp_path / "endless.toml"


@pytest.mark.skipif(not hasattr(os, "killpg"), reason="needs process groups")
@pytest.mark.parametrize(
    ("moment", "command"),
    [
        (GAME, "match 1914 script script --csv m.csv"),
        (GAME, "match 1914 script script --behaviour Germany_buys_no_ships"),
        (GAME, "ladder 1914 script random --out out"),
        (GAME, "sweep 1914 script script --vary bid.allies=0,6 --out out"),
        (GAME, "exploit 1914 script --minutes 9 --out out"),
        (GAME, "train 1914 --minutes 9 --out out"),
        (WORKERS, "probe 1914 --games 9000 --out out"),
    ],
)
def test_an_endless_game_stops_quietly(moment, command, endless):
    words = [word.replace("_", " ") for word in command.split()]
    words += ["--scenario", endless, "--max-rounds", "0", "--workers", "2"]
    process = subprocess.Popen(
        [sys.executable, "-c", COMMAND, moment, *words],
        cwd=endless.parent,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        said = process.communicate(timeout=900)[1]  # long enough to compile; workers share the pipe
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == 130, said
    assert "Traceback" not in said and len(said.splitlines()) <= 3, said


def test_an_endless_game_in_a_thread_stops_when_asked(endless):
    pairing = make_pairing("1914", "script", "script", False, 0, endless, None, 0)
    stop = threading.Event()
    with stopping_on(stop), pytest.raises(Stopped):
        in_threads(lambda n: list(pairing.play(range(1, 10**6))) if n else stop.set(), [1, 0], 2)


def test_one_ctrl_c_ends_a_long_evaluation_and_the_run_is_saved(tmp_path, monkeypatch):
    from petrograd.training.evaluator import Evaluator

    score = Evaluator.score

    def interrupted(judge, tensors, games):
        signal.raise_signal(signal.SIGINT)
        score(judge, tensors, games)
        pytest.fail("the evaluation went on")

    with monkeypatch.context() as stopping:
        stopping.setattr(Evaluator, "score", interrupted)
        assert train("raids", tmp_path, steps=1, workers=2, **SMALL)["interrupted"]
    assert train("raids", tmp_path, resume=True)["clone"]["games"] == 20


def test_a_probe_stopped_as_it_writes_goes_on(tmp_path, monkeypatch):
    with monkeypatch.context() as stopping, pytest.raises(KeyboardInterrupt):
        stopping.setattr(page, "render", lambda *_: signal.raise_signal(signal.SIGINT))
        run_probe("red-and-white", tmp_path, games=200)
    assert run_probe("red-and-white", tmp_path, games=200)["report"] == str(
        tmp_path / "report.html"
    )
    assert (tmp_path / "report.html").exists() and not list(tmp_path.glob("*-draft"))
