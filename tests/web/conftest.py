import random
from types import SimpleNamespace

import pytest

from petrograd.envs.core import dice
from petrograd.web.play import live_game, session
from petrograd.web.store.game_store import GameStore
from tests.web.client import Client
from tests.web.site import CATALOGUE, Site, launch, new_page, watching


@pytest.fixture(scope="package")
def chromium():
    with launch() as running:
        yield running


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "data") as running:
        yield running


@pytest.fixture
def browser(chromium, site):
    """An error on any of its pages fails the test. They close before the site does."""
    with watching(chromium):
        yield chromium


@pytest.fixture
def page(browser):
    return new_page(browser)


@pytest.fixture
def tablet(browser):
    return new_page(browser, 820, 1180, has_touch=True)


@pytest.fixture
def store(tmp_path):
    return GameStore(tmp_path / "data", CATALOGUE)


@pytest.fixture
def client(store):
    return Client(store)


@pytest.fixture
def seeded(monkeypatch):
    """The server's own chance, such as "Roll for me", repeats."""
    chance = random.Random(0)
    for module in (dice, session, live_game):
        monkeypatch.setattr(
            module,
            "secrets",
            SimpleNamespace(
                token_bytes=chance.randbytes,
                randbelow=chance.randrange,
                randbits=chance.getrandbits,
            ),
        )
