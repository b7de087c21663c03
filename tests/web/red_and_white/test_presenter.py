"""What the Red & White page is told, against what the engine then does."""

import json
import math
import tomllib

import numpy as np
import pytest

from petrograd.agents import make_agent
from petrograd.envs import new_game
from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.scenarios import load_setup, shipped_scenarios
from petrograd.envs.core.jit.structs import as_bytes, duplicate
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events as e
from petrograd.envs.red_and_white.analysis.sandbox import Order, Sandbox
from petrograd.envs.red_and_white.spec import SPEC
from petrograd.envs.red_and_white.state import ORDER
from petrograd.web.red_and_white.landmarks import Landmarks, quarter_inches
from petrograd.web.red_and_white.presenter import PRESENTER
from tests.envs.red_and_white.positions import ROAD, Field, area, barrage, cav, inf, unit
from tests.web.client import tasks_of

TOOLS = PRESENTER.tools


def ask(field, query, **args):
    names = Sandbox(field.game).piece_names
    for key in {"piece", "target"} & args.keys():
        args[key] = names.index(args[key])
    return PRESENTER.queries[query](field.game.copy(), args)


def notes_on(field, order, *dice):
    before, seen = field.game.copy(), len(field.game.events)
    field.game.force_dice(dice)
    field.game.order(order)
    return PRESENTER.rule_notes(before, field.game, field.game.events[seen:])


def correct(field, **change):
    game = field.game
    if "piece" in change:
        change["piece"] = Sandbox(game).piece_names.index(change["piece"])
    stored, state = PRESENTER.correct(game.copy(), change), duplicate(game.setup.state)
    SPEC.restore(game.setup, state[0], json.loads(json.dumps(stored)))
    as_bytes(game.state_array)[:] = as_bytes(state)


def test_an_order_has_the_fields_of_the_engines_record():
    assert Order._fields == ORDER.names


@pytest.mark.parametrize(
    ("firer", "kind", "keys"),
    [
        (inf(10, 20, "hmg", "light gun"), "shoot", {"terrain": [area("trench", 14, 18, 16, 22)]}),
        (
            inf(10, 20, "hmg", status=["shaken"]),
            "shoot",
            {"step": "defensive fire", "phase": "white"},
        ),
        (unit("battery", 10, 20, "observer", allied=True), "shell", {}),
    ],
)
def test_a_shots_chances_are_those_of_the_engines_dice(firer, kind, keys):
    field = Field({"A": firer}, {"X": inf(15)}, **keys)
    offer = next(
        offer for offer in ask(field, "aim", piece="A", target="X") if offer["kind"] == kind
    )
    sandbox, rng, hits = Sandbox(field.game), np.random.default_rng(1), []
    order = Order(kind=k.ORDERS.index(kind), target=sandbox.piece_names.index("X"))
    for _ in range(1000):
        events = sandbox.try_order(order, rng.integers(1, 11, 30).tolist())
        signs = {e.FIRES: 1, e.SAVES: -1}
        hits.append(sum(signs.get(event.kind, 0) * event.amount for event in events))
    assert offer["mean"] == pytest.approx(np.mean(hits), abs=3.5 * np.std(hits) / 1000**0.5)
    assert offer["chance"] == pytest.approx(np.mean(np.array(hits) > 0), abs=0.05)


def test_rifles_at_long_range_hit_on_tens():
    [offer] = ask(Field({"A": inf(10)}, {"X": inf(25)}), "aim", piece="A", target="X")
    assert offer["chance"] == pytest.approx(1 - 0.9**8)
    assert offer["facts"] == ["Rifles: 8d10 hitting on 10+, no save."]


def test_a_refused_shot_says_why_and_unseen_ground_is_marked():
    field = Field(
        {"A": inf(10)}, {"X": inf(25), "Y": inf(10, 30)}, terrain=[area("woods", 15, 18, 17, 22)]
    )
    [offer] = ask(field, "aim", piece="A", target="X")
    assert offer["refusal"] == "A cannot see X (rule F2)."
    assert "order" not in offer
    runs = ask(field, "piece", piece="A")["unseen"]
    unseen = {(x, y) for x, first, last in runs for y in range(first, last)}
    assert (25, 20) in unseen
    assert (10, 30) not in unseen


def test_a_move_is_offered_by_road_first_where_that_is_likelier():
    field = Field({"A": inf(10)}, {"X": inf(60)}, step="movement", terrain=[ROAD])
    road, straight = ask(field, "aim", piece="A", at=[20, 20])
    assert (road["order"], road["chance"]) == ("move A to 20, 20 by road", pytest.approx(135 / 216))
    assert (straight["order"], straight["chance"]) == ("move A to 20, 20", pytest.approx(6 / 36))
    assert straight["stops"] == [[12, 20], [17, 20], [20, 20]]


def test_the_drawn_reach_agrees_with_moves_tried_on_a_copy():
    terrain = [area("woods", 13, 22, 20, 30), area("water", 0, 0, 30, 15)]
    field = Field({"A": inf(10)}, {"X": inf(4)}, step="movement", terrain=terrain)
    sure, even, best = ask(field, "piece", piece="A")["reach"]
    assert [rim[0][0] for rim in (sure, even, best)] == pytest.approx([12, 17, 22], abs=0.03)
    for x, y in even[5::20]:
        far = math.dist((x, y), (10, 20))
        nearer, further = (
            ask(field, "aim", piece="A", at=[10 + (x - 10) * share, 20 + (y - 20) * share])[0]
            for share in (1 - 0.1 / far, 1 + 0.1 / far)
        )
        assert nearer["chance"] >= 0.5 > further["chance"]


@pytest.mark.parametrize(
    ("at", "words"),
    [([10, 12], "(M14)"), ([5, 20], "(M16"), ([10, 25], "(M15)"), ([40, 20], "(M11)")],
)
def test_a_move_that_cannot_arrive_says_what_stops_it(at, words):
    red = {"A": inf(10), "B": inf(10, 26)}
    field = Field(red, {"X": inf(4)}, step="movement", terrain=[area("water", 0, 0, 30, 15)])
    [offer] = ask(field, "aim", piece="A", at=at)
    assert offer["chance"] == 0
    assert words in " ".join(offer["facts"])


def test_a_charge_gives_the_chance_to_reach_and_to_win():
    field = Field({"A": inf(10)}, {"X": inf(19, facing="east")}, step="movement")
    [offer] = ask(field, "aim", piece="A", target="X")
    assert offer["chance"] == pytest.approx(21 / 36)
    assert offer["wins"] == pytest.approx(30 / 36)  # -2 in the rear, which loses ties too
    assert "in flank or rear" in offer["facts"][-1]


def test_guns_give_their_area_and_their_chance():
    guns = {"X": unit("battery", 40, guns="heavy"), "Y": unit("battery", 44, guns="medium")}
    field = Field({"A": inf(10)}, guns, step="bombardment")
    x, y = map(Sandbox(field.game).piece_names.index, "XY")
    [offer] = ask(field, "bombard", guns=[x], at=[10, 20], north_south=True)
    assert (offer["area"], offer["chance"]) == ([8, 16, 12, 24], pytest.approx(15 / 36))
    assert ask(field, "bombard", guns=[x, y], at=[10, 20])[0]["area"] == [7, 18, 13, 22]
    with pytest.raises(InputError, match="fit to bombard"):
        ask(field, "bombard", guns=[0])


@pytest.mark.parametrize(
    "args",
    [
        {},
        {"piece": -1},
        {"piece": 99},
        {"piece": "0"},
        {"piece": 0, "at": [1e9, 0]},
        {"piece": 0, "target": 99},
    ],
)
def test_a_bad_query_is_refused(args):
    with pytest.raises(InputError):
        PRESENTER.queries["aim"](new_game("red-and-white"), args)


@pytest.mark.parametrize("scenario", ["the-evacuation", "tulgas", "kakhovka"])
def test_through_a_battle_every_order_offered_is_legal_and_every_step_is_told(scenario):
    game, agent = new_game("red-and-white", scenario, 1), make_agent("script", "red-and-white", 1)
    json.dumps(PRESENTER.setup_view(game))
    for decision in range(400):
        if game.over:
            break
        if decision % 10 == 0:
            _check_offers(game)
        before, seen = game.copy(), len(game.events)
        game.step(agent.choose(game))
        events = game.events[seen:]
        marks = PRESENTER.marks(before, events)
        assert all(note.text for note in PRESENTER.rule_notes(before, game, events))
        json.dumps(marks)
        if any(event.kind in (e.LOSES, e.FIRES) for event in events):
            assert marks
        assert all(PRESENTER.label_throw(game, event).title for event in events if event.dice)


def _check_offers(game):
    view = json.loads(json.dumps(PRESENTER.view(game.copy())))
    actor = view["actor"]
    assert view["question"] or view["pieces"][actor]["ready"]
    choices = json.loads(json.dumps(PRESENTER.queries["piece"](game.copy(), {"piece": actor})))
    offers = choices["offers"] + PRESENTER.queries["aim"](
        game.copy(), {"piece": actor, "at": [30, 20]}
    )
    for offer in offers + (view["question"]["answers"] if view["question"] else []):
        assert ("order" in offer) != ("refusal" in offer)
        if "order" in offer:
            game.copy().order(offer["order"])


def test_routines_decide_only_what_they_are_left():
    field = Field({"A": inf(10)}, {"X": unit("battery", 40)}, step="bombardment")
    assert PRESENTER.automatic_order(field.game, {"barrage"}) == "end step"
    assert PRESENTER.automatic_order(field.game, set()) is None
    field = Field({"A": inf(10)}, {"X": unit("battery", 40, guns="heavy")}, step="bombardment")
    assert PRESENTER.automatic_order(field.game, {"barrage"}) is None
    field = Field({"A": inf(10), "B": inf(22)}, {"X": inf(26)}, step="defensive fire")
    assert PRESENTER.automatic_order(field.game, {"return-fire"}) == "fire X at B"


def test_a_move_is_told_in_inches_from_a_landmark():
    keys = {"terrain": [area("woods", 20, 22, 26, 30)], "objectives": {"Mill": {"at": [40, 40]}}}
    field = Field({"A": inf(10)}, {"X": inf(60)}, step="movement", **keys)
    assert tasks_of(field.game, "move A to 17.5, 20", dice=[6, 6]) == [
        'Move A (R1) 7½" east, to 2½" west and 2" south of the south-west corner of the woods '
        '(17½" from the west edge, 20" from the south), facing east.'
    ]
    assert Landmarks(field.game.setup).locate((40, 43)).startswith('3" north of Mill')
    assert [quarter_inches(value) for value in (0, 0.24, 2.9)] == ['0"', '¼"', '3"']


@pytest.mark.parametrize("scenario", shipped_scenarios(SPEC))
def test_no_two_landmarks_share_a_name(scenario):
    setup = load_setup(SPEC, scenario)
    named = [item for item in setup.document["terrain"] if "area" in item]
    named = [item for item in named if item["kind"] not in ("water", "clear")]
    assert len(Landmarks(setup).features) == len(named)


def test_losses_and_markers_are_told_and_doubtful_rules_are_noted():
    field = Field({"A": inf(10), "B": inf(10, 24)}, {"X": inf(15)})
    tasks = tasks_of(field.game.copy(), "fire A at X", dice=[10, *[1] * 7])
    notes = notes_on(field, "fire A at X", 10, *[1] * 7)
    assert tasks[1:] == ["Remove 1 stand from X (W1).", "Mark as shaken: X (W1)."]
    assert [(note.rule, note.standing) for note in notes] == [("F3", "house")]
    charger = inf(18, charge={"defender": "X", "start": [14, 20]}, grenades=True)
    trench = [area("trench", 19, 10, 22, 30)]
    field = Field({"A": charger}, {"X": inf(20)}, step="attacking fire", terrain=trench)
    noted = {(note.rule, note.standing) for note in notes_on(field, "end step")}
    assert {("C6", "unconfirmed"), ("C9", "unconfirmed")} <= noted


def test_corrections_move_weaken_remove_and_bring_back_a_unit():
    red = {"T": unit("truck", 10), "A": inf(aboard="T"), "B": cav(10, 30)}
    field = Field(red, {"X": inf(60)}, step="movement", bombardments=barrage(30, 30, 34, 34))
    correct(field, piece="T", at=[20, 21])
    assert field.at("T") == (20, 21)
    assert field["A"]["aboard"] == "T"
    correct(field, piece="B", stands=5, attached={"tchanka": 1}, status={"dismounted": True})
    assert [field["B"][key] for key in ("stands", "attached", "dismounted")] == [
        5,
        ["tchanka"],
        True,
    ]
    correct(field, piece="B", eliminated=True)
    assert field.lost("B")
    correct(field, piece="B", at=[5, 5], lift=0)
    assert not field.lost("B")
    correct(field, side="red", bombard=[[1, 1], [5, 7]])
    assert field.game.position()["bombardments"] == barrage(1, 1, 5, 7, by="red")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"piece": "A", "at": [59, 20]}, "less than 2"),
        ({"piece": "A", "stands": 9}, "at most 8"),
        ({"piece": "A", "attached": {"priest": 1}}, "cannot have"),
        ({"piece": "A", "carrier": 0}, "A: "),
        ({"wire": [3, 3]}, "no wire"),
        ({"objective": 0}, "no objective"),
    ],
)
def test_an_impossible_correction_is_refused(change, words):
    with pytest.raises(InputError, match=words):
        correct(Field({"A": inf(10)}, {"X": inf(60)}, step="movement"), **change)


def _keys(value, path=()):
    items = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    return {path}.union(*(_keys(item, (*path, key)) for key, item in items))


@pytest.mark.parametrize("name", shipped_scenarios(SPEC))
def test_the_editor_writes_back_every_key_of_a_shipped_scenario(name):
    original = tomllib.loads((SPEC.scenario_folder / f"{name}.toml").read_text(encoding="utf-8"))
    written = tomllib.loads(TOOLS["toml"]({"scenario": TOOLS["draft"]({"name": name})}))
    assert _keys(original) <= _keys(written)
    assert list(written["red"]) == list(original["red"])
    assert load_setup(SPEC, written).document == load_setup(SPEC, name).document


def test_the_editor_keeps_a_battle_under_way_its_tables_and_odd_text():
    game = new_game("red-and-white", "generated:3", 1)
    for _ in range(150):
        game.step(len(game.legal_actions()) - 1)
    scenario = game.position() | {"tables": {"fire": {"rifles": {"long": 24}}}}
    scenario |= {"title": 'Чапаев "\\" 🚂\t', "about": "two\nlines"}
    written = tomllib.loads(TOOLS["toml"]({"scenario": TOOLS["draft"]({"scenario": scenario})}))
    assert load_setup(SPEC, written).document == load_setup(SPEC, scenario).document


def test_the_editor_reports_objections_and_opens_no_path(tmp_path):
    assert "a side has from 1" in TOOLS["check"]({"scenario": TOOLS["draft"]({})})["problem"]
    path = tmp_path / "mine.toml"
    path.write_text(TOOLS["toml"]({"scenario": TOOLS["draft"]({"name": "tulgas"})}), "utf-8")
    for source in (
        {"name": str(path)},
        {"scenario": {"game": "red-and-white", "include": str(path)}},
    ):
        with pytest.raises(InputError, match=r"unknown scenario|no second file"):
            TOOLS["draft"](source)


@pytest.mark.parametrize(
    ("keys", "section", "key", "start"),
    [
        ({"red": {"No": inf(9), "No. 2": inf(99)}}, "red", "No. 2", "No. 2: at: (99, 20) is off"),
        ({"red": {"A": inf(9), "B: 1": inf(10)}}, "red", "B: 1", "B: 1: it is less than 2"),
        ({"red": {"A": inf(9, barges=9)}}, "red", "A", "A.barges: "),
        (
            {"terrain": [ROAD | {"line": [[0, 9], [48, 9]]}, area("hill", 5, 5, 99, 9)]},
            "terrain",
            1,
            "terrain 2: (99, 9)",
        ),
        ({"objectives": {"Mill": {"at": [99, 1]}}}, "objectives", "Mill", "Mill.at: (99, 1)"),
    ],
)
def test_the_editor_is_told_which_thing_is_at_fault(keys, section, key, start):
    scenario = {"game": SPEC.name, "red": {"A": inf(9)}, "white": {"X": inf(30)}} | keys
    verdict = TOOLS["check"]({"scenario": scenario})
    assert verdict["thing"] == {"section": section, "key": key} and not verdict["plays"]
    assert verdict["problem"].startswith(start)


def test_the_page_takes_a_weapons_range_bands_from_the_scenario():
    tables = {"fire": {"rifles": {"short": 9, "long": 30, "long_hit": 8}}}
    field = Field({"A": inf(10)}, {"X": inf(60)}, tables=tables)
    [rifles] = ask(field, "piece", piece="A")["weapons"]
    assert rifles["bands"] == [{"to": 9, "hits_on": 9}, {"to": 30, "hits_on": 8}]
