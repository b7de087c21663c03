"""Machines unlike the tests' own, as mocks: a GPU, a CPU quota, and a disk without locks."""

import builtins
import errno
import io
import os

import pytest
import torch

from petrograd.cli.options import cores
from petrograd.envs import InputError
from petrograd.envs.core.io.atomic_io import write_lock
from petrograd.evaluation import play_sweep
from petrograd.evaluation.exploit import exploit
from petrograd.evaluation.workers.scheduler import Workers
from petrograd.training import devices, train
from petrograd.training.settings import Settings
from tests.training.test_training import SMALL


@pytest.fixture
def gpu(monkeypatch):
    """A card for which torch has no kernel. The list holds each try at it."""
    tries, ones = [], torch.ones

    def failing(*shape, device=None, **named):
        if str(device) == "cuda":
            tries.append(device)
            raise RuntimeError("CUDA error: no kernel image is available\nand much more")
        return ones(*shape, device=device, **named)

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", failing)
    return tries


def test_auto_takes_a_gpu_unless_the_run_must_repeat(gpu, monkeypatch):
    monkeypatch.setattr(devices, "_tried", torch.device)
    chosen = [
        devices.choose_device(Settings(game="raids", **given)).type
        for given in ({"minutes": 1}, {"steps": 1}, {"steps": 1, "device": "cuda"})
    ]
    assert chosen == ["cuda", "cpu", "cuda"]


def test_auto_falls_back_from_a_card_without_kernels(gpu, tmp_path, caplog):
    assert train("raids", tmp_path / "a", minutes=0.005, **SMALL)["steps"]
    assert "on the CPU" in caplog.text and "no kernel image" in caplog.text
    with pytest.raises(InputError, match="no kernel image"):
        train("raids", tmp_path / "b", minutes=0.005, device="cuda")


def test_runs_side_by_side_leave_the_gpu_alone(gpu, tmp_path, monkeypatch):
    monkeypatch.setattr(Workers, "map", lambda pool, jobs: [job() for job in jobs])
    found = exploit("raids", "script", minutes=0.005, games=2, workers=2, out=tmp_path)
    start = found["runs"][0]["checkpoint"]
    play_sweep("raids", start, "random", {"options.goal": [9]}, 2, fine_tune=0.005)
    assert not gpu


def test_a_bad_device_claims_no_folder(tmp_path):
    with pytest.raises(InputError, match="abacus"):
        exploit("raids", "script", steps=1, device="abacus", out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_default_workers_keep_to_a_containers_quota(monkeypatch):
    quota, exists, opened = "/sys/fs/cgroup/cpu.max", os.path.exists, open

    def with_quota(file, *arguments, **named):
        return io.StringIO("300000 100000") if file == quota else opened(file, *arguments, **named)

    monkeypatch.setattr(os, "cpu_count", lambda: 32)
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: set(range(32)), raising=False)
    monkeypatch.setattr(os.path, "exists", lambda file: file == quota or exists(file))
    monkeypatch.setattr(builtins, "open", with_quota)
    assert cores() == 3


def without_flock(monkeypatch, code):
    def flock(*arguments):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_disk_that_refuses_locks_is_not_taken_for_another_writer(code, tmp_path, monkeypatch):
    without_flock(monkeypatch, code)
    with pytest.raises(InputError, match="file system has no locks"), write_lock(tmp_path):
        pass


@pytest.mark.filterwarnings("ignore:flock")
def test_a_disk_that_knows_no_flock_still_has_one_writer_at_a_time(tmp_path, monkeypatch):
    without_flock(monkeypatch, errno.ENOSYS)
    for _ in range(2):
        with write_lock(tmp_path), pytest.raises(InputError, match="another Petrograd"):
            write_lock(tmp_path).__enter__()
