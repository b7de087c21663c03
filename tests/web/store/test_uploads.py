"""In a browser: a scenario's file means in the lobby what it means on the command line."""

from playwright.sync_api import expect


def load(page, text, encoding="utf-8"):
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": text.encode(encoding)}
    page.locator("input[type=file]").set_input_files(file)


def test_the_lobby_refuses_unclear_text_and_names_the_units_that_were_replaced(site, page):
    fleet = 'game = "1914"\nunits."SZ 20".ottoman.battleship = '
    site.visit(page)
    load(page, f"{fleet}1  # Явуз", "cp1251")
    expect(page.get_by_role("alert")).to_contain_text("line 2 is not UTF-8 text")
    load(page, f"{fleet}+1")
    expect(page.get_by_role("alert")).to_contain_text("has a sign")
    load(page, f"{fleet}1")
    expect(page.get_by_role("dialog")).to_contain_text("in SZ 20, ottoman 2 cruisers")
