from petrograd.agents.registry import make_agent
from petrograd.envs.core.actions import DETAILED
from petrograd.envs.registry import new_game


def test_a_move_is_idle_only_where_it_serves_nothing():
    game, script = new_game("1914", seed=1, actions="detailed"), make_agent("script", "1914", 0)
    column, idle = game.spec.features.for_actions(DETAILED).candidate.index("idle"), {}
    while game.round < 2:
        _, rows = game.features(game.state.side, DETAILED)
        idle |= {game.describe(n): rows[n, column] for n in game.legal_actions()}
        game.step(script.choose(game))

    assert idle["move 1 infantry from Yorkshire to Scotland"]
    assert not idle["move 12 infantry, 2 artillery from Vienna to Bohemia"]  # the enemy is near
    assert not idle["move 4 infantry, 1 artillery from Wales to Yorkshire"]  # toward a transport
    assert all(words.startswith("move") for words in idle if idle[words])
    assert not any("loaded transport" in words for words in idle if idle[words])
    assert any("battleship" in words for words in idle if idle[words])
