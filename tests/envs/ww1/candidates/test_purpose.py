import pytest

from petrograd.agents.registry import make_agent
from petrograd.envs.core.actions import DETAILED
from petrograd.envs.registry import new_game
from tests.envs.ww1.positions import forces


def column(game, name):
    _, rows = game.features(game.state.side, DETAILED)
    index = game.spec.features.for_actions(DETAILED).candidate.index(name)
    return {game.describe(n): rows[n, index] for n in game.legal_actions()}


def test_a_move_is_idle_only_where_it_serves_nothing():
    game, script = new_game("1914", seed=1, actions="detailed"), make_agent("script", "1914", 0)
    idle = {}
    while game.round < 2:
        idle |= column(game, "idle")
        game.step(script.choose(game))

    assert idle["move 1 infantry from Yorkshire to Scotland"]
    assert not idle["move 12 infantry, 2 artillery from Vienna to Bohemia"]  # the enemy is near
    assert not idle["move 4 infantry, 1 artillery from Wales to Yorkshire"]  # toward a transport
    assert all(words.startswith("move") for words in idle if idle[words])
    assert not any("loaded transport" in words for words in idle if idle[words])
    assert any("battleship" in words for words in idle if idle[words])


@pytest.mark.parametrize(
    ("scenario", "kind", "surplus"),
    [
        ({}, "infantry", False),
        ({}, "fighter", False),
        ({"add_units": {"Vienna": forces("austria 3 fighter")}}, "fighter", True),
        (
            {
                "add_units": {"Vienna": forces("austria 3 fighter")},
                "unit_types": {"fighter": {"cost": 3}},
            },
            "fighter",
            False,
        ),
        ({}, "battleship", False),
        ({"add_units": {"SZ 18": forces("austria 30 battleship")}}, "battleship", True),
    ],
)
def test_a_purchase_is_surplus_where_there_are_enough(scenario, kind, surplus):
    game = new_game("1914", scenario, seed=1, actions="detailed")
    assert column(game, "surplus")[f"buy 1 {kind}"] == surplus


@pytest.mark.parametrize(("fleet", "staying"), [("SZ 9", 0), ("SZ 7", 1)])
def test_an_empty_transport_is_exposed_only_within_an_enemys_reach(fleet, staying):
    units = {"SZ 2": "britain 1 transport", "Canada": "britain 2 infantry"}
    units |= {fleet: "germany 4 battleship"}
    placed = {place: forces(text) for place, text in units.items()}
    scenario = {"turn": "britain", "clear_units": True, "units": placed}
    game, exposed = new_game("1914", scenario, seed=1, actions="detailed"), {}
    while not any(exposed.values()) and game.round < 2:
        exposed = column(game, "exposure")
        game.step(0)

    assert exposed["move 1 empty transport from SZ 2 to SZ 8"] == 1
    assert exposed["keep the empty transports in SZ 2"] == staying
