"""A server in this process, on loopback, and a Chromium to visit it."""

import os
import shutil
import threading
from contextlib import contextmanager

import pytest

from petrograd.envs import new_game
from petrograd.web.catalogue import Catalogue
from petrograd.web.schema import Occupant, Settings
from petrograd.web.server.access import Access
from petrograd.web.server.addresses import LOOPBACK
from petrograd.web.server.app import listen, make_server
from petrograd.web.store.game_store import GameStore, new_id
from tests.helpers import NO_CHROMIUM

CATALOGUE = Catalogue()
PATIENCE = 600_000  # milliseconds: a first use compiles
WAIT = 60_000  # for anything else, on a busy machine


def begin(store, game, scenario=None, computer=None, seed=1, automatic=None, name="", **more):
    """A game in which the seats that `computer` leaves out are people's."""
    lobby = store.catalogue[game].lobby
    seats = {seat.id: Occupant(agent=(computer or {}).get(seat.id)) for seat in lobby.seats}
    if automatic is None:
        automatic = [choice.id for choice in lobby.automatic_choices if choice.default]
    settings = Settings(seats=seats, automatic=list(automatic), **more)
    return store.begin(new_id(), new_game(game, scenario, seed), name, settings)


class Site:
    def __init__(self, folder):
        self.folder, self.port, self.id = folder, 0, None

    def __enter__(self):
        self.store = GameStore(self.folder, CATALOGUE)
        listener = listen(self.port)
        self.port = listener.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}/"
        self.access = Access(self.store.folder)
        self._server = make_server(self.store, self.access)
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *error):
        self._server.should_exit = True
        self._thread.join()

    def begin(self, page, game, **arguments):
        self.id = begin(self.store, game, **arguments).id
        self.visit(page, f"#/game/{self.id}")

    def visit(self, page, place=""):
        page.goto("about:blank")
        page.goto(f"{self.url}?token={self.access.token}{place}")
        self.settle(page)

    def settle(self, page):
        """Wait until no request is in flight, and the computer has finished."""
        page.wait_for_selector("body[data-idle=true]", state="attached", timeout=PATIENCE)
        if "#/game/" in page.url:
            self.id = page.url.split("#/game/")[1][:16]

    @property
    def session(self):
        return self.store[self.id].session

    @property
    def game(self):
        return self.session.game

    def force_dice(self, rolls):
        self.game.force_dice(rolls)


@contextmanager
def launch():
    """Chromium, from PATH or from the variable CHROMIUM."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=WAIT)
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, filter(None, names))), None)
    if not (path or names[0]):  # whoever names one, as CI does, wants these tests to run
        pytest.skip(NO_CHROMIUM)
    assert path, f"CHROMIUM is {names[0]}, and there is no such program"
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


@contextmanager
def watching(browser):
    """Fails on a script's error, an unhandled rejection or an error in the console.

    It covers every tab of every context, however it is opened. A test that expects an error takes
    it out of `browser.errors`.
    """
    errors = browser.errors = []

    def watch(context):
        context.on(
            "weberror", lambda found: errors.append(found.error.stack or found.error.message)
        )
        context.on("console", lambda said: said.type == "error" and errors.append(said.text))

    browser.on("context", watch)
    try:
        yield
        for page in (page for context in browser.contexts for page in context.pages):
            page.evaluate("new Promise((done) => setTimeout(done, 20))")  # reports come late
            page.goto("about:blank")  # leaving runs scripts too
    finally:
        browser.remove_listener("context", watch)
        for context in browser.contexts:
            context.close()
    assert not errors, errors


def new_page(browser, width=1366, height=768, **arguments):
    """A page at instant speed. Its `errors` are those of the browser that is being watched."""
    context = browser.new_context(
        viewport={"width": width, "height": height}, reduced_motion="reduce", **arguments
    )
    context.add_init_script(
        "if (location.host) localStorage['petrograd.speed'] ??= 'instant'",
    )
    context.set_default_timeout(WAIT)
    page = context.new_page()
    page.errors = browser.errors
    return page


def swipe(page, *fingers, steps=4):
    """Put fingers down, move them together and lift them. Each is (from, to), in pixels."""
    device = page.context.new_cdp_session(page)
    for step in range(steps + 1):
        points = [
            {"id": n, "x": x + (u - x) * step / steps, "y": y + (v - y) * step / steps}
            for n, ((x, y), (u, v)) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate("new Promise(requestAnimationFrame)")  # moves arrive a frame at a time
