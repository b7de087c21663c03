"""The scenario editor, in a real browser."""

import json
import tomllib

import pytest
from playwright.sync_api import expect

from petrograd.envs.core.scenarios import load_setup
from petrograd.envs.red_and_white.spec import SPEC
from tests.web.red_and_white_hands import Hands

EDITOR = "#/editor/red-and-white"


@pytest.fixture
def hands(site, page):
    site.visit(page, EDITOR)
    return Hands(site, page)


def pick(hands, tool):
    hands.button(tool, ".rw-palette", exact=True)


def downloaded(hands):
    with hands.page.expect_download() as download:
        hands.button("Download")
    return tomllib.loads(download.value.path().read_text(encoding="utf-8"))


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
