"""Red & White in a real browser, by pointer, touch and keyboard."""

import re

import pytest
from playwright.sync_api import expect

from tests.envs.red_and_white.positions import area, cav, inf, line, unit
from tests.web.red_and_white.page_driver import Hands
from tests.web.site import swipe

GAME = "red-and-white"


@pytest.fixture
def hands(site, page):
    return Hands(site, page)


def begin(hands, red, white, step, **keys):
    """Both sides are people's. Red is at home in the west."""
    scenario = {"game": GAME, "home": {"red": "west", "white": "east"}, "step": step, **keys}
    scenario |= {"red": red, "white": white}
    hands.site.begin(hands.page, GAME, scenario=scenario, automatic=[])


def test_a_shipped_scenario_is_played_to_its_end_by_clicking(hands):
    """White gives the first order on offer, or marches one unit a turn on the coal yard."""
    site, page = hands.site, hands.page
    site.begin(page, GAME, computer={"red": "script"})
    offers, given = page.locator(".rw-choices button"), set()
    while not site.game.over:
        now = site.game.position()
        moment = (now["turn"], now["phase"], now["step"])
        if not page.locator(".rw-footer").count() or (moment not in given and offers.count()):
            offers.first.click()
            hands.settle()
        elif moment not in given and now["step"] == "movement":
            chosen = page.locator(".rw-selected").get_attribute("data-name")
            if "at" in hands.piece(chosen):
                hands.drag(chosen, (27, 12))
        else:
            page.locator(".rw-footer .primary").click()
            hands.settle()
        given.add(moment)
    expect(page.locator(".rw-outcome")).to_contain_text(
        site.game.winner or "drawn", ignore_case=True
    )
    verbs = {step.text.split()[0] for step in site.session.steps if step.by == "person"}
    assert verbs >= {"attach", "fire", "move", "end"}


def test_a_move_shows_its_chance_is_dragged_and_a_refusal_says_why(hands):
    red = {"A": inf(10), "B": inf(10, 26, status=["inactive"]), "C": inf(10, 10)}
    road = [line("road", (0, 20), (48, 20))]
    begin(hands, red, {"X": inf(40)}, "movement", terrain=road)
    expect(hands.page.locator(".rw-reach")).to_have_count(3)
    hands.hover((20, 20))
    expect(hands.callout).to_contain_text("Move by road")
    expect(hands.callout).to_contain_text("62% to get there")
    hands.site.force_dice([2, 3, 3])
    hands.drag("A", (20, 20))
    assert hands.piece("A")["at"] == pytest.approx([18, 20])
    hands.drag("B", (14, 26))
    expect(hands.callout).to_contain_text("rolls again in its next phase (rule A4)")
    hands.drag("C", "X")
    expect(hands.callout).to_contain_text("No roll could bring C to X")
    assert hands.piece("C")["at"] == [10, 10]


def test_fire_a_special_stand_and_a_bombardment(hands):
    red = {"A": inf(10), "B": inf(10, 24), "C": inf(10, 16)}
    white = {"X": inf(15, 20, "priest"), "Y": inf(44), "G": unit("battery", 44, 30, guns="heavy")}
    begin(hands, red, white, "fire")
    expect(hands.page.locator(".rw-odds")).to_have_text(["83%"])
    hands.click("Y")
    expect(hands.callout).to_contain_text("no weapon that is ready, in range")
    hands.site.force_dice([10, *[1] * 7, 10])
    hands.click("X")
    hands.click("X")
    hands.button("Take priest")
    assert "attached" not in hands.piece("X")
    hands.site.force_dice([1] * 16)
    hands.button("Fire all")
    assert hands.logged("B fires at X")
    assert hands.logged("C fires at X")
    hands.page.get_by_label("South to north").check()
    hands.site.force_dice([6, 6])
    hands.click((22, 20))
    hands.button("Bombard", ".rw-callout")
    assert hands.site.game.position()["bombardments"][0]["area"] == pytest.approx(
        [20, 16, 24, 24], abs=0.1
    )


def test_the_bombardment_panel_gives_the_whole_price(hands):
    """B19."""
    begin(hands, {"A": inf(10)}, {"G": unit("battery", 44, 30, guns="heavy")}, "bombardment")
    for price in ("their defensive fire", "their fire and their move in their next phase"):
        expect(hands.page.locator(".rw-guide")).to_contain_text(price)


def test_a_unit_dragged_onto_an_exit_is_asked_whether_it_leaves(hands):
    """M14. The label is as good as the point, and a unit that the exit is not for just moves."""
    red = {"A": inf(4), "B": inf(4, 24), "C": inf(4, 16), "Horse": cav(8), "Spare": inf(20, 32)}
    exits = [{"at": [0, 20], "types": ["infantry"]}]
    begin(hands, red, {"X": inf(40)}, "movement", exits=exits)
    hands.site.force_dice([6] * 12)
    hands.drag("A", (0.4, 20.3))
    assert hands.piece("A")["at"] == [4, 20]
    hands.button("Leave the table", ".rw-callout")
    label = hands.page.locator(".rw-exit rect").bounding_box()
    hands.page.mouse.move(*hands.pixels("B"))
    hands.page.mouse.down()
    hands.page.mouse.move(label["x"] + label["width"] / 2, label["y"] + 4, steps=2)
    hands.page.mouse.up()
    hands.settle()
    hands.keys("Enter")
    assert [hands.piece(name).get("place") for name in "AB"] == ["exited", "exited"]
    hands.drag("Horse", (0.5, 20.5))
    assert hands.piece("Horse")["at"] == pytest.approx([0.5, 20.5], abs=0.1)
    hands.drag("C", (0.5, 19.5))
    hands.button("Move here", ".rw-callout")
    assert "place" not in hands.piece("C") and hands.piece("C")["at"] != [4, 16]


def test_a_correction_swallows_neither_the_next_click_nor_the_next_text(hands):
    scenario = {"game": GAME, "red": {"A": inf(30)}, "white": {"X": inf(10)}}
    hands.site.begin(hands.page, GAME, scenario=scenario, automatic=[], table=True)
    hands.button("Correct the position")
    hands.click("A")
    hands.page.get_by_label("Stands", exact=True).fill("5")
    hands.press(hands.page.get_by_label("Shaken"))
    hands.page.get_by_label("East", exact=True).fill("33")
    hands.page.get_by_label("North", exact=True).fill("12")
    hands.settle()
    hands.keys("Enter")
    piece = hands.piece("A")
    assert (piece["stands"], piece["at"]) == (5, [33, 12]) and "shaken" in piece["status"]


def test_a_charge_is_answered_and_every_other_order_of_step_3_is_on_offer(hands):
    red = {
        "A": inf(10), "Horse": cav(4, 30), "Guns": unit("battery", 4, 26, limbered=True),
        "Pushed": unit("battery", 10, 30), "Truck": unit("truck", 4, 10), "Foot": inf(6.5, 10),
        "Cart": unit("wagon", 20, 6), "Rider": inf(aboard="Cart"),
        "Car": unit("armoured car", 2, 18), "Spare": inf(20, 32),
    }  # fmt: skip
    begin(hands, red, {"X": cav(16)}, "movement", exits=[{"at": [0, 18]}])
    hands.site.force_dice([2, 3, 10])
    hands.drag("A", "X")
    hands.button("Withdraw")
    hands.button("Stand")
    assert hands.piece("A")["charge"]["defender"] == "X"
    hands.button("Dismount")
    hands.button("Unlimber")
    hands.drag("Pushed", (11.8, 30))
    hands.drag("Foot", "Truck")
    hands.button("Rider")
    hands.click((22.5, 6))
    hands.button("Land here")
    hands.click("Car")
    hands.button("Leave by the exit")
    assert hands.piece("Horse")["dismounted"]
    assert hands.piece("Guns")["unlimbering"]
    assert hands.piece("Pushed")["at"] == pytest.approx([11.8, 30], abs=0.11)
    assert "limbered" not in hands.piece("Pushed")
    assert hands.piece("Foot")["aboard"] == "Truck"
    assert hands.piece("Rider")["at"] == pytest.approx([22.5, 6], abs=0.11)
    assert hands.piece("Car")["place"] == "exited"


def test_the_keyboard_alone_plays_a_phase_and_a_double_click_ends_one_step(hands):
    red = {"A": inf(10), "B": inf(10, 24), "C": inf(10, 28), "L": {"type": "leader", "at": [6, 20]}}
    begin(hands, red, {"X": inf(24)}, "leaders")
    hands.site.force_dice([5] * 60)
    hands.keys("t", "Enter")
    assert hands.piece("L")["attached_to"] == "A"
    hands.keys("n", "t", "Enter")
    assert hands.logged("B fires at X")
    hands.page.get_by_role("button", name="End fire").dblclick(delay=150)
    hands.settle()
    hands.keys("ArrowRight", "ArrowRight", "ArrowDown", "Enter", "x")
    assert hands.piece("A")["at"] == [12, 19]
    assert hands.site.game.position()["step"] == "defensive fire"


def test_a_tablet_moves_a_unit_with_two_taps(site, tablet):
    hands = Hands(site, tablet)
    begin(hands, {"A": inf(10), "B": inf(10, 26)}, {"X": inf(40)}, "movement")
    hands.tap("B")
    hands.tap((12, 28.5))
    assert hands.piece("B")["at"] == [10, 26]
    site.force_dice([6, 6])
    hands.callout.get_by_role("button", name="Move here").tap()
    hands.settle()
    assert hands.piece("B")["at"] == pytest.approx([12, 28.5], abs=0.15)


def test_a_finger_drags_a_unit_and_a_pinch_over_one_only_zooms(site, tablet):
    hands = Hands(site, tablet)
    begin(hands, {"A": inf(10), "B": inf(10, 26)}, {"X": inf(40)}, "movement")
    site.force_dice([6, 6])
    swipe(tablet, (hands.pixels("B"), hands.pixels((14, 28))))
    hands.settle()
    assert hands.piece("B")["at"] == pytest.approx([14, 28], abs=0.15)

    def inch():
        return hands.pixels((1, 0))[0] - hands.pixels((0, 0))[0]

    (x, y), before = hands.pixels("A"), inch()
    swipe(tablet, ((x, y), (x - 40, y)), ((x + 80, y), (x + 120, y)))
    hands.settle()
    assert inch() == pytest.approx(2 * before, rel=0.1)
    assert hands.piece("A")["at"] == [10, 20]


def test_at_a_real_table_orders_come_in_inches_and_the_position_is_corrected(hands):
    site, page = hands.site, hands.page
    scenario = {
        "game": GAME, "step": "movement", "terrain": [area("woods", 20, 22, 26, 30)],
        "objectives": {"Mill": {"at": [24, 18]}},
        "red": {"A": inf(44)}, "white": {"X": inf(4), "Y": inf(4, 26)},
    }  # fmt: skip
    site.begin(page, GAME, scenario=scenario, computer={"red": "script"}, table=True)
    expect(page.locator(".checklist-items")).to_contain_text(
        re.compile(r'Move A \(R1\) .*" east.* of ')
    )
    hands.button("All done")
    hands.button("Where everything stands")
    expect(page.get_by_role("dialog")).to_contain_text('The woods: 20" to 26" from the west edge')
    hands.button("Close")
    hands.button("Correct the position")
    hands.drag("X", (8, 12))
    hands.fill("Stands", 5)
    page.get_by_label("Pinned").check()
    hands.settle()
    page.get_by_label("Mill").select_option("White")
    hands.settle()
    hands.drag("Y", (9, 12))
    expect(page.locator("#toasts")).to_contain_text('less than 2"')
    hands.button("Finish")
    assert [hands.piece("X")[key] for key in ("at", "stands")] == [[8, 12], 5]
    assert "pinned" in hands.piece("X")["status"]
    assert hands.piece("Y")["at"] == [4, 26]
    assert site.game.position()["objectives"]["Mill"]["held_by"] == "white"


def test_with_real_dice_a_player_enters_only_the_hits(hands):
    scenario = {"game": GAME, "step": "fire", "red": {"A": inf(20)}, "white": {"X": inf(15)}}
    hands.site.begin(hands.page, GAME, scenario=scenario, table=True, real_dice="all")
    hands.button("Fire at X")
    expect(hands.page.get_by_label("Dice to roll")).to_contain_text("8 d10, needing 9 or more")
    hands.button("More hits")
    hands.button("Enter the hits")
    assert hands.piece("X")["stands"] == 7


def test_a_leader_sent_to_another_unit_goes_there_and_does_not_yet_join(hands):
    """P2."""
    red = {"A": inf(10), "B": inf(14, 28), "L": unit("leader", attached_to="A")}
    begin(hands, red, {"X": inf(40)}, "leaders", edition=2)
    expect(hands.page.locator(".rw-guide")).to_contain_text("joins another a turn later")
    hands.site.force_dice([6] * 8)
    hands.button("Go to B, to join it next turn")
    assert hands.piece("L")["at"] == [14, 28] and "attached_to" not in hands.piece("L")


def test_a_new_weapon_shows_its_bands_and_takes_real_d20s(hands):
    """F3."""
    middle = [{"to": 8, "hit": 12}, {"to": 12, "hit": 15}]
    lewis = {"like": "hmg", "dice": 1, "short": 4, "middle": middle, "long_hit": 19}
    tables = {"dice": {"fire": 20}, "fire": {"Lewis gun": lewis}, "saves": {"open": {"bullet": 0}}}
    red = {"A": unit("mg company", 20, weapons=["Lewis gun"])}
    scenario = {"game": GAME, "edition": 2, "step": "fire", "tables": tables}
    scenario |= {"red": red, "white": {"X": inf(10)}}
    hands.site.begin(hands.page, GAME, scenario=scenario, automatic=[], table=True, real_dice="all")
    arms = hands.page.locator(".rw-arms")
    expect(arms).to_contain_text("Lewis gun")
    expect(arms.locator(".rw-band")).to_have_text(
        ['9+ to 4"', '12+ to 8"', '15+ to 12"', '19+ to 24"']
    )
    hands.button("Fire at X")
    hands.fill("3 d20, needing 15 or more", "14 20 3")
    assert hands.piece("X")["stands"] == 7
