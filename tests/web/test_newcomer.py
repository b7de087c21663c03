"""In a browser: a newcomer's paths, on a phone and on a short laptop screen."""

import pytest
from playwright.sync_api import expect

from tests.envs.ww1.positions import forces
from tests.web.client import POLAND
from tests.web.coach.test_coach import ABANDON, VIENNA
from tests.web.site import new_page
from tests.web.test_page import click, type_order

SCREENS = {"phone": (390, 844), "laptop": (1366, 640)}
# Controls that the player needs in every turn, which must be whole, on screen and uncovered.
ALWAYS = ".bar button, .ww-power, .ww-fold > summary, .ww-actions button, .rw-footer button"
HIDDEN_CONTROLS = """(selector) => [...document.querySelectorAll(selector)].filter((node) => {
  const { left, right, top, bottom, width } = node.getBoundingClientRect();
  const corners = [[left + 3, top + 3], [right - 3, bottom - 3]];
  const covered = corners.some(([x, y]) => !node.contains(document.elementFromPoint(x, y)));
  return width > 0 && (covered || node.scrollWidth > node.clientWidth + 1);
}).map((node) => node.textContent)"""


@pytest.fixture(params=list(SCREENS))
def screen(request, browser):
    return new_page(browser, *SCREENS[request.param], has_touch=request.param == "phone")


def open_lobby(site, page, title):
    site.visit(page)
    page.locator(".cover", has_text=title).click()
    site.settle(page)


def follow_the_coach(site, page):
    """One step of the hint's plan, or else the first answer to a question."""
    if not page.locator(".hint").count():
        click(page, "Hint")
        site.settle(page)
    page.locator(".hint button").last.click()
    site.settle(page)


@pytest.mark.parametrize(
    ("screen", "title", "lessons"),
    [
        ("phone", "1914", {"March on Russia"}),
        ("laptop", "Red & White", {"Activation", "Fire, or move", "The charge"}),
    ],
    indirect=["screen"],
)
def test_a_guided_game_is_played_to_its_reason_and_its_review(site, screen, seeded, title, lessons):
    open_lobby(site, screen, title)
    click(screen, "Learn by playing")
    screen.locator(".guide").wait_for()
    site.settle(screen)
    seen, summaries = set(), 0
    while not site.session.over:
        if screen.locator(".hint").count():
            click(screen, "Put the hint away")
        seen.add(screen.locator(".guide h3").text_content())
        if screen.locator(".summary").is_visible():
            summaries += 1
            click(screen, "Dismiss")
        assert screen.evaluate(HIDDEN_CONTROLS, ALWAYS) == []
        follow_the_coach(site, screen)
    assert seen >= lessons and summaries
    expect(screen.locator(".result h2")).to_contain_text("You")
    expect(screen.locator(".tasks .done").first).to_be_attached()
    screen.locator(".result .rule-link").first.click()
    expect(screen.locator(".rules .chosen")).to_be_in_viewport()
    click(screen, "Close")
    click(screen, "Review")
    expect(screen.locator(".review")).to_contain_text("The dice")


def test_the_whole_game_fits_the_screen_and_its_news_is_not_hidden(site, screen):
    site.begin(screen, "1914", computer={"austria": "hard", "russia": "hard"})
    expect(screen.locator(".summary li").first).to_be_in_viewport()
    assert screen.evaluate(HIDDEN_CONTROLS, ALWAYS) == []
    screen.get_by_role("spinbutton", name="infantry").fill("3")
    click(screen, "Buy 3 units")
    site.settle(screen)
    expect(screen.get_by_role("heading", name="Move", exact=True)).to_be_in_viewport()
    assert screen.locator(".ww-arrow").count()
    screen.get_by_text("Since you last moved").click()  # the order has folded it
    click(screen, "Dismiss")
    expect(screen.locator(".ww-arrow")).to_have_count(0)


def test_a_deep_table_opens_at_a_phones_width(site, browser):
    page = new_page(browser, *SCREENS["phone"], has_touch=True)
    site.begin(page, "red-and-white", scenario="tulgas")
    assert page.locator(".rw-layer-ground").bounding_box()["width"] > 350
    assert page.evaluate(HIDDEN_CONTROLS, f"{ALWAYS}, .rw-bar button") == []


def test_the_rules_are_searched_and_a_refusal_links_to_its_rule(site, page):
    site.begin(page, "1914")
    expect(page.locator(".rule-notes")).to_have_count(0)
    type_order(site, page, "buy 1 tank")
    page.locator(".toast .rule-link").click()
    expect(page.locator(".rules .chosen")).to_contain_text("E8")
    page.get_by_label("Search the rules").fill("moscow prevents")
    expect(page.locator(".rules tr[data-id=R4]")).to_be_visible()
    expect(page.locator(".rules tr[data-id=E8]")).to_be_hidden()


def test_a_part_of_a_plan_is_played_and_the_rest_stays_on_the_map(site, page):
    site.begin(page, "1914")
    type_order(site, page, "done")
    click(page, "Hint")
    site.settle(page)
    orders = page.locator(".hint li:has(button)")
    count, last = orders.count(), orders.last.locator("span").text_content()
    orders.last.get_by_role("button").click()
    site.settle(page)
    assert last.lower().startswith(site.session.steps[-1].orders[0].lower())
    expect(orders).to_have_count(count - 1)
    assert page.locator(".ww-course").count()


def test_a_warning_can_be_heeded_or_not_and_the_review_plays_on_from_the_blunder(site, page):
    site.begin(page, "1914", scenario=VIENNA)
    click(page, "Menu")
    click(page, "Warn me before a bad turn")
    type_order(site, page, ABANDON)
    type_order(site, page, "move 40 infantry, 4 artillery from Bohemia to Munich")
    at = site.session.at
    click(page, "Finish moving")
    click(page, "Think again")
    assert site.session.at == at
    click(page, "Finish moving")
    click(page, "Play it anyway")
    click(page, "End turn")
    click(page, "Review", "tab")
    click(page, "Show on the board")
    expect(page.locator(".ww-course").first).to_be_attached()
    click(page, "Play on from here…")
    click(page, "Begin the branch")
    expect(page.locator(".game-name")).to_contain_text("(branch)")
    site.settle(page)
    assert site.game.position()["units"]["Vienna"] == VIENNA["units"]["Vienna"]


def test_taking_moscow_on_the_eastern_front_is_asked_about_first(site, page):
    units = {"Belarus": forces("germany 30 infantry"), "Moscow": forces("russia 1 infantry")}
    keys = {"control": {"Belarus": "germany"}, "victory": {"central": {"by_revolution": True}}}
    site.begin(page, "1914", scenario=POLAND | keys | {"units": units})
    for name in ("Buy nothing", "Belarus"):
        click(page, name)
    page.locator('[data-way="Moscow"]').click()
    expect(page.locator("dialog")).to_contain_text("Taking Moscow prevents the revolution")
    click(page, "Think again")
    assert site.game.position()["units"]["Belarus"] == units["Belarus"]


def test_a_quick_battle_is_begun_with_the_units_owned(site, screen):
    open_lobby(site, screen, "Red & White")
    click(screen, "Quick battle", "link")
    screen.locator("dialog").get_by_role("radio", name="Red").check()
    click(screen, "More Tank")
    click(screen, "Lay out a table")
    expect(screen.get_by_role("radio", name="Lead the Reds")).to_be_checked()
    click(screen, "Begin the game")
    screen.locator(".rw-stage").wait_for()
    site.settle(screen)
    kinds = sorted(unit["type"] for unit in site.game.setup.document["red"].values())
    assert kinds == ["cavalry", *["infantry"] * 3, "leader", "tank"]
    assert site.session.viewer == "red"


def test_a_seating_changed_by_hand_is_not_highlighted(site, page):
    open_lobby(site, page, "1914")
    page.get_by_text("Who plays what").click()
    page.get_by_label("Player of Italy", exact=True).select_option("")
    expect(page.get_by_role("radiogroup", name="Players").locator(":checked")).to_have_count(0)


def test_play_at_the_end_of_a_replay_starts_it_again(site, page):
    site.begin(page, "1914", scenario=POLAND)
    type_order(site, page, "buy 1 infantry")
    page.get_by_label("Speed").select_option("slow")
    page.locator(".prompt").click()
    for key in "[]":
        page.keyboard.press(key)
        site.settle(page)
    with page.expect_response("**/positions/0"):
        click(page, "Play")
