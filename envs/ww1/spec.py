"""1914, as the rest of the package knows it."""

from pathlib import Path
from typing import cast

from petrograd.envs.core.spec import Engine, GameSpec
from petrograd.envs.ww1 import engine
from petrograd.envs.ww1.analysis.other_rules import allows
from petrograd.envs.ww1.board import POWERS, SIDE_ALIASES
from petrograd.envs.ww1.observation.features import FEATURES
from petrograd.envs.ww1.observation.graph import graph
from petrograd.envs.ww1.render.picture import draw
from petrograd.envs.ww1.scenario.build_rules import last_round
from petrograd.envs.ww1.scenario.build_state import build
from petrograd.envs.ww1.scenario.differences import cautions, differences
from petrograd.envs.ww1.scenario.generator import vary
from petrograd.envs.ww1.scenario.position import position, render
from petrograd.envs.ww1.scenario.printed_data import pin, spell_out, unpin
from petrograd.envs.ww1.scenario.saves import restore, resume, store
from petrograd.envs.ww1.text.descriptions import describe
from petrograd.envs.ww1.text.log import narrate
from petrograd.envs.ww1.text.orders import give_order

SPEC = GameSpec(
    name="1914",
    module=__name__,
    sides=("central", "allies"),
    side_aliases=SIDE_ALIASES,
    env_id="WW1-v1",
    engine=cast(Engine, engine),
    features=FEATURES,
    die_faces=6,
    scenario_folder=Path(__file__).parent / "scenarios",
    default_scenario="standard",
    training_scenarios=("even-scripts",),
    round_cap=40,
    last_round=last_round,
    tallies={"revolutions": "armistice"},
    build=build,
    position=position,
    render=render,
    describe=describe,
    order=give_order,
    narrate=narrate,
    store=store,
    restore=restore,
    resume=resume,
    actor=lambda setup, g: POWERS[g.decider],
    graph=graph,
    draw=draw,
    vary=vary,
    pin=pin,
    unpin=unpin,
    spell_out=spell_out,
    standard_form=lambda scenario: {"game": scenario["game"]},
    cautions=cautions,
    differences=differences,
    rule_fields=(
        "over", "winner", "round", "power", "step", "armistice", "bid", "treasury", "income",
        "camp", "control", "units", "ships", "bought",
    ),
    allows=allows,
)  # fmt: skip
