"""Damaged scenarios and garbled orders: a clear error or a game that plays on."""

import copy
import json
import random
import tempfile
import tomllib
from functools import cache
from pathlib import Path

import numpy as np
from hypothesis import strategies as st

from petrograd.envs import IllegalOrder, InputError, new_game
from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.core.jit.structs import as_bytes
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.checks import check_position
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.scenario.schema import Piece, Scenario
from petrograd.envs.red_and_white.scenario.tables import house_tables
from petrograd.envs.red_and_white.spec import SPEC
from petrograd.envs.red_and_white.state import STATUSES
from petrograd.envs.red_and_white.text.grammar import FORMS
from petrograd.web.red_and_white.editor import tools
from tests.envs.red_and_white.positions import area, cav, inf, line, unit
from tests.fuzzing import fuzz

# A little of everything, on a small table, where the armies meet at once.
SKIRMISH = {
    "game": SPEC.name,
    "title": "Skirmish",
    "table": [24, 18],
    "turns": 3,
    "home": {"red": "west", "white": "east"},
    "terrain": [
        area("woods", 9, 10, 13, 13), area("wire", 12, 5, 13, 9), line("road", (0, 7), (24, 7)),
        line("railway", (0, 4), (24, 4)), line("river", (0, 17), (24, 17), width=2),
    ],
    "objectives": {"Mill": {"at": [12, 11], "value": 2, "held_by": "white"}},
    "exits": [{"at": [0, 4], "types": ["armoured train"]}, {"at": [24, 17]}],
    "red": {
        "Foot": inf(8, 10, "hmg", "light gun"),
        "Horse": cav(6, 7, "tchanka"),
        "Train": unit("armoured train", 8, 4, status=["immobile"], repair={"by": "Horse"}),
        "Boat": unit("steamer", 2, 17, barges=1, wins_by_exit=True),
        "Sailors": inf(aboard="Boat"),
        "Chief": unit("leader", attached_to="Foot"),
    },
    "white": {
        "Guns": unit("battery", 20, 7, "observer"),
        "Tank": unit("tank", 15, 7, errand={"at": [5, 5], "points": 1}),
        "Truck": unit("truck", 22, 12, arrives=2, arrives_on=[1, 5]),
        "Maxims": unit("mg company", aboard="Truck"),
        "Cossacks": cav(15, 12),
        "General": unit("leader", 18, 10),
    },
}  # fmt: skip
PIECES = [f"{side}.{name}" for side in k.SIDES for name in SKIRMISH[side]]
NAMES = [key.partition(".")[2] for key in PIECES]


def keys_of(value, start=""):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield f"{start}{key}"
            yield from keys_of(inner, f"{start}{key}.")


def sample(*groups):
    return st.sampled_from([item for group in groups for item in group])


small = st.integers(0, 24)
points = st.lists(small | st.floats(0, 18), min_size=2, max_size=2)
scalars = st.one_of(
    small, st.booleans(), st.none(), st.integers(), st.floats(), st.text(max_size=8),
    sample(NAMES, k.TYPES, k.SPECIALS, k.PLACES, k.STEPS, k.SIDES, k.TERRAIN, k.ROUTES, STATUSES),
    sample(["", "none", "nan", "inf", "1e999", '6"', "3, 4", "1-4", "R1", "WL1", "\ud800", "\0"]),
)  # fmt: skip
anything = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(
            sample(Piece.model_fields, ["x", "y", "by", "area", ""]), inner, max_size=3
        )
    ),
    max_leaves=5,
)
any_key = st.one_of(
    sample(keys_of(SKIRMISH), Scenario.model_fields),
    sample(keys_of({"tables": house_tables().model_dump(mode="json")})),
    st.tuples(sample(PIECES), sample(Piece.model_fields)).map(".".join),
)


# Junk is nearly always refused, so half of the changes only move something.
numeric_key = sample(key for key in keys_of(SKIRMISH) if ".at." in key or ".area." in key)
near_miss = st.tuples(numeric_key, st.integers(0, 18))


def of_a_piece(keys, values):
    return st.tuples(st.tuples(sample(PIECES), sample(keys.split())).map(".".join), values)


# Changes that are well formed, and so get as far as the position's checks or the engine.
plausible = st.one_of(
    of_a_piece("at", points),
    of_a_piece("aboard attached_to", sample(NAMES, ["none"])),
    of_a_piece("type", sample(k.TYPES)),
    of_a_piece("place", sample(k.PLACES)),
    of_a_piece("status", st.lists(sample(STATUSES), max_size=4)),
    of_a_piece("stands silenced arrives immobile_from loads_per_turn", st.integers(0, 3)),
    of_a_piece("dismounted limbered unlimbering packed command_lost prize", st.just(True)),
    of_a_piece("charge", st.fixed_dictionaries({"defender": sample(NAMES), "start": points})),
    st.tuples(st.just("step"), sample(k.STEPS)),
    st.tuples(st.just("phase"), sample(k.SIDES)),
    st.tuples(sample(key for key in keys_of({"tables": house_tables().model_dump(mode="json")})
                     if key.count(".") == 3), sample([0, 1, 10])),
)  # fmt: skip


def play_on(game, seed=0):
    """Play to the end at random. The position holds, reads back, and can be put into words."""
    chance, registry = random.Random(seed), PieceNames(game.setup.document)
    while not game.over:
        assert game.legal_actions()
        assert np.isfinite(game.state.figures[: game.state.n_candidates]).all()
        game.step(chance.choice(game.legal_actions()))
    check_position(game.state, game.rules, registry)
    again = SPEC.build(json.loads(json.dumps(game.position())))
    assert SPEC.position(again, again.state[0]) == game.position()
    assert game.log()[-1] in str(game)


def loads_or_is_refused(scenario, changes=None):
    try:
        document = load_setup(SPEC, scenario, changes).document
    except InputError as error:
        assert 0 < len(str(error)) < 600
        return False
    play_on(new_game(SPEC.name, document, seed=1))
    return True


@fuzz(st.lists(near_miss | st.tuples(any_key, anything), min_size=1, max_size=2), accepted=0.1)
def test_any_value_for_any_key(changes):
    return loads_or_is_refused(SKIRMISH, dict(changes))


@fuzz(st.lists(plausible, min_size=1, max_size=3), accepted=0.15)
def test_any_well_formed_change(changes):
    return loads_or_is_refused(SKIRMISH, dict(changes))


cut = st.tuples(st.floats(0, 1), st.integers(0, 6), st.binary(max_size=3))
keystroke = st.tuples(st.floats(0, 1), st.just(0), sample([b" ", b"s", b"0", b"\n"]))


@fuzz(st.lists(cut | keystroke, min_size=1, max_size=2), accepted=0.08)
def test_any_damage_to_a_file(cuts):
    data = tools.as_toml({"scenario": SKIRMISH}).encode()
    for share, length, inserted in cuts:
        at = int(share * len(data))
        data = data[:at] + inserted + data[at + length :]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "damaged.toml")).write_bytes(data)
        return loads_or_is_refused(path)


@fuzz(
    near_miss | st.tuples(sample(keys_of(SKIRMISH), Scenario.model_fields), anything), accepted=0.1
)
def test_the_editor_refuses_a_draft_or_writes_it_as_it_reads_it(change):
    key, value = change
    holder = scenario = copy.deepcopy(SKIRMISH)
    *path, last = (int(part) - 1 if part.isdecimal() else part for part in key.split("."))
    for part in path:
        holder = holder[part]
    holder[last] = value
    try:
        draft = tools.draft({"scenario": scenario})
    except InputError:
        return False
    assert tomllib.loads(tools.as_toml({"scenario": draft})) == draft
    return True


@cache
def positions():
    game, chance, found = new_game(SPEC.name, SKIRMISH, seed=3), random.Random(3), []
    while not game.over:
        found.append(game.copy())
        game.step(chance.choice(game.legal_actions()))
    return found


junk = st.text(max_size=6) | sample(["to", "at", "with", ",", '"', "nan", "1e9", "-0", "9" * 330])
number = st.integers(-2, 26) | st.floats(-1100, 1100).map(lambda x: f"{x:.12f}")
words = st.one_of(
    sample(NAMES, ["Mill", "R1", "W2", "RL1", "north-south"], k.SPECIALS),
    st.tuples(number, number).map(lambda at: f"{at[0]}, {at[1]}"),
    junk,
)


@fuzz(
    st.integers(0, 999),
    sample(FORMS),
    st.lists(words, min_size=3, max_size=3),
    st.data(),
    accepted=0.25,
)
def test_any_order(n, form, fillers, data):
    game = positions()[n % len(positions())].copy()
    if data.draw(st.booleans()):
        typed = [fillers.pop() if word.isupper() else word for word in form[0].split()]
    else:
        typed = game.describe(n % len(game.legal_actions())).split()
        at = data.draw(st.integers(0, len(typed)))
        end = at + data.draw(st.integers(0, 2))
        shouted = [word.upper() for word in typed[at:end]]
        typed[at:end] = data.draw(st.sampled_from([shouted, fillers[:1]]))
    before = as_bytes(game.state_array).copy()
    try:
        game.order(" ".join(typed))
    except IllegalOrder as error:
        assert (as_bytes(game.state_array) == before).all()
        assert len(str(error)) < 600
        return False
    play_on(game)
    return True
