"""The scenario editor, in a real browser."""

import json
import tomllib

import pytest
from playwright.sync_api import expect

from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.spec import SPEC
from tests.web.red_and_white.page_driver import Hands
from tests.web.site import new_page

EDITOR = "#/editor/red-and-white"
MILL = """# From the diary of the regiment
game = "red-and-white"
title = "The Mill"
turns = 6   # until dusk

[objectives]
Mill = { at = [24, 18] }

[red]
# The garrison
Guards = { type = "infantry", at = [30, 18] }  # tired
Horse = { type = "cavalry", at = [40, 10] }

[white]
Officers = { type = "infantry", at = [8, 18] }
"""


@pytest.fixture
def hands(site, page):
    site.visit(page, EDITOR)
    return Hands(site, page)


def pick(hands, tool):
    hands.button(tool, ".rw-palette", exact=True)


def downloaded_text(hands):
    with hands.page.expect_download() as download:
        hands.button("Download")
    return download.value.path().read_text(encoding="utf-8")


def downloaded(hands):
    return tomllib.loads(downloaded_text(hands))


def field(hands, label):
    return hands.page.get_by_label(label, exact=True)


def open_mill(hands, encoding="utf-8"):
    hands.button("Open…")
    file = {"name": "mill.toml", "mimeType": "text/plain", "buffer": MILL.encode(encoding)}
    field(hands, "A scenario file").set_input_files(file)
    expect(field(hands, "Title")).to_have_value("The Mill")


def open_listed(hands, name):
    hands.button("Open…")
    hands.button(name, "dialog")


def save(hands, name=None):
    """Gives the name that was proposed."""
    hands.button("Save…")
    box = hands.page.locator("dialog").get_by_label("Name")
    proposed = box.input_value()
    box.fill(name or proposed)
    hands.button("Save", "dialog", exact=True)
    return proposed


def reload(hands):
    hands.page.reload()
    hands.settle()


def another_tab(hands):
    page = hands.page.context.new_page()
    hands.site.visit(page, EDITOR)
    return Hands(hands.site, page)


def test_a_scenario_is_made_from_nothing_saved_and_played_to_its_end(hands):
    site, page = hands.site, hands.page
    verdict = page.locator(".rw-verdict")
    expect(verdict).to_contain_text("Not yet playable")
    hands.fill("Title", "The <b>Mill</b>")
    hands.fill("Turns", 1)
    pick(hands, "Woods")
    hands.drag((8, 22), (16, 30))
    pick(hands, "River")
    for at in [(24, 0), (22, 18), (26, 36), (26, 36)]:
        hands.click(at)
    pick(hands, "Objective")
    hands.click((12, 12))
    hands.fill("Name", "Mill")
    pick(hands, "Infantry")
    hands.click((22, 18))
    pick(hands, "White forces")
    hands.click((8, 12))
    hands.fill("Name", "Officers")
    page.get_by_label("HMG").check()
    expect(verdict).to_contain_text("Red Infantry 1: (22, 18) is impassable to it")
    hands.button("Play it")
    assert page.url.endswith(EDITOR)
    hands.drag((22, 18), (40, 18))
    expect(verdict).to_contain_text("is playable")

    made = downloaded(hands)
    assert made["terrain"] == [
        {"kind": "woods", "area": [8, 22, 16, 30]},
        {"kind": "river", "line": [[24, 0], [22, 18], [26, 36]], "width": 3},
    ]
    assert made["white"] == {"Officers": {"type": "infantry", "at": [8, 12], "attached": ["hmg"]}}
    hands.button("Save…")
    hands.button("Save", "dialog", exact=True)
    [kept] = site.folder.rglob("red-and-white--*.json")
    assert load_setup(SPEC, kept).document == load_setup(SPEC, made).document

    hands.button("Play it")
    page.get_by_role("button", name="Begin the game").click()
    page.wait_for_selector(".rw-panel")
    hands.settle()
    while not site.game.over:
        hands.button("End", ".rw-footer")
    expect(page.locator(".rw-outcome")).to_be_visible()
    assert site.game.position()["title"] == "The <b>Mill</b>"


def test_editing_a_file_changes_only_what_was_edited_and_outlasts_a_reload(hands):
    hands.button("Open…")
    hands.button("Generate this table")
    expect(hands.page.locator(".rw-verdict")).to_contain_text("is playable")
    hands.button("Open…")
    path = SPEC.scenario_folder / "capturing-the-dragon.toml"
    hands.page.get_by_label("A scenario file").set_input_files(path)
    expect(hands.page.get_by_label("Title")).to_have_value("Capturing the Dragon")
    hands.click((32, 24))
    hands.page.get_by_text("Arrival and special rules").click()
    hands.fill("On a d10 of", 8)
    hands.click((59, 24))
    hands.fill("Name", "Breakdown Gang")
    hands.click((26, 36))
    hands.drag((32, 40), (34, 44))
    hands.click((6, 20))
    hands.keys("Delete", "Control+z")
    hands.site.visit(hands.page, EDITOR)
    expected = json.dumps(load_setup(SPEC, "capturing-the-dragon").document)
    expected = json.loads(expected.replace("Relief Train", "Breakdown Gang"))
    expected["red"]["Hammer"]["repair"]["roll"] = 8
    expected["terrain"][2]["area"] = [20, 32, 34, 44]
    assert load_setup(SPEC, downloaded(hands)).document == expected


def test_the_form_of_every_kind_of_thing_opens(hands):
    page, panel = hands.page, hands.page.locator(".rw-inspector")
    tools = page.locator(".rw-grid-of-tools button").all()[1:]
    assert len(tools) == 2 + len(k.TERRAIN) + len(k.ROUTES) + len(k.TYPES)
    for tool in tools:
        tool.click()
        hands.button("Add in the middle")
        kind = tool.get_attribute("data-key").lower()
        expect(field(hands, "Point 2 north" if kind in k.ROUTES else "North")).to_be_visible()
        assert "[object" not in panel.text_content() and "undefined" not in panel.text_content()
    pick(hands, "Road")
    hands.button("Add in the middle")
    hands.button("Add a bend by point 1")
    hands.fill("Point 2 north", 5)
    assert downloaded(hands)["terrain"][-1]["line"] == [[0, 18], [24, 5], [48, 18]]


def test_what_follows_typing_is_done_and_so_is_the_typing(hands):
    page = hands.page
    open_mill(hands)
    hands.click((30, 18))
    field(hands, "Name").fill("Sailors")
    hands.press(field(hands, "HMG"))
    field(hands, "Name").fill("The Sailors of the Red Baltic Fleet")
    hands.drag((30, 18), (34, 24))
    field(hands, "Name").fill("Marines")
    hands.press(field(hands, "Quality"))
    expect(page.locator("select:open")).to_have_count(1)
    hands.keys("e", "Enter")
    field(hands, "East").fill("35")
    hands.keys("Tab", "9")
    hands.press(page.get_by_role("button", name="List later"))
    field(hands, "Name").fill("Horse")
    hands.press(field(hands, "Grenades"))
    expect(page.locator("#toasts")).to_contain_text("The name Horse is in use")
    expect(field(hands, "Name")).to_have_value("Marines")
    field(hands, "Name").fill("Kronstadt")
    hands.click((8, 18))
    expect(field(hands, "Name")).to_have_value("Officers")
    field(hands, "Name").fill("Doomed")
    hands.press(page.get_by_role("button", name="Delete"))
    made = downloaded(hands)
    marines = {"at": [35, 9], "attached": ["hmg"], "quality": "elite", "grenades": True}
    assert list(made["red"].items())[1] == ("Kronstadt", {"type": "infantry", **marines})
    assert made["white"] == {}


@pytest.mark.parametrize("way", ["reload", "lobby", "new tab", "tool"])
def test_an_unfinished_line_and_a_field_not_yet_left_are_kept(hands, way):
    pick(hands, "Road")
    for at in [(0, 10), (20, 12)]:
        hands.click(at)
    field(hands, "The situation").fill("Half a thou")
    if way == "reload":
        reload(hands)
    elif way == "lobby":
        hands.page.evaluate("location.hash = '#/'")
        hands.page.wait_for_selector(".lobby")
        hands.page.go_back()
    elif way == "new tab":
        hands.page.goto("about:blank")
        hands = another_tab(hands)
    else:
        pick(hands, "Woods")
    made = downloaded(hands)
    assert made["terrain"] == [{"kind": "road", "line": [[0, 10], [20, 12]]}]
    assert made["about"] == "Half a thou"


def test_a_draft_that_open_replaced_outlasts_playing_a_reload_and_the_tab(hands):
    hands.fill("Title", "Unsaved")
    hands.fill("Turns", 3)
    open_listed(hands, "Tulgas")
    hands.button("Play it")
    hands.page.wait_for_selector(".lobby")
    hands.page.go_back()
    reload(hands)
    for button, turns in [("Undo", "3"), ("Undo", "10"), ("Redo", "3"), ("Redo", "12")]:
        hands.button(button)
        expect(field(hands, "Turns")).to_have_value(turns)
    later = another_tab(hands)
    hands.page.close()
    expect(field(later, "Turns")).to_have_value("12")
    open_listed(later, "Unsaved")
    expect(field(later, "Turns")).to_have_value("3")
    later.button("Open…")
    expect(later.page.locator("dialog")).not_to_contain_text("Unsaved drafts")


def test_two_tabs_keep_a_draft_each(hands):
    hands.fill("Title", "First")
    other = another_tab(hands)
    other.fill("Title", "Second")
    for tab, title in [(hands, "First"), (other, "Second")]:
        reload(tab)
        expect(field(tab, "Title")).to_have_value(title)
    other.fill("Turns", 2)
    later = another_tab(hands)
    hands.page.close()
    other.page.close()
    expect(field(later, "Title")).to_have_value("Second")
    open_listed(later, "First")
    expect(field(later, "Turns")).to_have_value("10")
    later.button("Open…")
    later.button("Discard Second")
    later.button("Discard", "dialog[aria-label^=Discard]")
    expect(later.page.locator("dialog")).not_to_contain_text("Second")


def test_the_first_releases_draft_is_found(site, browser):
    draft = {"table": [48, 36], "turns": 7, "home": {"red": "east", "white": "west"}}
    draft |= {"game": SPEC.name, "terrain": [], "objectives": {}, "exits": [], "white": {}}
    draft["red"] = {"Guards": {"type": "infantry", "at": [30, 18]}}
    stored = [{"name": "petrograd.red-and-white.draft", "value": json.dumps(draft)}]
    origins = [{"origin": site.url.rstrip("/"), "localStorage": stored}]
    hands = Hands(site, new_page(browser, storage_state={"cookies": [], "origins": origins}))
    site.visit(hands.page, EDITOR)
    assert downloaded(hands) == draft == downloaded(another_tab(hands))


def test_an_unplayable_draft_is_saved_and_reopened_and_the_lobby_says_why(hands):
    page, name = hands.page, "Оборона Царицына осенью восемнадцатого года, второй штурм"
    pick(hands, "Exit")
    for x in range(5, 30, 5):  # one more than a game can have
        hands.click((x, 0))
    made = downloaded(hands)
    save(hands, name)
    open_listed(hands, "Tulgas")
    open_listed(hands, name)
    assert downloaded(hands) == made and len(made["exits"]) == 5
    hands.site.visit(page)
    hands.button("Red & White")
    field(hands, "Scenario").select_option(label=f"{name} (not yet playable)")
    expect(page.locator(".setup")).to_contain_text("editor. Exits: expected at most 4 entries")
    expect(page.get_by_role("button", name="Begin the game")).to_be_disabled()


def test_save_proposes_the_name_that_was_opened_and_scenarios_are_renamed_and_deleted(hands):
    def kept():
        return sorted(path.stem.split("--")[1] for path in hands.site.folder.rglob("*--*"))

    hands.fill("Title", "Ford")
    assert save(hands) == "Ford"
    save(hands, "Ford by night")
    open_listed(hands, "An empty table")
    hands.fill("Title", "Ford")
    assert save(hands) == "Ford 2"
    open_listed(hands, "Ford by night")
    reload(hands)
    assert save(hands) == "Ford by night"
    hands.button("Replace", "dialog")
    hands.button("Open…")
    hands.button("Rename Ford by night")
    hands.fill("Name", "Ford")
    expect(hands.page.locator("dialog")).to_contain_text("already a scenario named Ford")
    hands.button("Rename Ford by night")
    hands.fill("Name", "Dusk")
    assert kept() == ["Dusk", "Ford", "Ford 2"]
    hands.button("Delete Ford", exact=True)
    hands.button("Delete", "dialog[aria-label^=Delete]")
    assert kept() == ["Dusk", "Ford 2"]
    hands.button("Cancel")
    assert save(hands) == "Dusk"


def test_comments_outlast_editing_saving_and_reopening(hands):
    open_mill(hands, "utf-16")
    assert downloaded_text(hands) == MILL
    hands.fill("Turns", 8)
    hands.drag((30, 18), (32, 20))
    hands.fill("Name", "Sailors")
    assert save(hands) == "mill"
    open_listed(hands, "Tulgas")
    open_listed(hands, "mill")
    hands.click((32, 20))
    hands.button("List later")
    reload(hands)
    old = MILL[MILL.index("# The garrison") : MILL.index("Horse")]
    new = old.replace("Guards", "Sailors").replace("30, 18", "32, 20")
    expected = MILL.replace("turns = 6", "turns = 8").replace(old, "")
    assert downloaded_text(hands) == expected.replace("\n[white]", f"{new}\n[white]")


def test_the_verdict_names_what_would_play_but_cannot_be_meant(hands):
    verdict = hands.page.locator(".rw-verdict")
    open_mill(hands)
    hands.click((40, 10))
    hands.page.get_by_text("Arrival and special rules").click()
    hands.fill("Arrives in turn", 7)
    expect(verdict).to_contain_text("Not ready. Horse.arrives has no effect")
    hands.fill("Arrives in turn", 6)
    expect(verdict).to_contain_text("is playable")
    pick(hands, "Water")
    hands.click((24, 18))
    expect(verdict).to_contain_text("Not ready. Mill: it lies in water")
    hands.button("Show me")
    expect(field(hands, "Name")).to_have_value("Mill")
    hands.button("Play it")
    hands.button("Play it anyway")
    expect(hands.page.get_by_role("button", name="Begin the game")).to_be_enabled()


def test_the_armies_points_follow_the_edition_and_a_units_model(hands):
    whippet = """
[tables]
vehicles.Whippet = { like = "tank", guns = 0 }
points = { infantry = 10, cavalry = 12, Whippet = 25, tank = 30, light_gun = 4 }
"""
    text = f'{MILL}Tank = {{ type = "tank", at = [8, 8] }}\n{whippet}'
    hands.button("Open…")
    file = {"name": "mill.toml", "mimeType": "text/plain", "buffer": text.encode()}
    field(hands, "A scenario file").set_input_files(file)
    totals = hands.page.locator(".rw-totals")
    expect(totals).to_have_text("Points: Red 22, White 44")
    field(hands, "Edition of the house rules").select_option("Second: a game of movement")
    hands.click((8, 8))
    field(hands, "Model").select_option("Whippet")
    expect(totals).to_have_text("Points: Red 22, White 35")
    saved = downloaded_text(hands)
    assert whippet in saved and tomllib.loads(saved)["edition"] == 2
    assert tomllib.loads(saved)["white"]["Tank"]["model"] == "Whippet"
