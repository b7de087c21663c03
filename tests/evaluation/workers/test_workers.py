"""Local processes and a real Dask cluster on loopback."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import pytest

from petrograd.envs import InputError
from petrograd.evaluation import play_match, play_sweep
from petrograd.evaluation.workers import pools, scheduler
from petrograd.evaluation.workers.scheduler import Workers
from petrograd.training import train
from tests.helpers import ROOT, python

# Ends its process once, in the middle of a game, unless that process is the test's.
FRAGILE = """
import os, pathlib

def agent(game):
    fuse = pathlib.Path(__file__).with_name("fuse")
    if game.round == 3 and fuse.exists() and fuse.read_text() != str(os.getpid()):
        fuse.rename(fuse.with_name("blown"))
        os._exit(1)
    return game.legal_actions()[-1]
"""


@pytest.fixture
def fragile(tmp_path):
    (tmp_path / "fragile.py").write_text(FRAGILE)
    return f"{tmp_path / 'fragile.py'}:agent"


@contextmanager
def dask_cluster(size):
    """A scheduler in this process, and workers that nothing restarts."""
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, processes=False, **local) as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard"]
        path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
        started = [
            subprocess.Popen(command, env=os.environ | {"PYTHONPATH": path}) for _ in range(size)
        ]
        try:
            if size:
                cluster.wait_for_workers(size, timeout=180)
            yield cluster
        finally:
            for process in started:
                process.kill()
                process.wait()


@pytest.fixture(scope="module")
def address():
    with dask_cluster(2) as cluster:
        yield cluster.scheduler_address


def lose_a_worker(agent, folder, **where):
    wanted = play_match("raids", agent, "script", 60, swap=True, csv=folder / "alone.csv")
    (folder / "fuse").write_text(str(os.getpid()))
    counts = []
    where |= {"csv": folder / "shared.csv", "on_progress": counts.append}
    assert play_match("raids", agent, "script", 60, swap=True, **where) == wanted
    assert (folder / "blown").exists()
    assert counts == list(range(1, 61))
    assert (folder / "shared.csv").read_text() == (folder / "alone.csv").read_text()


def test_a_lost_process_loses_no_game_and_counts_none_twice(fragile, tmp_path, monkeypatch):
    monkeypatch.setattr(scheduler, "WORTH_SHARING", 0)
    lose_a_worker(fragile, tmp_path, workers=2)


def test_a_lost_dask_worker_loses_no_game_and_counts_none_twice(fragile, tmp_path, address):
    lose_a_worker(fragile, tmp_path, cluster=address)


@pytest.mark.parametrize(
    "command",
    [
        "match raids script random --games 30 --swap",
        "ladder raids --games 10",
        "sweep raids script random --vary options.goal=10,20 --games 20 --even",
    ],
)
def test_a_cluster_gives_the_same_figures(petrograd, address, command):
    words = command.split()
    assert petrograd.json(*words, "--cluster", address) == petrograd.json(*words, "--workers", 1)


def test_jobs_run_elsewhere_and_come_back_in_order(address):
    with Workers(cluster=address) as pool:
        assert pool.map(partial(pow, 2, n) for n in range(9)) == [2**n for n in range(9)]
        assert pool.map([os.getpid]) != [os.getpid()]
        assert pool.play([(list, [3, 1, 2]), (list, []), (list, [7])]) == [[3, 1, 2], [], [7]]


def test_a_worker_with_other_code_is_refused(address, monkeypatch):
    monkeypatch.setattr(pools, "_code_digest", lambda: "other")
    with pytest.raises(InputError, match="another version"):
        play_match("raids", "script", "random", 2, cluster=address)


def test_a_job_that_kills_every_worker_ends_with_a_message(monkeypatch):
    monkeypatch.setattr(scheduler, "_MOST_LOSSES", 2)
    with Workers(2) as pool, pytest.raises(InputError, match="keep dying"):
        pool.map([partial(os._exit, 1)])


def test_a_cluster_that_cannot_play_is_named(petrograd, monkeypatch):
    monkeypatch.setattr(pools, "FIRST_WORKER_SECONDS", 0.2)
    match = ("match", "raids", "script", "random", "--cluster")
    with dask_cluster(0) as cluster:
        assert "has no workers" in petrograd.refusal(*match, cluster.scheduler_address)
    monkeypatch.setattr(pools, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        refusal = petrograd.refusal(*match, f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    assert "no Dask scheduler answers" in refusal
    assert "takes a scheduler's address" in petrograd.refusal(*match, "")


def test_a_lost_scheduler_ends_the_match_and_its_rows_are_kept(tmp_path):
    match, file = ("raids", "script", "random", 50_000), tmp_path / "m.csv"
    with dask_cluster(1) as cluster, pytest.raises(InputError, match="lost the Dask scheduler"):

        def stop(done):
            if done == 1:
                cluster.close()

        play_match(*match, cluster=cluster.scheduler_address, csv=file, on_progress=stop)
    counts = []
    play_match(*match[:3], 100, csv=file, on_progress=counts.append)
    assert 1 < counts[0] < counts[-1] == 100


def test_without_dask_the_package_is_named(petrograd, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    refusal = petrograd.refusal("match", "raids", "script", "random", "--cluster", "")
    assert "pip install distributed" in refusal


NOTEBOOK = """
import os, sys, threading
import tests.toy
from petrograd.evaluation import play_match
from petrograd.evaluation.workers import scheduler

class Mine:
    def choose(self, game):
        return 0 if os.getpid() == HOME else 1

def locking(game):
    with LOCK:
        return 0

HOME, LOCK, scheduler.WORTH_SHARING = os.getpid(), threading.Lock(), 0
for agent in (Mine, locking):
    alone = play_match("raids", agent, "script", 20)
    print(play_match("raids", agent, "script", 20, workers=2) == alone)
"""


def test_a_notebooks_agent_goes_to_the_workers_or_else_plays_at_home():
    assert python("-c", NOTEBOOK).split() == ["False", "True"]


def test_a_cluster_fine_tunes_against_a_file_that_it_cannot_see(address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "mine.py").write_text("from tactics import agent")
    (tmp_path / "own" / "tactics.py").write_text("def agent(game): return 0")
    start = train("raids", "run", steps=1, n_steps=4)["checkpoint"]
    found = play_sweep(
        "raids", start, "own/mine.py:agent", {"options.goal": [9]}, 4, fine_tune=0.005,
        cluster=address, say=lambda line: shutil.rmtree("own"),
    )  # fmt: skip
    assert found["points"][0]["games"] == 4
