"""Red & White, as the rest of the package knows it."""

from pathlib import Path
from typing import cast

from petrograd.envs.core.spec import Engine, GameSpec
from petrograd.envs.red_and_white import engine
from petrograd.envs.red_and_white.constants import SIDES
from petrograd.envs.red_and_white.observation.features import FEATURES
from petrograd.envs.red_and_white.observation.rules import graph
from petrograd.envs.red_and_white.render.picture import draw
from petrograd.envs.red_and_white.scenario.build_state import build
from petrograd.envs.red_and_white.scenario.field_types import SIDE_ALIASES
from petrograd.envs.red_and_white.scenario.generator import vary
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.scenario.points import describe_armies
from petrograd.envs.red_and_white.scenario.position import position
from petrograd.envs.red_and_white.scenario.saves import (
    pin,
    restore,
    resume,
    spell_out,
    store,
    unpin,
)
from petrograd.envs.red_and_white.scenario.tables import differences_from_house
from petrograd.envs.red_and_white.state import MAX_FACES
from petrograd.envs.red_and_white.text.log import narrate
from petrograd.envs.red_and_white.text.orders import describe, order
from petrograd.envs.red_and_white.text.position import render

SPEC = GameSpec(
    name="red-and-white",
    module=__name__,
    sides=SIDES,
    side_aliases=SIDE_ALIASES,
    env_id="RedAndWhite-v1",
    engine=cast(Engine, engine),
    features=FEATURES,
    die_faces=MAX_FACES,
    scenario_folder=Path(__file__).parent / "scenarios",
    default_scenario="stolichnaya-sidings",
    training_scenarios=(
        "stolichnaya-sidings",
        "capturing-the-dragon",
        "the-evacuation",
        "tulgas",
        "kakhovka",
    ),
    round_cap=None,  # every scenario has a last turn
    tallies={"broken_armies": "broken"},
    build=build,
    position=position,
    render=render,
    describe=describe,
    order=order,
    narrate=narrate,
    store=store,
    restore=restore,
    resume=resume,
    actor=lambda setup, g: PieceNames(setup.document)[g.actor],
    graph=graph,
    draw=draw,
    vary=vary,
    pin=pin,
    unpin=unpin,
    spell_out=spell_out,
    standard_form=lambda scenario: {key: scenario[key] for key in scenario if key != "tables"},
    differences=differences_from_house,
    summary=describe_armies,
    rule_fields=("over", "winner", "round", "active", "step", "holders", "pieces", "cut_wire"),
    standard="the house tables",
)
