"""Forcing, forbidding and watching."""

import json
import pickle

import pytest

from petrograd.agents.arena import Pairing
from petrograd.agents.behaviours import steer, steering, summarize_play, watch
from petrograd.agents.behaviours.stats import means
from petrograd.agents.registry import AgentRegistry
from petrograd.envs import InputError
from petrograd.envs.core.io.scenarios import load_setups
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.ww1.board import KINDS, PLACES

GAMES = ("1914", "red-and-white")
CENTRAL, ALLIES = RED, WHITE = 0, 1


def pairing(game, a="script", b="script", cap=12, scenario=None, **changes):
    registry = AgentRegistry(game)
    setups = load_setups(registry.spec, scenario, changes)
    return Pairing(registry, registry.player(a), registry.player(b), setups, cap, 5, False)


def stats_of(game, *behaviours, games=3, **settings):
    return watch(steer(pairing(game, **settings), behaviours), range(1, games + 1))[1]


def bought(stats, side):
    return {KINDS[kind] for kind, _ in means(stats, "bought", side)}


def revolutions(stats):
    return sum(count for key, count in stats.items() if key[:2] == ("revolution", "winner"))


class Last:
    def choose(self, game):
        return game.legal_actions()[-1]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("agent", ["script", "random", Last()])
def test_watching_changes_no_game(game, agent):
    plain = pairing(game, b=agent, cap=3)
    assert watch(plain, [1, 2])[0] == list(plain.play([1, 2]))


def test_a_game_longer_than_the_buffer_is_watched_whole():
    long = pairing("1914", "random", "random", cap=20)
    games = steering._SteeredGames(long, watched=True)
    next(long.play_in(games, [1]))
    journal, events = games.take_journal(), long.replay(1).events
    assert len(journal) > games.hook_data["buffer"].size
    assert journal["kind"].tolist() == [event.kind for event in events]


@pytest.mark.parametrize(
    ("game", "text"),
    [("1914", "Germany buys only infantry"), ("red-and-white", "White keeps its distance")],
)
def test_a_steered_game_replays_and_travels(game, text):
    steered = steer(pairing(game, cap=10 if game != "1914" else 2), [text])
    (result,) = steered.play([1])
    assert list(pickle.loads(pickle.dumps(steered)).play([1])) == [result]
    next(steered.play_in(games := steering._SteeredGames(steered, watched=False), [1]))
    assert steered.replay(1).position() == games.game(0).position()
    assert steered.replay(1).position() != pairing(game, cap=steered.cap).replay(1).position()


def test_purchases_are_forced_and_forbidden():
    assert {"transport", "artillery"} <= bought(stats_of("1914"), ALLIES)
    stats = stats_of("1914", "The Allies don't buy ships or artillery.", "central buy only tanks")
    assert bought(stats, ALLIES) <= {"infantry", "fighter"}
    assert bought(stats, CENTRAL) == {"tank"}


@pytest.mark.parametrize("agent", ["script", "random"])
def test_a_share_of_the_money_is_kept_to(agent):
    text = "Austria, Germany and Turkey spend 50% on fighters", "Allies spend at most half on inf"
    stats = stats_of("1914", *text, a=agent, b=agent, cap=1, games=1)
    assert stats["bought", CENTRAL, KINDS.index("fighter"), 1] >= 2 + 3 + 1
    assert stats["bought", ALLIES, KINDS.index("infantry"), 1] <= 4 + 4 + 5 + 2 + 3


def test_a_closed_border_is_not_crossed():
    key = "moved", CENTRAL, PLACES.index("Vienna"), PLACES.index("Galicia")
    assert stats_of("1914")[key]
    assert not stats_of("1914", "Austria never crosses between Galicia and Vienna")[key]


def test_a_spared_power_is_not_attacked():
    key = "attacks", CENTRAL, PLACES.index("Poland")
    assert stats_of("1914", cap=5)[key]
    assert not stats_of("1914", "the Central Powers never attack Russia", cap=5)[key]


def test_a_march_takes_troops_to_its_aim():
    key = "moved", CENTRAL, PLACES.index("Hanover"), PLACES.index("Kiel")
    assert stats_of("1914", "Germany marches on Denmark", cap=1)[key] > stats_of("1914", cap=1)[key]


@pytest.mark.parametrize("rule", ["printed", "errata"])
def test_an_avoided_revolution_never_comes(rule):
    settings = {"games": 6, "cap": 16, "options.revolution": rule}
    assert revolutions(stats_of("1914", **settings))
    assert not revolutions(stats_of("1914", "the Central Powers avoid the revolution", **settings))


def test_a_sought_revolution_overrules_a_script_that_shuns_it():
    settings = {"games": 6, "cap": 16, "a": "script:moscow"}
    assert not revolutions(stats_of("1914", **settings))
    assert revolutions(stats_of("1914", "the Central Powers seek the revolution", **settings))


def test_a_behaviour_gives_way_to_a_rule():
    """G6: Austria must attack Serbia."""
    stats = stats_of("1914", "Austria stays out of Serbia", cap=1, games=1)
    assert stats["attacks", CENTRAL, PLACES.index("Serbia")] == 1


def test_a_unit_that_never_fires_inflicts_nothing():
    (setup,) = pairing("red-and-white").setups.values()
    key = "dealt", PieceNames(setup.document).index("Mortars")
    assert stats_of("red-and-white", games=10)[key]
    assert not stats_of("red-and-white", "the Mortars never fire", games=10)[key]


def test_charges_are_forced_and_forbidden():
    def charges(*text):
        return stats_of("red-and-white", *text, games=30)["charges", WHITE]

    assert charges("White never charges") == 0 < charges() < charges("White always charges")


def test_an_objective_is_sought_and_shunned():
    far = {"objectives.Farm": {"at": [4, 3]}, "games": 10}
    assert stats_of("red-and-white", "White makes for the Farm", **far)["took", WHITE, 3] == 10
    assert stats_of("red-and-white", "White stays away from Farm", **far)["took", WHITE, 3] == 0


def test_a_name_may_hold_the_words_of_a_behaviour():
    name = "Never fires at dawn"
    unit = {f"red.{name}": {"type": "infantry", "at": [44, 4]}}
    assert steer(pairing("red-and-white", **unit), [f"{name} never moves"]).behaviours


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("1914", "Germny buys no ships", "did you mean 'germany'"),
        ("1914", "Germany buys no zeppelins", "unknown unit type"),
        ("1914", "Germany spends 140% on tanks", "0% to 100%"),
        ("1914", "Germany spends half on ships", "one kind"),
        ("1914", "Russia declines the armistice", "only the Central Powers"),
        ("1914", "win the war", "cannot read it"),
        ("1914", "x " * 200, "at most 200"),
        ("red-and-white", "Red tanks never move", "has no Red tanks"),
        ("red-and-white", "White makes for Moscow", "unknown objective"),
    ],
)
def test_words_that_cannot_be_obeyed_are_refused(game, text, cause):
    with pytest.raises(InputError, match=cause):
        steer(pairing(game), [text])


@pytest.mark.parametrize("game", GAMES)
def test_a_summary_of_play_accounts_for_every_game(game):
    watched = pairing(game, cap=40)
    results, stats = watch(watched, range(1, 5))
    (setup,) = watched.setups.values()
    shown = json.loads(json.dumps(summarize_play(watched.registry.spec, setup, stats)))
    assert sum(shown["endings"].values()) == shown["games"] == 4
    assert all(shown["sides"].values()) and shown["map"]["places"]
    came = sum(result.outcome.tallies.get("revolutions", 0) for result in results)
    assert shown["events"].get("revolution", {"games": 0})["games"] == came
