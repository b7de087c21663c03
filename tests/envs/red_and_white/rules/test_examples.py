"""The worked examples with their dice, and the exact probabilities by trying every roll."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from petrograd.envs import Game
from petrograd.envs.core.jit.structs import duplicate
from tests.envs.red_and_white.positions import Field, area, barrage, cav, inf, melee, unit

HERO = {"L": unit("leader", attached_to="A")}
D6, D10 = range(1, 7), range(1, 11)


def test_activation():
    """E1"""
    red = {"A": inf(20, quality="raw", stands=4)} | HERO
    assert Field(red, step="leaders").do("done", 4).said("A fails to activate, needing 5 or more")
    assert Field(red, step="leaders").do("done", 5).said("A activates, needing 5 or more")


def test_fire():
    """E2 H1"""
    woods = [area("woods", 28, 18, 32, 22)]
    field = Field({"A": inf(20, 20, "hmg")}, {"X": inf(30, 20, "priest")}, terrain=woods)
    field.do("fire A at X", 1, 3, 4, 6, 7, 9, 10, 10, 2, 8, 9, 2, 5, 7, 9, 4, 10, 6)
    assert field.said("A fires at X: 4 hits")
    assert field.said("X saves 1")
    field.do("take priest", 6)
    assert (field["X"]["stands"], field["X"].get("attached")) == (6, None)
    assert field.has("X", "shaken")
    assert field.said("X passes its morale test for its losses, needing 6")


def test_shaken_fire():
    """E3"""
    sides = {"A": inf(20)}, {"X": inf(30, 20, "hmg", stands=7, status="shaken")}
    field = Field(*sides, step="defensive fire").do("fire X at A", 5, *[1] * 6)
    assert len(field.rolled("X fires")) == 3 + 3
    assert not Field(*sides, step="defensive fire").do("fire X at A", 7).said("X fires")


def test_bombardment():
    """E4"""
    white = {
        "G": unit("battery", 60, allied=True),
        "H": unit("battery", 60, 24, guns="heavy", stands=2),
    }
    field = Field({"A": inf(20)}, white, "bombardment").do("bombard 25, 20 with G, H", 2, 3, 3)
    assert field.game.position()["bombardments"] == barrage(23, 18, 27, 22)
    field = Field({"A": inf(20)}, white, "bombardment").do("bombard 25, 20 with G, H", 2, 2, 3)
    assert field.said("a total of 11, needing 12: no effect")
    assert "bombardments" not in field.game.position()


@pytest.mark.parametrize(
    ("die", "x", "pinned", "stands"), [(4, 26, False, 8), (7, 23, True, 8), (9, 23, True, 7)]
)
def test_entering_a_bombardment(die, x, pinned, stands):
    """E5"""
    field = Field({"A": inf(20)}, step="movement", bombardments=barrage(23, 18, 27, 22))
    field.do("move A to 40, 20", 4, 5, die)
    assert (field.at("A"), field.has("A", "pinned"), field["A"]["stands"]) == (
        (x, 20),
        pinned,
        stands,
    )


def indirect(**keys):
    red = {"A": unit("battery", 10, **keys), "O": inf(40, 45, "observer")}
    return Field(red, {"X": inf(40)})


def test_indirect_fire():
    """E6"""
    field = indirect().do("fire A indirectly at X", 3, 4, 8, 5)
    assert (field["X"]["stands"], field["A"]["silenced"]) == (7, 1)


def test_melee():
    """E7"""
    field = melee(cav(20, quality="elite"), inf(22, stands=4), dice=(1, 6), red=HERO)
    assert field.said("A fights X: 3 against 1")
    assert (field["X"]["stands"], field.has("X", "falling_back")) == (2, True)
    line = field.until("red", "movement").said("A activates")
    assert (
        line == "A activates, needing 3 or more (elite +1, heroic leader +1, after a melee -2) [5]"
    )


@pytest.mark.parametrize(("die", "winner"), [(6, None), (7, "red")])
def test_army_morale(die, winner):
    """E8"""
    states = [{"place": "eliminated"}] * 3 + [{"stands": 4}] * 2 + [{}] * 3
    white = {f"X{n}": inf(50, 4 + 3 * n, **keys) for n, keys in enumerate(states)}
    field = Field({"A": inf(5)}, white, "attacking fire", [die], army_morale=True)
    assert field.said("at 50% losses")
    assert field.game.winner == winner


def chance(field, order, dice, happened, arrange=tuple):
    """The exact chance that a test of the state holds after an order, over all its dice.

    `arrange` can make one trial stand for the rolls that differ only in their order.
    """
    game, rolls, count = field.game, Counter(tuple(arrange(roll)) for roll in product(*dice)), 0
    for roll, ways in rolls.items():
        trial = Game(game.spec, game.setup, duplicate(game.state_array))
        trial.force_dice([*roll, *[1] * 20])
        trial.order(order)
        count += ways * bool(happened(trial.state))
    return Fraction(count, rolls.total())


@pytest.mark.parametrize(
    ("piece", "extra", "led", "tenths"),
    [
        (inf(20, quality="elite"), HERO, True, 10),
        (inf(20, quality="elite"), {}, True, 9),
        (inf(20), HERO, True, 9),
        (inf(20), {}, True, 8),
        (inf(20, quality="raw"), {}, True, 7),
        (inf(20), {}, False, 7),
        (inf(20, stands=6), {}, True, 7),
        (cav(20, status="after_melee"), {}, True, 6),
        (inf(20, stands=4), {}, True, 6),
        (inf(20, stands=4), {}, False, 5),
        (inf(20, stands=2), {}, True, 4),
        (inf(20, stands=2), {}, False, 3),
        (inf(20, stands=2, quality="raw"), {}, False, 2),
        (cav(20, stands=2, status="after_melee"), {}, False, 1),
        (cav(20, stands=2, status="after_melee", quality="raw"), {}, False, 0),
    ],
)
def test_the_chances_of_activation(piece, extra, led, tenths):
    field = Field({"A": piece} | extra, step="leaders", led=led)
    active = chance(field, "done", [D10, [9]], lambda g: not g.pieces[0].inactive)
    assert active == Fraction(tenths, 10)


BOMBARDMENTS = {
    ("field", False): (0, 1, 81, 986, 7319),
    ("medium", False): (0, 6, 160, 1261, 7770),
    ("field", True): (0, 6, 160, 1261, 7770),
    ("heavy", False): (0, 15, 206, 1296, 7776),
    ("medium", True): (0, 15, 206, 1296, 7776),
    ("heavy", True): (0, 26, 216, 1296, 7776),
}


@pytest.mark.parametrize(("size", "allied"), BOMBARDMENTS)
@pytest.mark.parametrize("sections", range(1, 6))
@pytest.mark.exhaustive
def test_the_chances_of_bombardment(size, allied, sections):
    white = {
        f"G{n}": unit("battery", 60, 10 + 3 * n, guns=size, allied=allied, stands=2)
        for n in range(sections)
    }
    field = Field({"A": inf(20)}, white | {"Spare": unit("battery", 60, 50)}, "bombardment")
    field.do(f"bombard 25, 20 with {', '.join(white)}")
    expected = Fraction(BOMBARDMENTS[size, allied][sections - 1], 6**sections)
    assert chance(field, "done", [D6] * sections, lambda g: g.n_areas, sorted) == expected


@pytest.mark.parametrize(
    ("allied", "one", "battery", "hits"),
    [(True, 7, (9, 42, 49), 357), (False, 3, (49, 42, 9), 153)],
)
@pytest.mark.exhaustive
def test_the_chances_of_indirect_fire(allied, one, battery, hits):
    order, section = "fire A indirectly at X", indirect(allied=allied, stands=2)
    assert chance(section, order, [D10], lambda g: not g.pieces[0].silenced) == Fraction(one, 10)
    hit = chance(section, order, [D10] * 3, lambda g: g.pieces[3].stands < 8)
    assert hit == Fraction(hits, 1000)
    for made, hundredths in enumerate(battery):
        found = chance(
            indirect(allied=allied),
            order,
            [D10] * 2,
            lambda g, n=made: g.pieces[0].silenced == 2 - n,
        )
        assert found == Fraction(hundredths, 100)


def test_the_other_chances():
    field = Field({"A": inf(20, stands=1)}, {"X": inf(30, 20, "hmg")})
    assert chance(field, "fire A at X", [[10], D10], lambda g: g.picks) == Fraction(1, 10)
    field = Field({"A": inf(25)}, step="movement", bombardments=barrage(23, 18, 27, 22))
    hurt = chance(field, "move A to 40, 20", [[3], [3], D10], lambda g: g.pieces[0].stands < 8)
    assert hurt == Fraction(2, 10)
    # On the flank, elite troops with grenades make up for the -2.
    flanked = inf(22, facing="east", quality="elite", grenades=True)
    for defender, wins in ((inf(22), 15), (flanked, 21)):
        fights = [melee(inf(20), defender, dice=dice) for dice in product(D6, D6)]
        assert sum(fight.has("X", "falling_back") for fight in fights) == wins
