import pytest

from petrograd.agents.registry import make_agent
from petrograd.envs import new_game


def orders(agent, changes, rounds, seed=3):
    game, player = new_game("1914", seed=seed, changes=changes), make_agent(agent, "1914", seed)
    while not game.over and game.round <= rounds:
        yield game.describe(action := player.choose(game))
        game.step(action)


@pytest.mark.parametrize("agent", ["script", "script:spearhead", "script:harvest"])
@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("tank", {"unit_types.tank": {"cost": 3, "first_round": 1}}),
        ("tank", {"unit_types.tank": {"attack": 6, "defence": 5, "first_round": 1}}),
        ("guard", {"unit_types.guard": {"like": "infantry", "attack": 4, "defence": 4}}),
        ("zeppelin", {"unit_types.zeppelin": {"like": "fighter", "cost": 3, "attack": 4}}),
        ("destroyer", {"unit_types.destroyer": {"like": "cruiser", "cost": 3}}),
        ("liner", {"unit_types.liner": {"like": "transport", "carries": 4}}),
    ],
)
def test_a_script_buys_a_unit_that_has_become_good(agent, kind, changes):
    assert sum(text.startswith("buy") and kind in text for text in orders(agent, changes, 3)) >= 3


def test_a_script_shuns_a_unit_that_has_become_bad():
    changes = {"unit_types.artillery.cost": 9, "unit_types.militia": {"like": "inf", "defence": 1}}
    bought = [text for text in orders("script", changes, 3) if text.startswith("buy")]
    assert bought and not [text for text in bought if "artillery" in text or "militia" in text]


@pytest.mark.parametrize("agent", ["script", "hard"])
def test_agents_use_a_longer_move(agent):
    changes = {"options.tank_round": 1, "unit_types.tank.cost": 4}
    changes["add_units.Berlin.germany.tank"] = 4
    games = [list(orders(agent, changes | {"unit_types.tank.move": n}, 5)) for n in (1, 2, 3)]
    assert games[0] != games[1] != games[2]


@pytest.mark.parametrize("cost", [2, 4, 8])
def test_the_price_of_a_submarine_does_not_change_how_a_script_sails(cost):
    def sailings(changes):
        moves = orders("script", changes | {"treasury.germany": 0, "treasury.austria": 0}, 1)
        return [
            text for text in moves if "submarine" in text and not text.startswith(("buy", "place"))
        ]

    assert sailings({"unit_types.submarine.cost": cost}) == sailings({}) != []
