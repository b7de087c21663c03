"""The manual's links lead somewhere, and its command lines parse."""

import re

from typer.main import get_command

from petrograd.cli.app import app
from tests.helpers import ROOT
from tests.project.manual import FENCED, PAGES, README, command_lines, for_each
from tests.project.test_portable import OTHERS, PACKAGES, files


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def links(page):
    """Each relative link, as its file and its anchor."""
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    return [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@for_each(PAGES)
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert broken_links(page) == []


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A & `b`\n[1](#a--b) [2](page.md#c) [3](gone.md)\n", encoding="utf-8")
    assert broken_links(page) == [("page.md", "c"), ("gone.md", "")]


def test_the_readme_links_to_every_page():
    assert set(PAGES) - {file for file, _ in links(README)} - {README} == set()


def test_every_command_line_parses():
    commands = get_command(app).commands
    lines = [line for page in PAGES for line in command_lines(page)]
    assert {"match", "train", "sweep"} <= {name for name, _ in lines}
    for name, arguments in lines:
        commands[name].make_context(name, arguments)


def test_every_page_that_the_code_names_exists():
    text = "".join(file.read_text(encoding="utf-8") for file in files([*PACKAGES, *OTHERS], "*.py"))
    named = set(re.findall(r"\bdocs/[\w/-]+\.md", text))
    assert named and {name for name in named if not (ROOT / name).exists()} == set()
