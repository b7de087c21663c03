import random
from types import SimpleNamespace

import pytest

from petrograd.envs.core import dice
from petrograd.web import session, sitting
from petrograd.web.library import Library
from tests.web.client import Client
from tests.web.site import CATALOGUE, Site, launch, new_page


@pytest.fixture(scope="package")
def browser():
    with launch() as chromium:
        yield chromium


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path / "data") as running:
        yield running


def _watched(page):
    """Any error in its console fails the test."""
    yield page
    errors = list(page.errors)
    page.context.close()
    assert errors == []


@pytest.fixture
def page(browser, site):
    yield from _watched(new_page(browser))


@pytest.fixture
def tablet(browser, site):
    yield from _watched(new_page(browser, 820, 1180, has_touch=True))


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "data", CATALOGUE)


@pytest.fixture
def client(library):
    return Client(library)


@pytest.fixture
def seeded(monkeypatch):
    """The server's own chance, such as "Roll for me", repeats."""
    chance = random.Random(0)
    for module in (dice, session, sitting):
        monkeypatch.setattr(
            module,
            "secrets",
            SimpleNamespace(
                token_bytes=chance.randbytes,
                randbelow=chance.randrange,
                randbits=chance.getrandbits,
            ),
        )
