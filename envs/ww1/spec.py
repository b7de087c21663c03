"""1914, as the rest of the package knows it."""

from pathlib import Path
from typing import cast

from petrograd.envs.core.spec import Engine, GameSpec
from petrograd.envs.ww1 import engine
from petrograd.envs.ww1.board import SIDE_ALIASES
from petrograd.envs.ww1.differences import cautions, differences
from petrograd.envs.ww1.drawing import draw
from petrograd.envs.ww1.narration import narrate
from petrograd.envs.ww1.observation import FEATURES
from petrograd.envs.ww1.opening import build
from petrograd.envs.ww1.position import position, render
from petrograd.envs.ww1.printed import pin, unpin
from petrograd.envs.ww1.rulebook import last_round
from petrograd.envs.ww1.saving import restore, resume, store
from petrograd.envs.ww1.typed_orders import give_order
from petrograd.envs.ww1.variations import vary
from petrograd.envs.ww1.wording import describe

SPEC = GameSpec(
    name="1914",
    sides=("central", "allies"),
    side_aliases=SIDE_ALIASES,
    env_id="WW1-v0",
    engine=cast(Engine, engine),
    features=FEATURES,
    die_faces=6,
    scenario_folder=Path(__file__).parent / "scenarios",
    default_scenario="standard",
    training_scenarios=("even",),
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
    draw=draw,
    vary=vary,
    pin=pin,
    unpin=unpin,
    cautions=cautions,
    differences=differences,
)
