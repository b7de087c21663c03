"""`python -m tests.formats.make` writes a file of each format, in place of the folder `CURRENT`.

Once a release has written these formats, their folder is never rewritten: give `CURRENT` the next
number, and keep the tests of the old one.
"""

import json
import random
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

import numpy as np

import tests.toy  # noqa: F401
from petrograd.agents import make_agent
from petrograd.agents.policy import network
from petrograd.agents.policy.checkpoint import write_checkpoint
from petrograd.envs import new_game
from petrograd.envs.core.io.recording import SUFFIX, Recording
from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.registry import game_spec
from petrograd.evaluation import play_ladder, play_match, play_sweep
from petrograd.training import train
from petrograd.web.schema import SavedScenario
from petrograd.web.store import scenario_store
from petrograd.web.store.game_store import GameStore
from tests.formats.words import words

CURRENT = Path(__file__).with_name("2")
FIRST_SCENARIO = CURRENT.with_name("1") / "data/scenarios/red-and-white--Mine.json"
RULES = {
    "options": {"revolution": "errata", "max_rounds": 9},
    "unit_types": {"tank": {"cost": 5}},
    "map": {"add_borders": [["Berlin", "Poland"]], "values": {"Ruhr": 9}},
}
OWN_AGENT = """class First:
    def choose(self, game):
        return 0
"""


def play(game, until):
    chance = random.Random(0)
    while not until(game.state):
        assert not game.over
        game.step(chance.choice(game.legal_actions()))
    return game


def saves(folder):
    at_sea = play(new_game("1914", RULES, 1), lambda g: g.battle.stage > 8 and g.arriving.any())
    at_sea.force_dice([1, 6, 2])
    at_sea.save(folder / "1914-sea-battle.json")
    moving = play(new_game("1914", RULES, 1), lambda g: g.round == 2 and g.cursor and g.n_flights)
    moving.save(folder / "1914-movement.json")
    scenario = load_setup(game_spec("red-and-white"), "kakhovka", {"tables.morale.raw": 4}).document
    shelling = play(
        new_game("red-and-white", scenario, 1), lambda g: g.n_areas and g.cursor and g.step == 4
    )
    shelling.save(folder / "red-and-white.json")


def records(folder):
    for name, scenario in (("1914", None), ("red-and-white", "tulgas")):
        game, agent = new_game(name, scenario, 3), make_agent("script", name, 4)
        recording = Recording.begin(game, "A download", {game.side: "script"})
        while len(recording.steps) < 7:
            recording.step(game, agent.choose(game))
        recording.write(folder / f"{name}{SUFFIX}")


def data_folder(folder):
    """A game at a real table, which waits for dice, and a scenario from the editor."""
    store = GameStore(folder / "data")
    settings = store.catalogue["1914"].settings({"allies": "script"})
    settings.table, settings.real_dice = True, "all"
    game = store.begin("1" * 16, new_game("1914", seed=5), "At the table", settings, 6)
    for order in ("buy 2 infantry", "move 3 infantry from Budapest to Serbia", "end turn"):
        game.session.order([order])
    store.save(game)
    entry = store.catalogue["red-and-white"]
    scenario_store.save(
        store.scenario_folder,
        entry,
        SavedScenario(name="Mine", scenario=json.loads(FIRST_SCENARIO.read_bytes())),
    )


def checkpoints(folder):
    for spec in map(game_spec, ("1914", "red-and-white")):
        sizes = len(spec.features.summary), len(spec.features.candidate)
        tensors = {
            name: np.arange(np.prod(shape), dtype=np.float32).reshape(shape) / 1024
            for name, shape in network.shapes(*sizes, (2, 2, 2)).items()
        }
        write_checkpoint(folder / f"{spec.name}-policy.safetensors", spec, tensors, {})


def results(folder):
    """Of the toy game, whose rules never change, so that they can always be resumed."""
    sizes = {
        "num_envs": 4,
        "n_steps": 8,
        "widths": [2, 2, 2],
        "value_widths": [2],
        "evaluations": 1,
    }
    sizes |= {"steps": 128, "generations": 2, "evaluation_games": 2, "device": "cpu"}
    with chdir(folder):  # the user's files are then gone, and only inputs.zip holds them
        Path("mine.toml").write_text("options.goal = 12\n", encoding="utf-8")
        Path("mine.py").write_text(OWN_AGENT, encoding="utf-8")
        train("raids", "run", scenario="mine.toml", **sizes)
        match(4)
        ladder()
        sweep()
    for unread in ("mine.*", "report.html", ".*-lock"):
        for file in folder.rglob(unread):
            file.unlink()


def match(games, **more):
    more |= {"swap": True, "seed": 7, "scenario": "mine.toml", "csv": "match.csv"}
    return play_match("raids", "mine.py:First", "random", games, **more)


def ladder(**more):
    return play_ladder("raids", ["random", "script:careful"], 2, out="ladder", **more)


def sweep(**more):
    vary = {"options.goal": [10, 20]}
    return play_sweep("raids", "random", "random", vary, 4, out="sweep", **more)


def make(folder):
    for write in (saves, records, data_folder, checkpoints, results):
        write(folder)
    (folder / "words.json").write_text(json.dumps(words()), encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch))
        shutil.rmtree(CURRENT, ignore_errors=True)
        shutil.copytree(scratch, CURRENT)
