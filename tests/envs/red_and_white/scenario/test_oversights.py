"""Scenarios that play, but hold something that can hardly be meant."""

import pytest

from petrograd.envs import load_game, new_game
from petrograd.envs.core.io.scenarios import shipped_scenarios
from petrograd.envs.red_and_white.spec import SPEC
from petrograd.web.red_and_white.editor import tools
from tests.envs.red_and_white.positions import area, inf, line, unit

SMALL = {"game": SPEC.name, "red": {"A": inf(40)}, "white": {"X": inf(30)}}
STRAIT = [area("water", 10, 0, 20, 36)]
BEYOND = {"terrain": STRAIT, "objectives": {"Mill": {"at": [4, 20]}}}
WAY_OUT = {"exits": [{"at": [0, 20], "side": "white"}]}
FERRY = {"X": inf(30), "Ferry": unit("steamer", 19)}
ERRAND = {"at": [4, 20], "points": 1}

FLAWED = [
    ({"red": {"A": inf(40, arrives=11)}}, "red.A.arrives"),
    ({"red": {"A": inf(40, moves_from=11)}}, "red.A.moves_from"),
    ({"red": {"A": inf(40, exit_points=2)}}, "red.A.exit_points"),
    ({"red": {"A": inf(40, wins_by_exit=True)}} | WAY_OUT, "red.A.wins_by_exit"),
    ({"red": {"A": inf(40, errand=ERRAND)}, "terrain": STRAIT}, "red.A.errand"),
    ({"terrain": STRAIT, "objectives": {"Mill": {"at": [19, 20]}}}, "objectives.Mill: it lies in"),
    (BEYOND, "objectives.Mill: no infantry"),
    (
        {
            "white": {"X": unit("tank", 30)},
            "objectives": {"Mill": {"at": [4, 4], "held_by": "red"}},
        },
        "objectives.Mill: no infantry",
    ),
    ({"terrain": STRAIT} | WAY_OUT, "exits.1"),
    (
        {"terrain": [area("woods", 0, 9, 9, 30)], "white": {"X": unit("truck", 30)}} | WAY_OUT,
        "exits.1",
    ),
]
SOUND = [
    {"red": {"A": inf(40, arrives=10, errand=ERRAND)}},
    BEYOND | {"terrain": [*STRAIT, line("road", (0, 9), (48, 9))]} | WAY_OUT,
    BEYOND | {"terrain": [*STRAIT, line("lane", (19, 20), (11, 20))], "white": FERRY},
    {
        "terrain": [*STRAIT, line("road", (0, 9), (48, 9))],
        "objectives": {"Bridge": {"at": [15, 9]}},
    },
    {
        "white": {"X": inf(30, exit_points=2), "Truck": unit("truck", 20)},
        "exits": [{"at": [0, 20], "types": ["truck"]}],
    },
]


@pytest.mark.parametrize(("keys", "start"), FLAWED)
def test_the_editor_objects_and_yet_the_game_plays_and_its_save_opens(
    keys, start, tmp_path, caplog
):
    verdict = tools.check({"scenario": SMALL | keys})
    section, _, rest = start.partition(".")
    assert verdict["plays"] and verdict["thing"]["section"] == section
    assert verdict["problem"].removeprefix("exits ").startswith(rest)
    game = new_game(SPEC.name, SMALL | keys, 1)
    game.save(tmp_path / "save.json")
    assert load_game(tmp_path / "save.json").position() == game.position() and not caplog.messages


@pytest.mark.parametrize("keys", SOUND)
def test_a_bridge_a_ferry_or_a_lift_is_a_way(keys):
    """T4, V5, W2."""
    assert tools.check({"scenario": SMALL | keys})["problem"] is None


def test_a_file_is_warned_of(tmp_path, caplog):
    (tmp_path / "mine.toml").write_text(tools.as_toml({"scenario": SMALL | BEYOND}), "utf-8")
    new_game(SPEC.name, tmp_path / "mine.toml")
    [warning] = caplog.messages
    assert "mine.toml: objectives.Mill: no infantry or cavalry can get there" in warning


def test_no_shipped_or_generated_scenario_has_one():
    sources = [{"name": name} for name in shipped_scenarios(SPEC)]
    for source in sources + [{"generated": n} for n in range(30)]:
        assert tools.check({"scenario": tools.draft(source)})["problem"] is None
