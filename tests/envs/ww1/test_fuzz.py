"""Any text gives a clear refusal or a game that plays on."""

import json
import tempfile
from functools import cache
from itertools import islice
from pathlib import Path

from hypothesis import strategies as st

from petrograd.cli.options import read_changes
from petrograd.envs import InputError, new_game
from petrograd.envs.core.game import Game
from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.core.jit.structs import as_bytes
from petrograd.envs.ww1.analysis.odds import battle_odds
from petrograd.envs.ww1.board import KINDS, POWERS
from petrograd.envs.ww1.scenario import schema
from petrograd.envs.ww1.spec import SPEC
from petrograd.envs.ww1.text.orders import _ORDERS
from tests.envs.ww1.random_play import wander
from tests.envs.ww1.rules_page import code_blocks
from tests.fuzzing import fuzz

NUMBERS = [
    "0",
    "1",
    "2",
    "6",
    "-1",
    "2.5",
    "1e3",
    "1,000",
    "600",
    "100000",
    "9" * 30,
    "nan",
    "\u0663",
]
NAMES = [*POWERS.names, *KINDS.names, "Poland", "Berlin", "Sahara", "Serbia", "SZ 9", "central"]
MARKS = [*"[]{}=.,#\"'\\\n\r\0 \xa0\u201c\u201d\ufeff", '"""', "true", "none", "ship ", "->"]
KEYS = [
    key
    for table in (schema.Scenario1914, schema.Options, schema.Map, schema.Victory, schema.UnitType)
    for key in table.model_fields
]
pieces = st.sampled_from(NUMBERS) | st.sampled_from(NAMES) | st.sampled_from(MARKS)


@st.composite
def mistyped(draw, texts, words):
    """One of `texts`, with up to two of its words changed a little, or replaced by junk."""
    parts = draw(st.sampled_from(texts)).split(" ")
    for _ in range(draw(st.sampled_from([1, 1, 0, 2]))):
        at = draw(st.integers(0, len(parts) - 1))
        if draw(st.booleans()):
            parts[at] = str(draw(st.integers(1, 9))) if parts[at].isdigit() else parts[at].title()
            continue
        new = draw(pieces | st.sampled_from(words) | st.text(max_size=4))
        tail = "".join(parts[at].partition("\n")[1:])
        parts[at] = draw(st.sampled_from([new + tail, new + tail, f"{parts[at]} {new}", tail]))
    return " ".join(parts)


def refused_or_played(make):
    try:
        game = make()
    except InputError as error:
        assert 10 < len(str(error)) < 1500
        return False
    for _ in range(15):
        if not game.over:
            game.step(game.legal_actions()[-1])
    assert str(game) and json.dumps(game.position()) and game.log() is not None
    return True


@cache
def positions():
    """Games that wait on all kinds of question, each with the orders that it describes."""
    games = {}
    for seed in range(3):
        for game in islice(wander(seed, 400), 0, None, 2):
            if not game.over and (key := (int(game.state.question), seed)) not in games:
                games[key] = game.copy(), [*map(game.describe, game.legal_actions())]
    return list(games.values())


@fuzz(st.data(), accepted=0.1)
def test_an_order_is_obeyed_or_changes_nothing(data):
    start, described = positions()[data.draw(st.integers(0, len(positions()) - 1))]
    examples, game = [example for _, _, example in _ORDERS], start.copy()
    text = data.draw(mistyped(described * 4 + examples, " ".join(examples).split()))

    def obeyed():
        try:
            game.order(text)
        except InputError:
            assert (as_bytes(game.state_array) == as_bytes(start.state_array)).all()
            raise
        return game

    return refused_or_played(obeyed)


@fuzz(
    mistyped(code_blocks("1914/scenarios.md", "toml"), KEYS),
    st.sampled_from(["utf-8", "utf-16", "utf-32-be", "cp1252"]),
    st.sampled_from([None] * 6 + [1, 51, 152, 303]),
    accepted=0.15,
)
def test_a_scenario_file_is_refused_or_played(text, encoding, length):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.toml").write_bytes(text.encode(encoding, "replace")[:length])
        return refused_or_played(lambda: new_game("1914", Path(folder, "a.toml"), seed=1))


CHANGES = [
    *("round = 3", "turn = italy", "armistice = on", "round = on", "turn = 3"),
    *(f"options. {key} = 1" for key in schema.Options.model_fields),
    "units. Poland . russia = { infantry = 2 , tank = 1 }",
    "units. SZ 9 . britain . transport = 2",
    "unit_types. tank . move = 2",
    "control. Serbia = austria",
    "treasury. germany = 40",
    "map.values. Serbia = 6",
    "map.capitals. germany = Kiel",
    "map.add_borders = [ [ Berlin , Serbia ] ]",
    "victory. central .territories = [ Poland , Serbia ]",
    "bid. central = 6",
]


@fuzz(st.lists(mistyped(CHANGES, KEYS), min_size=1, max_size=2), accepted=0.1)
def test_changes_are_refused_or_played(pairs):
    return refused_or_played(
        lambda: Game.start(SPEC, load_setup(SPEC, None, read_changes(pairs)), 1)
    )


standard = cache(lambda: load_setup(SPEC))
forces = mistyped(["6 infantry , 2 artillery , 1 tank , 3 fighter", "1 infantry"], ["and", "x"])


@fuzz(forces, forces, accepted=0.2)
def test_a_battle_is_refused_or_has_odds_that_add_up(attacker, defender):
    try:
        odds = battle_odds(attacker, defender, standard())
    except InputError as error:
        assert str(error).startswith(("attacker: ", "defender: "))
        return False
    assert abs(odds.captured + odds.contested + odds.repelled - 1) < 1e-9
    return True
