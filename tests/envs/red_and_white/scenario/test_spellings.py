"""A scenario as people type it reads as the clean one, and nothing in it is ignored."""

from tomllib import loads

import pytest

from petrograd.envs import InputError, new_game
from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.core.jit.structs import as_bytes
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.scenario.lengths import numbers_in
from petrograd.envs.red_and_white.spec import SPEC
from petrograd.web.red_and_white.editor import tools
from tests.envs.red_and_white.positions import LANE, RAILS, Field, area, barrage, inf, line, unit

CLEAN = """
game = "red-and-white"
title = "1919"
table = [48, 36]
home = { red = "north", white = "south" }
terrain = [
    { kind = "woods", area = [1, 1, 5, 5.5] },
    { kind = "river", line = [[0, 30], [48, 30]], width = 3 },
]
exits = [{ at = [0, 10], types = ["truck", "armoured car"] }]
[objectives]
"Old Mill" = { at = [9, 9], value = 2 }
[red]
Austin = { type = "armoured car", at = [30, 20], facing = 45, arrives = 2, arrives_on = [1, 4] }
Guns = { type = "battery", guns = "heavy", at = [34, 20], limbered = true, facing = 90 }
[white]
"Don Cossacks" = { type = "cavalry", at = [10, 20], attached = ["tchanka", "priest"] }
Truck = { type = "truck", at = [14, 20], status = ["immobile"] }
Maxims = { type = "mg company", aboard = "Truck" }
[tables]
fire.hmg.long = 30
vehicles.armoured_car.points = 3
saves.soft_cover.bullet = 4
army_morale = { shares = [50], breaks_on = [1] }
"""
TYPED = """
Game = " Red & White "
Name = 1919
TABLE = '48" x 36"'
Home = { Bolsheviks = "N", Whites = " South" }
Terrain = [
    { type = "Forest", area = '1, 1, 5, 5.5"' },
    { Kind = "rivers", Line = ["0, 30", { x = 48, y = "30 in" }], width = "3\u2033" },
]
exit = { at = "(0, 10)", type = "Lorries and armored cars", side = "both" }
[Objective]
" Old   Mill " = { position = [9, 9], points = " 2 ", held-by = "neither" }
[Reds]
Austin = { kind="Armored Cars", at = [30.0, "20"], facing="NE", arrives = 2.0, arrivesOn = "1-4" }
Guns = { type = "artillery", gun = "Heavy guns", at = "34 20", limbered="Yes", facing="90\u00b0" }
["White Army"]
"Don\u00a0Cossacks" = { type = "CAVALRY", at = [10, 20], attached = "Tachankas, priest" }
Truck = { type = "lorry", at = [14, 20], status = "broken down" }
Maxims = { type = "Machine-gun companies", aboard = "w2" }
[Tables]
Fire."Heavy machine guns".Long = '30"'
vehicle."armored cars"."damage points" = 3
save.soft.bullets = 4
"Army morale" = { shares = ["50 %"], breaks_on = [1] }
"""
SMALL = {"red": {"A": inf(30)}, "white": {"X": inf(10)}}


def built(tmp_path, text, changes=None):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    setup = load_setup(SPEC, tmp_path / "mine.toml", changes)
    return setup.document, as_bytes(setup.rules).tobytes(), as_bytes(setup.state).tobytes()


def test_a_typed_scenario_is_the_clean_one(tmp_path):
    assert built(tmp_path, TYPED) == built(tmp_path, CLEAN)


def test_the_editor_opens_a_typed_scenario_as_the_clean_one(tmp_path):
    typed, clean = (tools.draft({"scenario": loads(text)}) for text in (TYPED, CLEAN))
    assert typed == clean
    assert built(tmp_path, tools.as_toml({"scenario": typed})) == built(tmp_path, CLEAN)


def test_a_change_finds_its_key_however_either_is_spelt(tmp_path):
    typed = {"Bolsheviks.GUNS.at": "36, 20", "tables.vehicles.Armored Car.points": "4"}
    clean = {"red.Guns.at": [36, 20], "tables.vehicles.armoured_car.points": 4}
    wanted = built(tmp_path, CLEAN.replace("34, 20", "36, 20").replace("points = 3", "points = 4"))
    assert built(tmp_path, CLEAN, typed) == built(tmp_path, TYPED, clean) == wanted


def test_none_takes_a_key_away():
    changes = {"white.officers.aboard": "none", "white.officers.at": "3, 30"}
    game = new_game(SPEC.name, load_setup(SPEC, "stolichnaya-sidings", changes).document, 1)
    assert game.position()["white"]["Officers"]["at"] == [3, 30]


def test_keys_that_differ_by_a_plural_stay_apart():
    scenario = SMALL | {"table": [40, 30], "turns": 5, "red": {"Gun": inf(30), "Guns": inf(35)}}
    changes = {"turn": 2, "tables.exposed_bonus": 2, "red.gun.quality": "raw"}
    document = load_setup(SPEC, scenario, changes).document
    assert [document[key] for key in ("table", "turn", "turns")] == [[40, 30], 2, 5]
    assert [piece.get("quality") for piece in document["red"].values()] == ["raw", None]


@pytest.mark.parametrize(
    "text", ["", "nan", "inf, 1", "1e3", "1.2.3", "24-23", "6 cm", "6'", "1 ft"]
)
def test_what_is_no_length_in_inches_is_not_guessed_at(text):
    assert numbers_in(text) == []


def red(piece, **keys):
    return {"red": {"A": piece, "B": inf(40)}, **keys}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (red(inf(True)), "red.A.at.1: expected a number, not true"),
        (red(inf(30, facing=True)), "red.A.facing: expected a number"),
        (red(inf(30, arrives=2, arrives_on=True)), "expected a number"),
        (red(inf(30, facing=float("inf"))), "red.A.facing: expected a finite number"),
        (red(inf("nan")), "red.A.at.1: expected a finite number"),
        (red(inf(at="30,5 20,5")), r"red.A.at: expected \[x, y\]"),
        (red(inf(30, facing="nort")), "did you mean 'north'"),
        (red(inf(30, arrives=2, arrives_on=[1, 2, 3])), "the lowest and the highest D6"),
        (red(inf(aboard="Bb")), "red.A: aboard: unknown unit 'Bb'; did you mean 'B'"),
        (red(inf(aboard="B")), "red.B: it can carry no passengers"),
        ({"table": "6 x 4 ft"}, r"table: expected \[width, depth\] in inches"),
        ({"title": "\x1b[2J"}, "title: it holds a control character"),
        ({"red": [inf(30)]}, "red: give each one by its name"),
        # Two things with one name.
        ({"Reds": {"B": inf(40)}}, "'red' is given twice"),
        ({"red": {"A": inf(30), " A": inf(40)}}, "red: the name 'A' is used twice"),
        ({"objectives": {"a": {"at": [1, 1]}}}, "objectives.a: .* twice, here and at red.A"),
        ({"red": {"R2": inf(30), "B": inf(40)}}, "red.R2: it reads as another's tag"),
        ({"red": {"None": inf(30)}}, "stands for no value"),
        ({"tables": {"vehicles": {"lorry": {}, "trucks": {}}}}, "given twice"),
        # Keys that would do nothing.
        (red(unit("leader", 30, quality="elite")), "quality is only for units"),
        (red(unit("leader", 30, facing=0)), "facing is only for units"),
        (red(unit("leader", 30, stands=0)), "stands is only for units"),
        (red(unit("leader", 30, moves_from=3)), "moves_from is only for units"),
        (red(unit("leader", 30, status="immobile")), "a leader can only be"),
        (red(inf(30, loads_per_turn=0)), "loads_per_turn is only for"),
        (red(inf(30, limbered=True)), r'only with attached = \["light gun"\]'),
        (red(inf(30, 20, "light gun", packed=True)), r'only with attached = \["hmg"\]'),
        (red(unit("cavalry", 30, silenced=1)), "silenced is only for"),
        (red(unit("armoured car", 30, guns="light")), "guns is only for"),
        (red(unit("tank", 30, prize=True)), "prize is only for"),
        (red(unit("steamer", 30, grenades=True), terrain=LANE), "grenades is only for"),
        (red(unit("battery", 30, limbered=True, unlimbering=True)), "one of limbered and"),
        (red(unit("steamer", 30, 20, "barge"), terrain=LANE), "a barge is given by barges"),
        (red(inf(30, repair={"by": "B"})), "repair is for a unit that is broken down"),
        (red(inf(30, wins_by_exit=True)), "needs the scenario to have exits"),
        (red(inf(30, status="errand done")), "needs an errand"),
        (red(inf(30, arrives=3, place="on table")), "arrives does nothing"),
        (red(inf(30, aboard="")), "give one of at, aboard and attached_to"),
        ({"exits": {"at": [0, 0], "types": "leader"}}, "exits.1.types.1: unknown unit type"),
        ({"exits": {"at": [0, 0], "types": []}}, "exits.1.types: expected at least 1"),
        (
            red(unit("train", 30), terrain=RAILS, exits={"at": [0, 21], "types": "train"}),
            "exits.1.at: it must lie on the line",
        ),
        ({"terrain": area("wire", 1, 1, 9, 1.4)}, "terrain.1: it covers the centre of no"),
        ({"terrain": line("road", (0, 0), (9, 9), width=4)}, "road takes line, and nothing else"),
        ({"tables": {"fire": {"mortar": {"bombardment": 1}}}}, "only field, medium and heavy"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(changes, message):
    with pytest.raises(InputError, match=message):
        new_game(SPEC.name, {"table": [96, 72]} | SMALL | changes)


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"white.truck.arrives": 11}, "white.Truck.arrives"),
        ({"red.guns.immobile_from": 11}, "red.Guns.immobile_from"),
        ({"red.guns.immobile_from": 5, "red.guns.moves_from": 5}, "red.Guns.moves_from"),
        ({"exits.1.types": "tank"}, "exits.1"),
        ({"terrain.1": area("wire", 1, 29, 5, 31)}, "terrain.1"),
        ({"tables.vehicles.truck.size": "heavy"}, "tables.vehicles.truck.size"),
    ],
)
def test_a_key_that_another_undoes_is_warned_of(changes, key, tmp_path, caplog):
    built(tmp_path, CLEAN)
    assert not caplog.messages
    built(tmp_path, CLEAN, changes)
    [warning] = caplog.messages
    assert f": {key} has no effect: " in warning


def test_a_vehicle_takes_the_keys_for_what_the_tables_give_it():
    tables = {"vehicles": {"armoured car": {"guns": 1, "carries": 4}}}
    car = unit("armoured car", 30, guns="field", loads_per_turn=1)
    profile = load_setup(SPEC, SMALL | red(car, tables=tables)).rules[0].profiles[0]
    assert (profile.weapons[k.GUNS], profile.loads_per_turn) == (k.FIELD_GUN, 1)


def test_a_position_leaves_out_the_silence_of_a_gun_that_is_lost():
    red, white = {"A": inf(20)}, {"X": inf(24, 20, "light gun", silenced=1)}
    field = Field(red, white).do("fire A at X", 10, *[1] * 7, 10).do("take light gun")
    assert "silenced" not in field["X"]
    SPEC.build(field.game.position())


def test_a_position_gives_a_bombarded_area_as_it_was_typed():
    areas = barrage(0.28, 10.94, 4.28, 14.94)
    field = Field({"A": inf(20)}, {"X": inf(30)}, bombardments=areas)
    assert field.game.position()["bombardments"] == areas


@pytest.mark.parametrize(
    ("plain", "signed"),
    [
        ("long = 30", "long = +30"),
        ("long = 30", "long = '+30\"'"),
        ("points = 3", "points = +3"),
        ("bullet = 4", 'bullet = "+4"'),
        ("value = 2", "value = +2"),
        ("at = [9, 9]", "at = [+9, 9]"),
        ("shares = [50]", 'shares = ["+50%"]'),
    ],
)
def test_an_amount_with_a_sign_is_refused(tmp_path, plain, signed):
    with pytest.raises(InputError, match="has a sign"):
        built(tmp_path, CLEAN.replace(plain, signed))


def test_a_modifier_and_a_facing_take_a_sign(tmp_path):
    plain = CLEAN + "exposed_bonus = 2\nmorale = { no_leader = 3, casualties = [-1, 0, 4] }"
    signed = CLEAN.replace("facing = 45", "facing = +45")
    signed += 'exposed_bonus = +2\nmorale = { no_leader = "+3", casualties = [-1, +0,+4] }'
    assert built(tmp_path, signed) == built(tmp_path, plain) != built(tmp_path, CLEAN)


def test_a_sweep_of_signed_modifiers_is_one_of_numbers(petrograd):
    sweep = ("sweep", SPEC.name, "random", "random", "--games", 2, "--vary")
    signed = petrograd.json(*sweep, "tables.morale.no_leader=-1,0,+1")
    assert signed == petrograd.json(*sweep, "tables.morale.no_leader=-1,0,1")
    assert "has a sign" in petrograd.refusal(*sweep, "tables.morale.raw=+1,+2")


def test_check_shows_the_differences_from_the_house_tables(tmp_path, petrograd):
    built(tmp_path, TYPED)
    assert petrograd.text("check", tmp_path / "mine.toml").splitlines()[-7:-3] == [
        "This scenario, compared with the house tables:",
        "  edition = 1, in place of 2",
        "  tables.fire.hmg.long = 30, in place of 24",
        "  tables.saves.soft cover.bullet = 4, in place of 3",
    ]
