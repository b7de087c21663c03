"""1914 played by clicking, in a real browser. A console error fails any of these."""

import pytest
from playwright.sync_api import expect

from tests.envs.ww1.house_rules import HOUSE_RULES
from tests.envs.ww1.positions import aboard, forces
from tests.web.site import swipe

MISS = [6]


class Player:
    def __init__(self, site, page):
        self.site, self.page = site, page
        self.panel = page.locator(".ww-panel")

    def begin(self, turn=None, units=None, scenario=None, **arguments):
        scenario = {"game": "1914", **(scenario or {})}
        if turn:
            armies = {place: forces(text) for place, text in units.items()}
            scenario |= {"turn": turn, "round": 4, "clear_units": True, "units": armies}
        self.site.begin(self.page, "1914", scenario=scenario, **arguments)

    def stack(self, place):
        return self.page.locator(f'.ww-block[data-place="{place}"]')

    def pick(self, *places):
        for place in places:
            self.stack(place).locator(".ww-name").click()
            self.site.settle(self.page)

    def press(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name).last.click()
            self.site.settle(self.page)

    def choose(self, label, count):
        box = self.panel.get_by_role("spinbutton", name=label)
        box.fill(str(count))
        box.press("Tab")
        self.site.settle(self.page)

    def units(self, place):
        return self.site.game.position()["units"].get(place, {})


@pytest.fixture
def you(site, page):
    return Player(site, page)


def test_a_full_round_with_a_landing(you, site, page):
    you.begin(computer=dict.fromkeys(("russia", "france", "britain", "italy", "usa"), "script"))
    you.press("More artillery", "Rest in infantry", "Buy 8 units", "Finish moving")
    expect(page.locator(".toast")).to_contain_text("must send infantry into Serbia")

    you.pick("Budapest")
    you.choose("infantry", 8)
    you.pick("Serbia", "Trieste")
    expect(you.panel.locator('[data-way="Tuscany"]')).to_contain_text("92%")
    you.pick("Tuscany")
    assert you.units("Budapest") == forces("austria 4 infantry")
    site.force_dice([1, 1, 1, 6] + MISS * 14)  # the battleship and the landing hit; nobody else
    you.press("Finish moving")
    assert you.units("Tuscany") == forces("austria 1 infantry, 1 artillery")
    expect(you.panel).to_contain_text("goes to Austria-Hungary")
    assert "Serbia; contested" in you.stack("Serbia").get_attribute("aria-label")
    you.press("Place and end turn")
    assert you.units("Vienna") == forces("austria 19 infantry, 3 artillery")

    for power, origin, target in (
        ("Germany", "Hanover", "Silesia"),
        ("Ottoman Empire", "Constantinople", "Bulgaria"),
    ):
        expect(you.panel.locator(".ww-turn")).to_contain_text(power)
        you.press("Rest in infantry", "Buy")
        you.pick(origin, target)
        you.press("Finish moving")
        if you.panel.get_by_role("button", name="Attack nowhere").count():
            you.press("Attack nowhere")
        you.press("Place and end turn")
    assert (site.game.round, site.game.position()["turn"]) == (2, "austria")
    assert page.locator(".ww-arrow").count() > 0  # the computer's moves stay on the map


def test_a_turn_under_house_rules(you, site, page):
    you.begin(scenario=HOUSE_RULES)
    expect(page.locator(".ww-power").first).to_contain_text("Germany")  # H26
    expect(you.panel.locator(".ww-row", has_text="Cavalry")).to_contain_text("5 IPCs")  # H23
    you.choose("cavalry", 3)
    you.choose("heavy artillery", 1)
    you.press("Buy 4 units")
    you.pick("Prussia", "Poland")
    page.get_by_text("War aims").click()
    expect(page.locator(".ww-fold[open]")).to_contain_text("5 IPCs a turn for ✓ Alsace")  # H27
    you.press("Finish moving")
    expect(page.get_by_text("(low luck)").first).to_be_attached()  # H29
    you.press("Place in Munich", "Place and end turn")  # H24: it takes two
    assert you.units("Munich")["germany"]["cavalry"] == 2
    assert you.units("Berlin")["germany"]["heavy artillery"] == 1


def test_a_revolution_and_its_armistice(you, site, page):
    units = {
        "Moscow": "russia 4 infantry",
        "Belarus": "germany 2 infantry",
        "Ukraine": "germany 3 infantry",
        "Poland": "germany 3 infantry; russia 2 infantry",
        "Galicia": "austria 2 infantry",
        "Livonia": "austria 2 infantry",
        "SZ 21": "russia 1 cruiser",
    }
    control = {"Belarus": "germany", "Ukraine": "germany", "Livonia": "austria"}
    you.begin("russia", units, {"control": control, "options": {"revolution": "errata"}})
    fold = page.locator(".ww-fold").first
    fold.get_by_text("Revolution is at hand").click()
    for words in ("✓ Belarus", "✓ Poland", "Shared: Poland", "Removed: 1 cruiser in SZ 21"):
        expect(fold).to_contain_text(words)
    fold.locator("summary").click()

    you.press("Buy nothing", "Finish moving", "Attack nowhere", "End turn", "Accept the armistice")
    assert site.game.position()["armistice"]
    expect(you.stack("Moscow")).to_contain_text("closed")
    expect(you.stack("Poland")).to_contain_text("shared")
    you.press("Buy nothing")
    you.pick("Belarus", "Moscow")
    expect(page.locator(".toast")).to_contain_text("may not enter Russia's land (rule R10)")


def test_a_sea_battle_and_a_landing_with_every_choice_by_hand(you, site):
    units = {
        "SZ 9": "britain 1 battleship, 1 submarine, 1 transport",
        "SZ 10": "germany 2 cruiser",
        "Kiel": "germany 2 infantry, 1 tank",
    }
    cargo = [aboard("SZ 9", "britain", "britain 1 infantry, 1 tank")]
    you.begin("britain", units, {"cargo": cargo}, automatic=[])
    you.press("More infantry", "Buy 1 unit")
    you.pick("SZ 9", "SZ 10", "SZ 10", "Kiel")
    site.force_dice(MISS * 3 + [1, 6, 1, 6] + [1, 6] + [1, 6] + MISS * 3)
    you.press("Finish moving", "Stay up and fight", "Lose 1 cruiser", "Damage 1 battleship")
    you.press("Press on", "Submerge all", "Lose 1 tank")
    assert you.units("SZ 10").keys() == {"britain"}
    assert you.units("Kiel") == forces("germany 2 infantry; britain 1 infantry, 1 tank")
    you.press("Place in India", "End turn")
    assert you.units("India") == forces("britain 1 infantry")


def test_a_power_is_named_and_battles_are_fought_in_the_order_chosen(you, site):
    units = {
        "Ruhr": "germany 3 infantry",
        "Silesia": "germany 3 infantry",
        "Poland": "russia 1 infantry",
    }
    you.begin("germany", units, automatic=[])
    you.press("Buy nothing")
    you.pick("Ruhr", "Holland", "Silesia", "Poland")
    site.force_dice(MISS * 20)
    you.press("Finish moving")
    expect(you.panel).to_contain_text("Holland is invaded")
    you.panel.get_by_role("button", name="Italy").click()
    expect(you.panel).to_contain_text("Which battle next?")
    usual = site.session.presenter.view(site.game)["place"]
    (other,) = {"Holland", "Poland"} - {usual}
    you.press(f"Fight {other}")
    marks = [mark for step in site.session.steps for mark in step.marks or ()]
    assert [mark["place"] for mark in marks if mark["event"] == "battle"] == [other, usual]
    assert you.units("Holland").keys() == {"germany", "italy"}


def test_a_unit_placed_without_infantry_is_exchanged_by_choice(you):
    you.begin("germany", {})
    you.press("More artillery", "More tank", "Buy 2 units", "Finish moving", "Place and end turn")
    you.press("Exchange 1 tank")
    assert you.units("Berlin") == forces("germany 1 infantry, 1 artillery")


def test_battleships_bombard_as_the_panel_shows(you, site):
    """A11: each landing of one unit takes one battleship, so the third has no target."""
    units = {"SZ 19": "britain 3 battleship, 2 transport"}
    units |= dict.fromkeys(("Smyrna", "Trans-Jordan"), "ottoman 2 infantry")
    cargo = [aboard("SZ 19", "britain", "britain 1 infantry")] * 2
    you.begin("britain", units, {"cargo": cargo}, automatic=["casualties", "battle_order"])
    you.press("Buy nothing")
    for beach in ("Smyrna", "Trans-Jordan"):
        you.panel.get_by_role("button", name="SZ 19", exact=True).click()
        you.choose("infantry aboard", 1)
        you.panel.locator(f'[data-way="{beach}"]').click()
        site.settle(you.page)
    you.press("Finish moving")
    guns = you.panel.get_by_label("Battleship in SZ 19").all()
    assert sorted(gun.input_value() for gun in guns) == ["", "Smyrna", "Trans-Jordan"]
    guns[0].select_option("holds fire")
    shown = sorted(filter(None, (gun.input_value() for gun in guns)))
    site.force_dice(MISS * 20)
    you.press("Fight 2 battles")
    marks = [mark for step in site.session.steps for mark in step.marks or ()]
    assert sorted(mark["place"] for mark in marks if mark["event"] == "bombard") == shown


def test_fingers_pan_and_pinch_the_map_and_pick_nothing_until_they_tap(site, tablet):
    you = Player(site, tablet)
    you.begin()
    you.press("Buy nothing")

    def vienna():
        box = you.stack("Vienna").locator(".ww-name").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def width():
        return float(tablet.locator(".ww-map").get_attribute("viewBox").split()[2])

    (x, y), wide = vienna(), width()
    swipe(tablet, ((x - 40, y), (x - 80, y)), ((x + 40, y), (x + 80, y)))
    assert width() == pytest.approx(wide / 2, rel=0.1)
    x, y = vienna()
    swipe(tablet, ((x, y), (x + 60, y + 30)))
    assert vienna() == pytest.approx((x + 60, y + 30), abs=10)
    site.settle(tablet)
    expect(you.panel.locator("h2")).to_have_text("Move")
    tablet.touchscreen.tap(*vienna())
    expect(you.panel.locator("h2")).to_have_text("From Vienna")


def test_a_bid_and_a_move_by_keyboard(you, site, page):
    you.begin(scenario={"bid": {"central": 7}})
    you.pick("Alsace")
    you.press("Add 1 artillery", "Spend the rest", "Buy nothing")
    assert you.units("Alsace") == forces("germany 7 infantry, 4 artillery")
    you.stack("Vienna").focus()
    for key in ("Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
        site.settle(page)
    assert you.units("Budapest")["austria"]["infantry"] >= 24


def test_correcting_a_real_board(you, site):
    you.begin(table=True, scenario={"map": {"add_borders": [["Vienna", "Venice"]]}})
    expect(you.page.locator(".ww-bridge")).to_have_count(1)
    you.press("Correct the position")
    you.pick("Vienna")
    you.choose("tank of Austria-Hungary", 2)
    you.press("Finish", "Correct the position")
    assert you.units("Vienna") == forces("austria 12 infantry, 2 artillery, 2 tank")
    you.pick("SZ 18")
    you.press("Remove cruiser")
    assert you.units("SZ 18") == forces("austria 1 transport, 1 battleship")
