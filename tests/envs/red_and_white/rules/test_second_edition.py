"""Where the second edition's house rules differ from the first's, which the other files play by."""

import pytest

from tests.envs.red_and_white.positions import Field, area, barrage, cav, inf, unit, volley

LED = {"A": inf(20), "B": inf(20, 30), "L": unit("leader", attached_to="A")}


@pytest.mark.parametrize(
    ("firer", "dice", "short", "short_hit", "long", "long_hit"),
    [
        (inf(20), 8, 6, 9, 15, 10),
        (unit("mg company", 20), 9, 9, 9, 24, 10),
        (unit("armoured car", 20), 3, 9, 9, 18, 10),
        (unit("mortar", 20), 4, 12, 9, 24, 10),
        (unit("battery", 20, guns="light"), 2, 12, 7, 30, 9),
        (unit("battery", 20, guns="field"), 2, 12, 6, 48, 9),
        (unit("battery", 20, guns="medium"), 2, 12, 6, 60, 8),
        (unit("battery", 20, guns="heavy"), 4, 12, 8, 72, 9),
    ],
)
def test_the_fire_chart(firer, dice, short, short_hit, long, long_hit):
    """F3"""
    for inches, hit in ((short, short_hit), (short + 0.1, long_hit), (long, long_hit)):
        assert volley(firer, inf(20 + inches), hit, edition=2) == (dice, dice)
        assert volley(firer, inf(20 + inches), hit - 1, edition=2) == (dice, 0)
    far = Field(
        {"A": firer, "B": inf(90, 60)}, {"X": inf(20.1 + long), "Y": inf(90, 66)}, edition=2
    )
    far.refuses("fire A at X", "F2")


@pytest.mark.parametrize(
    ("edition", "charging", "hit"), [(2, False, 8), (2, True, 9), (1, True, 8)]
)
def test_cavalry_is_no_easier_to_hit_while_it_charges(edition, charging, hit):
    """F4"""
    charge = {"charge": {"defender": "A", "start": [34, 20]}} if charging else {}
    keys = {"edition": edition, "phase": "white", "step": "defensive fire"}
    for die, hits in ((hit, 8), (hit - 1, 0)):
        assert volley(inf(20), cav(22, **charge), die, **keys) == (8, hits)


@pytest.mark.parametrize(
    ("terrain", "bullet", "shell"), [("clear", 5, 4), ("woods", 7, 5), ("trench", 8, 7)]
)
def test_even_open_ground_gives_a_save(terrain, bullet, shell):
    """F6"""
    keys = {"edition": 2, "terrain": [area(terrain, 29, 0, 40, 40)]}
    for firer, misses, save in ((inf(20), 7, bullet), (unit("battery", 20), 1, shell)):
        for die, stands in ((save, 8), (save + 1, 7)):
            field = Field({"A": firer}, {"X": inf(30)}, **keys)
            assert field.do("fire A at X", 10, *[1] * misses, die)["X"]["stands"] == stands


def test_a_leader_takes_two_phases_to_change_its_unit():
    """P1 P2"""
    field = Field(LED, step="leaders", edition=2).refuses("attach L to B", "P2")
    assert "attached_to" not in field.always(6, "move L to 20, 30")["L"]
    field.refuses("attach L to B", "G7").until("white", "leaders").until("red", "leaders")
    assert field.do("attach L to B")["L"]["attached_to"] == "B"


@pytest.mark.parametrize(("edition", "order"), [(1, "attach L to B"), (2, "move L to 20, 30")])
def test_an_agent_is_offered_the_change_that_the_edition_allows(edition, order):
    """P2 G8"""
    game = Field(LED, step="leaders", edition=edition).game
    menu = [game.describe(action) for action in game.legal_actions()]
    assert order in menu and any(text.startswith("attach") for text in menu) == (edition == 1)


@pytest.mark.parametrize(("guns", "bonus"), [("field", 3), ("medium", 4), ("heavy", 5)])
def test_one_battery_is_likely_to_bring_a_bombardment_down(guns, bonus):
    """B3 B5 Q2"""
    white = {"G": unit("battery", 60, guns=guns)}
    field = Field({"A": inf(20)}, white, "bombardment", edition=2)
    assert field.do("bombard 20, 20 with G", 2, 4).said(
        f"total of {6 + 2 * bonus}, needing 12: it comes down"
    )


@pytest.mark.parametrize(("die", "pinned"), [(4, False), (5, True)])
def test_moving_on_under_bombardment_is_a_harder_test(die, pinned):
    """R3 B9"""
    field = Field({"A": inf(20)}, step="movement", edition=2, bombardments=barrage(18, 18, 22, 22))
    assert field.do("move A to 40, 20", 3, 3, die).has("A", "pinned") == pinned


def test_guns_that_bombard_miss_step_4_but_not_their_own_phase():
    """B19 S5"""
    red, white = {"A": inf(20), "B": inf(50, 40)}, {"G": unit("battery", 60), "X": inf(50, 46)}
    field = Field(red, white, "bombardment", edition=2).do("bombard 20, 20 with G", 6, 6)
    field.until("red", "defensive fire").refuses("fire G at B", "B19").until("white", "fire")
    assert field.always(1, "fire G at B").said("G fires at B")


@pytest.mark.parametrize(("lost", "breaks_on"), [(4, None), (5, 10), (6, 10), (7, 8), (8, 5)])
def test_an_army_holds_until_it_has_lost_half(lost, breaks_on):
    """Y3"""
    white = {f"X{n}": inf(90, 3 * n, place="eliminated" if n < lost else None) for n in range(10)}
    for die in (breaks_on or 10, (breaks_on or 10) - 1):
        keys = {"edition": 2, "army_morale": True, "dice": [die]}
        game = Field({"A": inf(20)}, white, "attacking fire", **keys).game
        assert game.over == (die == breaks_on)
