"""Forecasts, against sums worked on paper and against the battles that the engine then fights."""

from collections import Counter
from math import sqrt

import pytest

from petrograd.envs.ww1.analysis.forecast import after_armistice, land_prospect, sea_battle
from petrograd.envs.ww1.board import PLACES
from tests.envs.ww1.positions import Table, aboard, saved

TRIALS = 400


def fought(game, place, *orders):
    """Who is left in a place, and the price of what each side has lost, in each of many trials."""
    index = PLACES.index(place)
    for seed in range(TRIALS):
        trial = game.with_fresh_dice(seed)
        g, r = trial.state, trial.rules
        before = g.count @ r.usual_cost
        for order in orders:
            trial.order(order)
        yield g.camp_units[:2, index], before - g.count @ r.usual_cost


def near(chance):
    return pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / TRIALS) + 1e-9)


def assault(defenders, cargo, fleet="britain 1 transport, 1 battleship"):
    units = {"Smyrna": defenders, "SZ 19": fleet}
    table = Table("britain", units, cargo=[aboard("SZ 19", "britain", f"britain {cargo}")])
    return table.play(f"offload {cargo} from SZ 19 into Smyrna").game


def test_a_bombardment_adds_its_hits():
    battle, _ = land_prospect(assault("ottoman 1 infantry", "1 infantry"), PLACES.index("Smyrna"))
    # The defender dies unless both miss, and the infantry lives half the time.
    assert (battle.assault, battle.barrage) == (True, 1)
    assert battle.odds.captured == pytest.approx((1 - 2 / 6 * 4 / 6) / 2)


def test_the_odds_of_an_assault_are_those_of_the_engine():
    game = assault("ottoman 1 infantry, 1 artillery", "1 infantry, 1 tank")
    odds = land_prospect(game, PLACES.index("Smyrna"))[0].odds
    trials = list(fought(game, "Smyrna", "end turn"))
    outcomes = Counter((bool(left[0].any()), bool(left[1].any())) for left, _ in trials)
    assert outcomes[False, True] / TRIALS == near(odds.captured)
    assert outcomes[True, True] / TRIALS == near(odds.contested)
    losses = sum(lost for _, lost in trials) / TRIALS
    assert losses[[4, 5]] == pytest.approx([odds.attacker_losses, odds.defender_losses], abs=0.5)


def test_a_forecast_counts_the_army_that_a_minor_will_raise_and_changes_nothing():
    game = Table(round=1).play("move 6 infantry from Budapest to Serbia").game
    before = saved(game)
    battle, _ = land_prospect(game, PLACES.index("Serbia"))
    assert (battle.attackers[:2].tolist(), battle.defenders[:2].tolist()) == ([6, 0], [3, 1])
    assert saved(game) == before


def test_a_landing_behind_a_sea_battle_gets_no_bombardment():
    fleets = "britain 1 transport, 1 battleship; ottoman 1 cruiser"
    game = assault("ottoman 1 infantry", "1 infantry", fleets)
    battle, _ = land_prospect(game, PLACES.index("Smyrna"))
    assert battle.barrage == 0 and battle.odds.captured == pytest.approx(1 / 6)


def test_a_duel_of_cruisers_is_won_one_time_in_three():
    game = Table("britain", {"SZ 9": "britain 1 cruiser; germany 1 cruiser"}).game
    odds = sea_battle(game, PLACES.index("SZ 9")).odds
    assert (odds.captured, odds.repelled, odds.attacker_losses) == pytest.approx((1 / 3, 2 / 3, 6))


def test_the_odds_at_sea_are_those_of_the_engine():
    fleets = "britain 1 battleship, 1 cruiser, 1 transport; "
    fleets += "germany 2 submarine, 1 cruiser, 1 transport"
    game = Table("britain", {"SZ 9": fleets}).game
    odds = sea_battle(game, PLACES.index("SZ 9")).odds
    trials = list(fought(game, "SZ 9", "attack SZ 9", "end turn"))
    assert sum(bool(left[1, 6:].any()) for left, _ in trials) / TRIALS == near(odds.captured)
    losses = sum(lost for _, lost in trials) / TRIALS
    assert losses[[4, 2]] == pytest.approx([odds.attacker_losses, odds.defender_losses], abs=1.5)


@pytest.mark.parametrize("version", ["printed", "errata"])
def test_the_armistice_foreseen_is_the_one_signed(version):
    units = {
        "Moscow": "russia 2 infantry",
        "Poland": "russia 1 infantry; germany 1 infantry",
        "Romania": "russia 1 infantry",
        "SZ 21": "russia 1 cruiser",
    }
    control = dict.fromkeys(("Livonia", "Belarus", "Ukraine"), "germany")
    table = Table("russia", units, control=control, options={"revolution": version})
    foreseen = after_armistice(table.game)[0].position()
    table.play("end turn", *["accept armistice"] * (version == "errata"))
    assert table["armistice"]
    assert [foreseen[key] for key in ("units", "control")] == [table["units"], table["control"]]
