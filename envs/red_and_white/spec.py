"""Red & White, as the rest of the package knows it."""

from pathlib import Path
from typing import cast

from petrograd.envs.core.spec import Engine, GameSpec
from petrograd.envs.red_and_white import engine
from petrograd.envs.red_and_white.kinds import SIDES
from petrograd.envs.red_and_white.observation.columns import FEATURES
from petrograd.envs.red_and_white.picture import draw
from petrograd.envs.red_and_white.setup.build import build
from petrograd.envs.red_and_white.setup.fields import SIDE_ALIASES
from petrograd.envs.red_and_white.setup.generator import vary
from petrograd.envs.red_and_white.setup.position import position
from petrograd.envs.red_and_white.setup.saving import pin, restore, resume, store, unpin
from petrograd.envs.red_and_white.setup.tables import differences_from_house
from petrograd.envs.red_and_white.text.log import narrate
from petrograd.envs.red_and_white.text.orders import describe, order
from petrograd.envs.red_and_white.text.report import render

SPEC = GameSpec(
    name="red-and-white",
    sides=SIDES,
    side_aliases=SIDE_ALIASES,
    env_id="RedAndWhite-v0",
    engine=cast(Engine, engine),
    features=FEATURES,
    die_faces=10,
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
    draw=draw,
    vary=vary,
    pin=pin,
    unpin=unpin,
    differences=differences_from_house,
    standard="the house tables",
)
