import pytest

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


@pytest.fixture
def page(browser, site):
    """Any error in its console fails the test."""
    opened = new_page(browser)
    yield opened
    errors = list(opened.errors)
    opened.context.close()
    assert errors == []


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path / "data", CATALOGUE)


@pytest.fixture
def client(library):
    return Client(library)
