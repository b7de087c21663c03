"""Exact odds, against sums worked on paper and against the engine's own battles."""

from collections import Counter
from math import sqrt

import pytest

from petrograd.envs.core.dice import seed_dice
from tests.envs.ww1.positions import Table

OUTCOMES = ("captured", "contested", "repelled")

# With one fighter each, a decisive air round is won 2 times in 5, lost 2 in 5 and mutual 1 in 5.
AIR_WON = (5 / 9, 4 / 9, 0)
AIR_LOST = (0, 1 / 3, 2 / 3)
AIR_MUTUAL = (1 / 6, 1 / 3, 1 / 2)
AIR = tuple((2 * w + 2 * x + m) / 5 for w, x, m in zip(AIR_WON, AIR_LOST, AIR_MUTUAL, strict=True))


@pytest.mark.parametrize(
    ("attacker", "defender", "expected"),
    [
        ("1 infantry", "1 infantry", (1 / 6, 1 / 3, 1 / 2)),
        ("1 infantry, 1 artillery", "1 infantry", (3 / 4, 1 / 4, 0)),
        ("2 infantry", "2 infantry", (1 / 9 * 3 / 4, 8 / 9 * 3 / 4, 1 / 4)),
        ("1 infantry, 1 tank", "2 infantry", (1 / 9, 8 / 9, 0)),
        ("1 infantry", "1 infantry, 1 tank", (0, 5 / 12, 7 / 12)),
        ("1 infantry, 1 artillery, 1 fighter", "1 infantry", (8 / 9, 1 / 9, 0)),
        ("1 infantry, 1 fighter", "1 infantry, 1 fighter", AIR),
    ],
)
def test_odds_equal_the_sums_worked_out(petrograd, attacker, defender, expected):
    odds = petrograd.json("odds", attacker, defender)
    assert [odds[outcome] for outcome in OUTCOMES] == pytest.approx(expected, abs=1e-12)


def test_odds_follow_changed_unit_values(petrograd):
    odds = petrograd.json("odds", "1 inf", "1 inf", "--set", "unit_types.infantry.attack=6")
    assert odds == pytest.approx(
        {
            "captured": 0.5,
            "contested": 0,
            "repelled": 0.5,
            "attacker_losses": 1.5,
            "defender_losses": 3,
        }
    )


@pytest.mark.parametrize(
    ("attacker", "defender"),
    [
        ("2 infantry, 1 artillery, 1 tank, 2 fighter", "2 infantry, 1 artillery, 1 fighter"),
        ("1 infantry, 2 artillery, 1 fighter", "1 infantry, 2 artillery, 2 fighter"),
    ],
)
def test_odds_agree_with_battles_fought_by_the_engine(petrograd, attacker, defender):
    battles, odds = 1500, petrograd.json("odds", attacker, defender)
    table = Table("germany", {"Poland": f"germany {attacker}; russia {defender}"})
    start, seen = table.play("attack Poland").game, Counter()
    for seed in range(battles):
        game = start.copy()
        seed_dice(game.state.dice, seed)
        game.order("end turn")
        position = game.position()
        left = position["units"].get("Poland", {})
        seen[OUTCOMES[2 if "germany" not in left else len(left) - 1]] += 1
    for outcome in OUTCOMES:
        chance = odds[outcome]
        assert abs(seen[outcome] / battles - chance) <= 4 * sqrt(chance * (1 - chance) / battles)


def test_the_largest_battles_odds_sum_to_one(petrograd):
    odds = petrograd.json(
        "odds", "600 infantry, 300 artillery, 90 tanks, 10 fighters", "440 infantry, 8 fighters"
    )
    assert sum(odds[outcome] for outcome in OUTCOMES) == pytest.approx(1)
    assert 0.05 < odds["captured"] < 0.95


@pytest.mark.parametrize(
    ("attacker", "defender", "cause"),
    [
        ("2 artillery", "1 infantry", "attacker: a force on land needs at least one infantry"),
        ("1 infantry", "1 infantry, 1 cruiser", "defender: ships take no part"),
        ("1 infantri", "1 infantry", "did you mean 'infantry'"),
        ("", "1 infantry", "write units as in"),
        ("1 infantry", "0 infantry", "names no units"),
        ("1001 infantry", "1 infantry", "at most 1000 units"),
        ("9" * 5000 + " infantry", "1 infantry", "attacker: "),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_force_is_refused_with_its_cause(petrograd, attacker, defender, cause):
    assert cause in petrograd.refusal("odds", attacker, defender)
