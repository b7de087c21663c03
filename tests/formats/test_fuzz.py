"""A damaged file gets a clear error, or opens as something that works."""

import copy
import json
import random
import shutil
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

from petrograd.agents import make_agent
from petrograd.agents.policy.checkpoint import read_checkpoint
from petrograd.envs import InputError, load_game, new_game
from petrograd.envs.registry import game_spec
from petrograd.evaluation import play_match
from petrograd.evaluation.match_file import read_pairing
from petrograd.evaluation.report.folder import claim_folder
from petrograd.evaluation.run_comparison import compare_runs
from petrograd.training import train
from petrograd.web.play.luck import luck
from petrograd.web.server import views
from petrograd.web.store import scenario_store
from petrograd.web.store.game_store import GameStore
from tests.formats.conftest import VERSION_1
from tests.formats.words import words
from tests.fuzzing import EFFORT, check_shares
from tests.web.site import CATALOGUE

GAMES = ["1914", "red-and-white"]
JUNK = [
    None,
    -1,
    0,
    1,
    2,
    7,
    10**8,
    2**31,
    10**30,
    0.5,
    1e308,
    True,
    False,
    [],
    {},
    [[]],
    "",
    "\ud800",
]


def fuzz(count, attempt, accepted):
    """`attempt(chance, folder)` spoils a file, opens it and uses it to the end."""
    outcomes = []
    for seed in range(count * EFFORT):
        with tempfile.TemporaryDirectory() as folder:
            try:
                attempt(random.Random(seed), Path(folder))
                outcomes.append(True)
            except InputError as error:
                assert 0 < len(str(error)) < 1500
                outcomes.append(False)
    check_shares(outcomes, accepted)


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def mutate(document, chance, vocabulary=()):
    """Change a few values in place, mostly to others of their kind. Rare keys get their share."""
    for _ in range(chance.choice([1, 1, 2, 4])):
        by_key = {}
        for node, key in slots(document):
            by_key.setdefault(key if isinstance(key, str) else 0, []).append((node, key))
        if not by_key:
            break
        alike = by_key[chance.choice(list(by_key))]
        (node, key), (other, its) = chance.choice(alike), chance.choice(alike)
        old, way = node[key], chance.random()
        if way < 0.1:
            del node[key]
        elif way < 0.25:
            node[key] = copy.deepcopy(chance.choice(JUNK))
        elif isinstance(old, bool):
            node[key] = not old
        elif way < 0.5:
            node[key] = copy.deepcopy(other[its])
        elif isinstance(old, int | float):
            node[key] = chance.choice([0, 1, 3, old + 1, old - 1, old + 7, old // 2, 36, 48, 1000])
        elif isinstance(old, list) and old:
            old.insert(chance.randrange(len(old)), copy.deepcopy(chance.choice(old)))
        elif vocabulary:
            node[key] = chance.choice(vocabulary)
    return document


def scratched(data, chance):
    at = chance.randrange(len(data))
    return data[:at] + chance.choice([b"", chance.randbytes(1) + data[at + 1 :], data[at + 9 :]])


def spoil(file, chance, parts=(None,), vocabulary=()):
    """Damage a JSON file: its bytes, or the values under one of these keys."""
    if chance.random() < 0.1:
        return file.write_bytes(scratched(file.read_bytes(), chance))
    document, part = json.loads(file.read_bytes()), chance.choice(parts)
    mutate(document[part] if part else document, chance, vocabulary)
    return file.write_text(json.dumps(document))


def play_on(game, chance, agent="script", steps=30):
    player = make_agent(agent, game.name, 0)
    for _ in range(steps):
        if not game.over:
            assert all(np.isfinite(part).all() for part in game.features(game.state.side))
            action = chance.choice([player.choose(game), chance.choice(game.legal_actions())])
            assert game.describe(action)
            game.step(action)
    assert str(game) and game.position() and game.log() is not None


@cache
def saves(name):
    """A save at each kind of moment in a few games, and the words in them."""
    chance, found, spec = random.Random(0), {}, game_spec(name)
    with tempfile.TemporaryDirectory() as folder:
        for scenario in (*spec.training_scenarios, "generated:1"):
            game = new_game(name, scenario, 1)
            while not game.over and game.round < 7:
                if (
                    moment := (scenario, int(game.state.step), int(game.state.question))
                ) not in found:
                    game.save(file := Path(folder, "save.json"))
                    found[moment] = file.read_bytes()
                game.step(chance.choice(game.legal_actions()))
    return list(found.values())


@pytest.mark.parametrize("name", GAMES)
def test_saves(name):
    known = words()[name]

    def attempt(chance, folder):
        (file := folder / "save.json").write_bytes(chance.choice(saves(name)))
        state = json.loads(file.read_bytes())["state"]
        used = [node[key] for node, key in slots(state) if isinstance(node[key], str)]
        spoil(file, chance, [*["state"] * 7, "scenario", "printed", None], known + used)
        play_on(load_game(file), chance)

    fuzz(40, attempt, accepted=0.1)


@pytest.mark.parametrize(
    "name", [*(f"{game}.petrograd.json" for game in GAMES), f"data/games/{'1' * 16}.petrograd.json"]
)
def test_recorded_games(name):
    def attempt(chance, folder):
        store = GameStore(folder, CATALOGUE)
        file = Path(shutil.copy(VERSION_1 / name, store.folder / f"{'1' * 16}.petrograd.json"))
        spoil(file, chance, ["steps", "steps", "play", "play", None])
        assert len(store.summaries()) == 1
        game = store["1" * 16] if chance.random() < 0.7 else store.load_file(file)
        session = game.session
        assert views.full_state(game) and luck(session.steps, session.entry.spec.sides)
        if session.awaited:
            session.enter(None, None)
        store.save(game)
        play_on(session.copy(chance.randint(0, session.at)), chance, steps=5)

    fuzz(20, attempt, accepted=0.25)


def test_the_editors_scenarios():
    entry = CATALOGUE["red-and-white"]

    def attempt(chance, folder):
        shutil.copytree(VERSION_1 / "data" / "scenarios", folder, dirs_exist_ok=True)
        spoil(next(folder.glob("*.json")), chance)
        if not (listed := scenario_store.saved(folder, entry)):
            raise InputError("a damaged scenario is left off the list")
        play_on(new_game(entry.spec.name, listed[0]["scenario"], 1), chance, steps=5)

    fuzz(24, attempt, accepted=0.25)


def spoil_checkpoint(file, game, chance):
    if chance.random() < 0.2:
        return file.write_bytes(scratched(file.read_bytes(), chance))
    tensors, card, _ = read_checkpoint(file, game_spec(game))
    name = chance.choice(sorted(tensors))
    tensor = tensors[name]
    if chance.random() < 0.5:
        mutate(card[chance.choice([key for key in card if isinstance(card[key], dict)])], chance)
    elif chance.random() < 0.2:
        del tensors[name]
    else:
        fill = chance.choice([0, -1, 1e6, 1e30, np.nan, np.inf])
        tensors[name] = chance.choice([
            np.full_like(tensor, fill), tensor.T.copy(), tensor.ravel()[1:], tensor[None],
            tensor.astype(chance.choice(["f2", "f8", "i4", "?"])), np.zeros(2000, "f4"),
        ])  # fmt: skip
    return safetensors.numpy.save_file(tensors, file, {"card": json.dumps(card)})


@pytest.mark.parametrize("name", GAMES)
def test_checkpoints(name):
    start = new_game(name, seed=1)

    def attempt(chance, folder):
        file = Path(shutil.copy(VERSION_1 / f"{name}-policy.safetensors", folder))
        spoil_checkpoint(file, name, chance)
        play_on(start.copy(), chance, file, steps=3)

    fuzz(30, attempt, accepted=0.1)


def test_runs():
    def attempt(chance, folder):
        shutil.copytree(VERSION_1 / "run", folder, dirs_exist_ok=True)
        if chance.random() < 0.3:
            spoil(folder / "run.json", chance, ["progress", None])
            assert compare_runs([folder])
        else:
            files = [*[folder / "last.safetensors"] * 9, *sorted(folder.rglob("*.safetensors"))]
            spoil_checkpoint(chance.choice(files), "raids", chance)
            assert train("raids", folder, resume=True, steps=1, workers=1)["steps"]

    fuzz(20, attempt, accepted=0.2)


def test_matches():
    def attempt(chance, folder):
        for name in ("match.csv", "match.csv.json"):
            shutil.copy(VERSION_1 / name, folder)
        file = folder / "match.csv"
        if chance.random() < 0.5:
            spoil(folder / "match.csv.json", chance)
            assert read_pairing(file).replay(1).log()
        else:
            rows = [line.split(",") for line in file.read_text().splitlines()]
            chance.choice(rows)[chance.randrange(len(rows[0]))] = ascii(chance.choice(JUNK))
            data = "".join(",".join(row) + "\n" for row in rows).encode()
            file.write_bytes(chance.choice([data, scratched(file.read_bytes(), chance)]))
            figures = play_match("raids", "random", "random", 6, swap=True, seed=7, csv=file)
            assert figures["games"] == 6

    fuzz(20, attempt, accepted=0.25)


def test_the_terms_of_a_reports_folder():
    terms = json.loads((VERSION_1 / "sweep" / "terms.json").read_bytes())

    def attempt(chance, folder):
        spoil(Path(shutil.copy(VERSION_1 / "sweep" / "terms.json", folder)), chance)
        with claim_folder(folder, terms) as claimed:
            assert claimed == folder

    fuzz(20, attempt, accepted=0.2)
