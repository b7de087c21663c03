"""Nothing is lost to a kill, a full disk, a second process or a careless name."""

import errno
import io
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from tensorboard.summary.writer.record_writer import RecordWriter

from petrograd.agents.policy.checkpoint import read_checkpoint, write_checkpoint
from petrograd.envs import InputError, new_game
from petrograd.envs.core.io import atomic_io
from petrograd.envs.core.io.atomic_io import write_lock
from petrograd.envs.registry import game_spec
from petrograd.web.schema import SavedScenario
from petrograd.web.store import scenario_store
from petrograd.web.store.game_store import GameStore
from tests.helpers import ROOT
from tests.web.site import CATALOGUE, begin

WRITERS = {
    "run": "train raids --resume --steps 1 --out {}/run",
    "match.csv": "match raids random random --games 6 --swap --seed 7 --csv {}/match.csv",
    "ladder": "ladder raids random script:careful --games 4 --out {}/ladder",
    "sweep": "sweep raids random random --vary options.goal=10,20 --games 6 --out {}/sweep",
}


def words(command, folder):
    return [word.format(folder) for word in command.split()]


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("[!.]*") if file.is_file()}


@pytest.fixture
def fill_disk(monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(os, "fsync", full)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")
def test_play_training_and_sweeps_resume_after_a_kill_and_after_a_full_disk():
    script = ROOT / "benchmarks" / "crash_recovery.py"
    arguments = ["--games", "raids", "--kinds", "at", "full", "--trials", "1"]
    done = subprocess.run([sys.executable, script, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("killed") >= 3 and done.stdout.count("refused") >= 3, done.stdout


@pytest.mark.parametrize(
    "command",
    [
        *WRITERS.values(),
        "runs {0}/run --plot {0}/plot.svg",
        "replay {0}/match.csv 1 --save {0}/end.json",
        "terminal 1914 --resume --data {}/data",
    ],
)
def test_a_full_disk_changes_no_file(kept, petrograd, fill_disk, monkeypatch, command):
    before = contents(kept)
    fill_disk()
    monkeypatch.setattr(sys, "stdin", io.StringIO("\nquit\n"))
    status, out, err = petrograd.run(*words(command, kept))
    assert status == 2 and "cannot write" in err and "No space left" in err and "Saved" not in out
    assert contents(kept) == before and not any(kept.rglob("*-draft"))


def test_a_full_disk_keeps_the_editors_earlier_scenario(kept, fill_disk):
    before, form = (
        contents(kept),
        SavedScenario(name="Mine", scenario=new_game("red-and-white").position(), replace=True),
    )
    fill_disk()
    with pytest.raises(InputError, match="No space left"):
        scenario_store.save(kept / "data" / "scenarios", CATALOGUE["red-and-white"], form)
    assert contents(kept) == before


@pytest.mark.parametrize("name", WRITERS)
def test_a_second_writer_is_turned_away(kept, petrograd, name):
    before = contents(kept)
    with write_lock(kept / name):
        assert "another Petrograd is writing" in petrograd.refusal(*words(WRITERS[name], kept))
    assert contents(kept) == before


def test_of_two_programs_that_play_one_game_none_loses_a_confirmed_order(tmp_path):
    key = begin(GameStore(tmp_path, CATALOGUE), "raids").id

    def play(store):
        confirmed = 0
        for _ in range(40):
            try:
                store.commit(store[key], lambda session: None)
                confirmed += 1
            except InputError as error:
                assert "another program" in str(error)
        return confirmed

    with ThreadPoolExecutor(2) as pool:
        confirmed = sum(pool.map(play, [GameStore(tmp_path, CATALOGUE) for _ in range(2)]))
    assert GameStore(tmp_path, CATALOGUE)[key].session.play.revision == confirmed >= 40


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("new.csv.json", "match raids random random --games 2 --csv {}/new.csv"),
        ("new.csv", "match raids random random --games 2 --csv {}/new.csv"),
        ("photo.png", "runs {0}/run --plot {0}/photo.png"),
        ("end.json", "replay {0}/match.csv 1 --save {0}/end.json"),
        ("new/league/past-1.json", "train raids --steps 1 --out {}/new"),
        ("new/best.json", "train raids --steps 1 --out {}/new"),
        ("new/report.html", "ladder raids --games 2 --out {}/new"),
    ],
)
def test_no_command_replaces_a_users_file(kept, petrograd, file, command):
    (kept / file).parent.mkdir(parents=True, exist_ok=True)
    (kept / file).write_text('{"mine": true}')
    before = contents(kept)
    assert Path(file).parts[0] in petrograd.refusal(*words(command, kept))
    assert contents(kept) == before


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
def test_a_plot_replaces_an_earlier_plot(kept, petrograd, kind):
    for _ in range(2):
        assert petrograd.text("runs", kept / "run", "--plot", kept / f"plot.{kind}")


def test_a_checkpoint_replaces_no_users_json_and_no_good_one_with_nan(kept):
    spec, file = game_spec("raids"), kept / "run" / "best.safetensors"
    tensors, before = read_checkpoint(file, spec).tensors, contents(kept)
    with pytest.raises(InputError, match="would replace"):
        write_checkpoint(kept / "1914-movement.safetensors", spec, tensors, {})
    tensors["hidden.bias"][0] = np.nan
    with pytest.raises(InputError, match="finite"):
        write_checkpoint(file, spec, tensors, {})
    assert contents(kept) == before


def test_a_run_killed_before_it_wrote_its_best_writes_it_on_resuming(kept, petrograd):
    (kept / "run" / "best.safetensors").write_bytes(
        (kept / "run" / "clone.safetensors").read_bytes()
    )
    petrograd.text("train", "raids", "--resume", "--out", kept / "run")
    assert read_checkpoint(kept / "run", game_spec("raids")).card["progress"]["steps"] == 144


def test_a_game_is_never_written_larger_than_it_can_be_read(tmp_path, monkeypatch):
    store = GameStore(tmp_path, CATALOGUE)
    game = begin(store, "raids")
    monkeypatch.setattr(
        atomic_io, "MAX_STORED_BYTES", next(store.folder.glob("*.json")).stat().st_size
    )
    with pytest.raises(InputError, match="it would pass"):
        store.commit(game, lambda session: session.step(0))
    assert store[game.id].session.at == 0


def test_a_full_disk_under_tensorboard_stops_the_run_with_a_message(kept, petrograd, monkeypatch):
    def full(writer, record):
        raise OSError(errno.ENOSPC, "No space left on device")

    command = words(WRITERS["run"], kept)
    with monkeypatch.context() as disk:
        disk.setattr(RecordWriter, "write", full)
        assert "events.out.tfevents" in petrograd.refusal(*command)
    assert petrograd.json(*command)["steps"] > 144


def test_an_order_writes_only_the_end_of_its_file_which_stays_whole_json(tmp_path, monkeypatch):
    store, written, write = GameStore(tmp_path, CATALOGUE), [], atomic_io._write_tail
    game = begin(store, "raids", {"options": {"goal": 1000}})
    monkeypatch.setattr(atomic_io, "_write_tail", lambda *a: written.append(len(a[2])) or write(*a))
    for _ in range(100):
        store.commit(game, lambda session: session.step(0))
    (file,) = store.folder.glob("*.json")
    assert max(written) < 1.5 * written[0] < file.stat().st_size / 10
    assert len(json.loads(file.read_bytes())["steps"]) == 101


def test_a_game_that_was_killed_in_mid_write_opens_at_its_last_confirmed_order(
    tmp_path, monkeypatch
):
    store = GameStore(tmp_path, CATALOGUE)
    game = begin(store, "raids")
    store.commit(game, lambda session: session.step(0))
    write = atomic_io._write_tail

    def torn(path, kept, tail):
        write(path, kept, tail[:9])
        raise SystemExit

    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr(atomic_io, "_write_tail", torn)
        store.commit(game, lambda session: session.step(0))
    again = GameStore(tmp_path, CATALOGUE)
    assert again.summaries()[0]["game"] == "raids" and again[game.id].session.at == 1
