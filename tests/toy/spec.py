from pathlib import Path

import numpy as np
from pydantic import Field

from petrograd.envs import IllegalOrder
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.schema import Form
from petrograd.envs.core.log import LogLine
from petrograd.envs.core.spec import Features, GameSpec, Setup
from tests.toy import engine

SIDES = ("north", "south")
NOT_STORED = ("dice", "journal", "actions", "n_added", "n_steps")
STORED = [name for name in engine.STATE.names if name not in NOT_STORED]


class Options(Form):
    goal: int = Field(40, ge=1, le=1000)


class Scenario(Form):
    game: str
    options: Options = Options()


def build(document):
    rules = np.array([(validated(Scenario, document).options.goal,)], engine.RULES)
    return Setup(document, rules, np.zeros(1, engine.STATE))


def order(setup, g, text, seated):
    if not text.isdecimal() or int(text) >= g.n_candidates:
        raise IllegalOrder("no such raid")
    engine.play(g, setup.rules[0], int(text))


def restore(setup, g, stored):
    for name in STORED:
        g[name] = stored[name]


SPEC = GameSpec(
    name="raids",
    module=__name__,
    sides=SIDES,
    env_id="Raids-v0",
    engine=engine,
    features=Features(("own", "enemy"), ("prize", "difficulty"), ("loot",), engine.MAX_RAIDS, 2),
    die_faces=6,
    scenario_folder=Path(__file__).with_name("scenarios"),
    default_scenario="long",
    training_scenarios=("long", "short"),
    round_cap=60,
    tallies={"jackpots": "jackpot"},
    build=build,
    position=lambda setup, g: {**setup.document, "loot": g.loot.tolist()},
    render=lambda setup, g: f"round {g.round}: north {g.loot[0]}, south {g.loot[1]}",
    describe=lambda setup, g, raid: f"raid for {g.prize[raid]} on a {g.difficulty[raid]}",
    order=order,
    narrate=lambda setup, events: [
        LogLine(depth=0, text=f"{SIDES[e.who]} wins {e.amount}") for e in events
    ],
    store=lambda setup, g: {name: g[name].tolist() for name in STORED},
    restore=restore,
    rule_fields=("over", "winner", "loot"),
    allows=lambda setup, g, raid: True,
    draw=lambda setup, g: np.full((8, 8, 3), g.round, np.uint8),
)
