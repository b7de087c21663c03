"""In a browser: the lobby, a turn at a real table, resuming, and the replay."""

import pytest
from playwright.sync_api import expect

from petrograd.envs.core.jit.background import Background
from petrograd.envs.core.jit.decorators import ENTRIES
from tests.envs.ww1.positions import forces
from tests.web.client import INVADE, POLAND
from tests.web.play.test_session import dice_of
from tests.web.site import CATALOGUE, PATIENCE, begin


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def type_order(site, page, text):
    page.keyboard.press("/")
    page.keyboard.type(text)
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    site.settle(page)


def test_a_game_begun_in_the_lobby_is_resumed_after_a_restart(site, page):
    name = '<img src=x onerror="alert(1)"> & co'
    site.visit(page)
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_role("button", name="Begin the game").dblclick()
    page.wait_for_url("**/game/*", timeout=PATIENCE)
    site.settle(page)
    type_order(site, page, "buy 3 artillery")
    position, dice = site.game.position(), site.game.state.dice.words.tolist()

    site.__exit__()
    site.__enter__()
    site.visit(page)
    expect(page.locator(".saved a")).to_have_count(1)
    page.get_by_role("link", name=name).click()
    expect(page.locator(".game-name")).to_have_text(name)
    expect(page.locator(".log")).to_contain_text("Austria-Hungary buys 3 artillery")
    assert (site.game.position(), site.game.state.dice.words.tolist()) == (position, dice)
    click(page, "Undo")
    expect(page.locator(".log")).not_to_contain_text("buys")


def test_an_order_given_while_the_server_is_down_is_played_once_it_returns(site, page):
    site.begin(page, "1914", scenario=POLAND)
    site.__exit__()
    page.get_by_label("Type an order").fill("buy 1 infantry")
    page.get_by_label("Type an order").press("Enter")
    expect(page.locator("#banner")).to_contain_text("not answering")
    site.__enter__()
    site.settle(page)
    expect(page.locator("#banner")).to_be_hidden()
    assert [step.text for step in site.session.steps[1:]] == ["buy 1 infantry"]
    page.errors[:] = [error for error in page.errors if "net::ERR_" not in error]


def test_a_double_click_and_a_second_tab_play_nothing_twice(site, page):
    site.begin(page, "raids")
    other = page.context.new_page()
    site.visit(other, f"#/game/{site.id}")
    page.locator(".choices button").first.hover()
    for clicks in (1, 2):  # far enough apart for the first to be answered
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        site.settle(page)
    assert site.session.at == 1
    other.locator(".choices button").first.click()
    expect(other.locator("#toasts")).to_contain_text("already moved on")
    assert site.session.at == 1


def test_a_turn_at_a_real_table(site, page):
    """Russia, the computer, attacks the Germans in Moscow, and the player rolls for both."""
    units = {"Moscow": forces("russia 8 infantry; germany 2 infantry")}
    scenario = POLAND | {"turn": "russia", "units": units, "treasury": {"russia": 0}}
    computer = {"russia": "script"}
    site.begin(page, "1914", scenario=scenario, computer=computer, table=True, real_dice="all")

    entry = page.get_by_label("Dice to roll")
    attackers = site.session.awaited.count
    entry.get_by_label(f"{attackers} dice, needing 2 or less").fill("7")
    click(page, "Enter the dice")
    expect(page.locator("#toasts")).to_contain_text(f"Enter {attackers} numbers from 1 to 6")
    entry.get_by_role("textbox").fill("2" + "5" * (attackers - 1))
    click(page, "Enter the dice")
    expect(entry).to_contain_text("2 dice, needing 3 or less")
    click(page, "0 hits")
    site.settle(page)
    assert site.game.position()["units"]["Moscow"]["germany"] == {"infantry": 1}
    expect(page.locator(".checklist-items")).to_contain_text("Moscow")

    click(page, "Overrule…")
    page.get_by_label("Fire of the Allies in Moscow").check()
    click(page, "Overrule")
    entry.get_by_role("textbox").fill("1" * attackers)
    page.keyboard.press("Enter")
    expect(entry).to_be_hidden()
    site.settle(page)
    assert site.game.position()["control"]["Moscow"] == "russia"

    boxes = page.locator(".checklist-items").get_by_role("checkbox")
    boxes.first.check()
    site.settle(page)
    page.reload()
    expect(boxes.first).to_be_checked()
    click(page, "All done")
    expect(page.locator(".checklist-items")).to_contain_text("Nothing to do")
    click(page, "Correct the position")
    expect(page.get_by_text("Correcting the position.")).to_be_visible()
    click(page, "Finish")
    click(page, "Log", "tab")
    expect(page.locator(".log")).to_contain_text("Overruled at the table")


def test_real_dice_that_need_the_same_number_are_entered_together(site, page):
    site.begin(page, "1914", scenario=POLAND, table=True, real_dice="all")
    type_order(site, page, INVADE)
    type_order(site, page, "fight")
    page.get_by_label("4 dice, needing 3 or less").fill("3 4 5 6")
    page.get_by_label("One die, needing 2 or less").fill("2")
    click(page, "Enter the dice")
    site.settle(page)
    assert site.session.play.pending.dice == [3, 4, 2, 5, 6]


def test_a_single_real_die_is_one_click(site, page):
    units = {"Poland": forces("germany 1 infantry; russia 1 infantry")}
    site.begin(page, "1914", scenario=POLAND | {"units": units}, table=True, real_dice="all")
    type_order(site, page, "attack Poland")
    type_order(site, page, "fight")
    click(page, "2, a hit")
    site.settle(page)
    assert site.session.play.pending.dice == [2]


def test_hint_records_replay_branch_download_and_concession(site, page):
    site.begin(page, "1914", scenario=POLAND, name="Poland")
    page.keyboard.press("h")
    site.settle(page)
    expect(page.locator(".hint")).to_contain_text("The champion's plan")
    click(page, "Put the hint away")
    type_order(site, page, INVADE)
    site.force_dice([1] * 5 + [6] * 4)
    type_order(site, page, "end turn")
    expect(page.locator(".log .die")).to_have_count(9)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    click(page, "Dice", "tab")
    expect(page.locator(".luck")).to_contain_text("very lucky")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".plot rect")).to_have_count(2)

    click(page, "Menu")
    with page.expect_download() as download:
        click(page, "Download this game")
    assert download.value.suggested_filename == "Poland.petrograd.json"
    page.keyboard.press("[")
    click(page, "Branch from here…")
    click(page, "Begin the branch")
    expect(page.locator(".game-name")).to_have_text("Poland (branch)")
    site.settle(page)
    assert site.session.steps[-1].text == INVADE

    click(page, "Menu")
    click(page, "Concede…")
    click(page, "Concede for Allies")
    expect(page.locator(".result")).to_contain_text("Allies conceded")
    click(page, "New game")
    page.locator("input[type=file]").set_input_files(download.value.path())
    expect(page.locator(".game-name")).to_have_text("Poland (2)")
    expect(page.locator(".log .die")).to_have_count(9)


@pytest.fixture
def compiler(monkeypatch):
    """A compiler in the background, which has yet to deliver any code. Call it to finish."""
    for game in ("1914", "red-and-white"):
        CATALOGUE[game].preload()
    monkeypatch.setattr(Background, "current", Background())
    for entry in list(ENTRIES):
        monkeypatch.setattr(entry, "_missed", Background.current.finished)
    return lambda: setattr(Background, "current", None)


@pytest.mark.parametrize("game", ["1914", "red-and-white"])
def test_a_game_goes_on_with_the_same_dice_as_its_compiled_code_arrives(client, compiler, game):
    def play(at_move_30):
        seats = dict.fromkeys(CATALOGUE[game].sides, "normal")
        client.begin(game, None, computer=seats).session.agent_seed = 1
        for move in range(50):
            client.do("advance")
            if move == 30:
                at_move_30()
        return client.state["steps"]

    steps = play(compiler)
    assert steps == play(lambda: None) and all(
        dice_of({"steps": s}) for s in (steps[:30], steps[30:])
    )


def test_a_hint_and_the_champion_say_that_they_wait_for_the_compiler_and_then_arrive(
    site, page, compiler
):
    site.begin(page, "red-and-white", computer={"white": "champion"})
    click(page, "Hint")
    expect(page.locator(".status-panel")).to_contain_text("The hint will come in a minute")
    other = page.context.new_page()
    seats = {"red": "champion", "white": "champion"}
    other.goto(f"{site.url}#/game/{begin(site.store, 'red-and-white', computer=seats).id}")
    expect(other.locator(".status-panel")).to_contain_text("will move in a minute")
    compiler()
    expect(page.get_by_role("button", name="Put the hint away")).to_be_visible()
    expect(other.locator(".status-panel")).not_to_contain_text("in a minute")


def test_the_computer_can_be_paused_stepped_and_hurried(site, page):
    site.begin(page, "1914", scenario=POLAND, computer={"france": "script", "britain": "script"})
    page.get_by_label("Speed").select_option("slow")
    page.locator(".prompt").click()
    page.keyboard.press("p")
    type_order(site, page, "end turn")
    assert site.session.at == 1
    click(page, "One move")
    site.settle(page)
    assert site.session.at == 2
    click(page, "Go on")
    click(page, "Skip")
    site.settle(page)
    assert site.session.seat == "ottoman"


def test_a_tablet_shows_the_board_and_its_controls_without_sideways_scrolling(site, tablet):
    page = tablet
    site.begin(page, "1914", scenario=POLAND)
    for part in (".stage", ".panel", ".tab-panel", ".bar nav"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.5)
    assert page.evaluate("document.documentElement.scrollWidth") == 820
    page.get_by_role("button", name="Menu").tap()
    expect(page.get_by_role("dialog")).to_be_in_viewport(ratio=1)


def test_a_rule_option_outlasts_a_change_of_scenario(site, page):
    site.visit(page)
    page.get_by_text("Rule options").click()
    option = page.get_by_label("Russian Revolution").first
    option.select_option("off")
    page.get_by_label("Scenario", exact=True).select_option(index=1)
    expect(option).to_have_value("off")
    click(page, "Begin the game")
    page.wait_for_selector(".ww-map")
    site.settle(page)
    assert site.game.position()["options"]["revolution"] == "off"


def test_a_bookmark_needs_no_token_and_the_address_shows_none(site, page):
    site.visit(page)
    assert "token" not in page.url
    site.__exit__()
    with site:
        page.goto(site.url)
        expect(page.get_by_role("button", name="Begin the game")).to_be_visible()
