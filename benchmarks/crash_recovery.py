"""Kill play, training and sweeps, or fill their disk, and check that each resumes. POSIX only.

    python benchmarks/crash_recovery.py [--trials 7] [--kinds at after torn full] [--disk DIR]

In each game, each kind of work meets each kind of mishap `--trials` times.
Games and sweeps must then end exactly as they do undisturbed.
`--disk` is an empty file system of about 20 MB, which is filled.
"""

import argparse
import http.client
import io
import json
import random
import sys
import tempfile
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from failure_injection import FILLER, KINDS, Child, Failure
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from petrograd.agents.policy.checkpoint import read_checkpoint
from petrograd.cli import main as petrograd
from petrograd.envs import new_game
from petrograd.envs.registry import game_spec
from petrograd.web.catalogue import Catalogue
from petrograd.web.server.access import Access
from petrograd.web.server.addresses import LOOPBACK
from petrograd.web.server.app import listen, make_server
from petrograd.web.store.game_store import GameStore

ORDERS, KEY, CATALOGUE = 12, "0" * 16, Catalogue()
VARIED = {
    "1914": "treasury.germany=30,40",
    "red-and-white": "turns=1,2",
    "raids": "options.goal=5,9",
}


class Work:
    """`run` starts the work in a folder, or resumes it. `result` is what it came to."""

    def __init__(self, game: str) -> None:
        self.game = game

    def run(self, folder: Path, failure: Failure | None) -> Child:
        child = Child(lambda: self.command(folder), folder, failure)
        child.wait()
        return child

    def command(self, folder: Path) -> None:
        raise NotImplementedError

    def check_remains(self, folder: Path, child: Child) -> None:
        """All that a dead process has left must open."""
        for file in folder.rglob("*.json"):
            json.loads(file.read_bytes())

    def result(self, folder: Path) -> Any:
        raise NotImplementedError


class Terminal(Work):
    def session(self, folder: Path) -> Any:
        store = GameStore(folder, CATALOGUE)
        settings = CATALOGUE[self.game].settings({})
        return store.begin(KEY, new_game(self.game, seed=1), "", settings).session

    def run(self, folder: Path, failure: Failure | None) -> Child:
        self.session(folder)
        return super().run(folder, failure)

    def command(self, folder: Path) -> None:
        sys.stdin = io.StringIO("1\n" * (ORDERS - self.session(folder).play.revision))
        petrograd(["terminal", self.game, "--resume", "--data", str(folder)])

    def confirmed(self, child: Child) -> int:
        return max(0, child.output.count("> ") - 1)

    def check_remains(self, folder: Path, child: Child) -> None:
        unconfirmed = self.session(folder).play.revision - self.confirmed(child)
        assert unconfirmed in (0, 1), "an order was confirmed and then lost"

    def result(self, folder: Path) -> Any:
        session = self.session(folder)
        return session.steps, session.play.secrets.generator


class Server(Terminal):
    def run(self, folder: Path, failure: Failure | None) -> Child:
        self.revision, refusal = self.session(folder).play.revision, None
        with listen(0) as listener:
            connection = http.client.HTTPConnection(LOOPBACK, listener.getsockname()[1])
            self.access = Access(folder / "games")
            child = Child(
                lambda: make_server(GameStore(folder, CATALOGUE), self.access).run([listener]),
                folder,
                failure,
            )
        with suppress(OSError, http.client.HTTPException):
            while self.revision < ORDERS and not (refusal := self.order(connection)):
                self.revision += 1
        connection.close()
        child.end()
        child.wait()
        if refusal or self.revision == ORDERS:  # it lived, so report as a command would
            child.status, child.output = 2 * bool(refusal), child.output + (refusal or "")
        return child

    def order(self, connection: http.client.HTTPConnection) -> str | None:
        body = json.dumps({"revision": self.revision, "action": 0})
        route = f"/api/games/{KEY}/step?token={self.access.token}"
        connection.request("POST", route, body, {"content-type": "application/json"})
        answer = json.load(connection.getresponse())
        assert "stale" not in answer and "error" not in answer, answer
        return answer.get("refusal")

    def confirmed(self, child: Child) -> int:
        return self.revision


class Training(Work):
    SETTINGS = """steps = 384\nnum_envs = 4\nn_steps = 16\nbatch_size = 64\nepochs = 1
        widths = [8, 8, 8]\nvalue_widths = [8]\ngenerations = 3\nevaluations = 3\nmax_rounds = 1
        evaluation_games = 2\nworkers = 1\ndevice = "cpu"\nprecision = "float32"\n"""

    def command(self, folder: Path) -> None:
        settings = folder.with_name("settings.toml")
        settings.write_text(self.SETTINGS, encoding="utf-8")
        begun = (folder / "last.safetensors").exists()
        how = ["--resume", "--workers", "1"] if begun else ["--settings", str(settings)]
        petrograd(["train", self.game, "--out", str(folder), *how])

    def check_remains(self, folder: Path, child: Child) -> None:
        super().check_remains(folder, child)
        for file in folder.rglob("*.safetensors"):
            read_checkpoint(file, game_spec(self.game))

    def result(self, folder: Path) -> Any:
        last, best, _ = (
            read_checkpoint(folder / f"{name}.safetensors", game_spec(self.game)).card["progress"]
            for name in ("last", "best", "clone")
        )
        assert best["steps"] == last["evaluations"][last["best"]]["steps"], "the best is another"
        assert json.loads((folder / "run.json").read_bytes())["progress"] == last
        assert EventAccumulator(str(folder / "tensorboard")).Reload().Tags()["scalars"]
        return last["steps"] >= 384, last["members"]


class Sweep(Work):
    def command(self, folder: Path) -> None:
        key = VARIED[self.game]
        settings = ["--vary", key, "--games", "12", "--max-rounds", "1", "--workers", "1"]
        petrograd(["sweep", self.game, "script", "random", *settings, "--out", str(folder)])

    def result(self, folder: Path) -> Any:
        assert (folder / "report.html").stat().st_size
        return {file.name: file.read_bytes() for file in folder.rglob("*.csv")}


def trial(work: Work, folder: Path, failure: Failure, expected: Any) -> str:
    """How the work ended. Raises if anything was lost."""
    child = work.run(folder, failure)
    if failure.disk:
        (failure.disk / FILLER).unlink(missing_ok=True)
    assert "Traceback" not in child.output, child.output
    if failure.kind == "full" and child.status:
        assert child.status == 2 and "cannot " in child.output, child.output
    else:
        assert child.status <= 0, child.output
    drafts = any(folder.rglob("*-draft"))
    work.check_remains(folder, child)
    resumed = work.run(folder, None)
    assert resumed.status == 0, resumed.output
    assert work.result(folder) == expected, "it ended otherwise"
    assert not any(folder.rglob("*-draft")), "a draft is left over"
    stopped = "refused" if child.status > 0 else "killed in a write" if drafts else "killed"
    return stopped if child.status else "finished"


def trials(work: Work, arguments: argparse.Namespace) -> dict[str, Counter[str]]:
    with tempfile.TemporaryDirectory(dir=arguments.disk) as root:
        with suppress(SystemExit), redirect_stdout(quiet := io.StringIO()), redirect_stderr(quiet):
            work.command(Path(root, "warm"))  # so that children find everything loaded
        undisturbed = work.run(Path(root, "whole"), None)
        assert undisturbed.status == 0, undisturbed.output
        expected, endings = work.result(Path(root, "whole")), {}
        rng = random.Random(f"{arguments.seed} {type(work).__name__} {work.game}")
        for kind in arguments.kinds:
            endings[kind] = Counter()
            for _ in range(arguments.trials):
                moment = rng.randint(1, undisturbed.operations)
                failure = Failure(kind, moment, rng.getrandbits(32), arguments.disk)
                with tempfile.TemporaryDirectory(dir=root) as folder:
                    try:
                        endings[kind][trial(work, Path(folder, "work"), failure, expected)] += 1
                    except Exception as error:
                        error.add_note(f"{type(work).__name__} in {work.game}: {failure}")
                        raise
    return endings


def main() -> None:
    works = {work.__name__.lower(): work for work in (Server, Terminal, Training, Sweep)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", choices=VARIED, default=["1914", "red-and-white"])
    parser.add_argument("--work", nargs="+", choices=works, default=works)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS, help=str(KINDS))
    parser.add_argument("--trials", type=int, default=7)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--disk", type=Path)
    arguments = parser.parse_args()
    if "raids" in arguments.games:  # the tests' toy, which is far quicker
        sys.path.append(str(Path(__file__).parents[1]))
        import tests.toy  # noqa: F401
    for name in arguments.work:
        for game in arguments.games:
            for kind, endings in trials(works[name](game), arguments).items():
                print(f"{name} {game} {kind}: {json.dumps(endings)}", flush=True)


if __name__ == "__main__":
    main()
