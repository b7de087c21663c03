"""How long a newcomer waits: from `./run` in a fresh clone to a first move against `normal`.

It clones the last commit, and gives it an empty cache of compiled code and of pip's downloads.
The later starts find the libraries installed, but nothing compiled. It needs Chromium.
"""

import json
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
FIRST_MOVES = {"1914": "Buy nothing", "Red & White": "End"}


@contextmanager
def started(clone, *arguments):
    with tempfile.TemporaryDirectory() as empty:
        folders = {name: f"{empty}/{name}" for name in ("PETROGRAD_CACHE", "PETROGRAD_DATA")}
        environment = os.environ | folders | {"PIP_NO_CACHE_DIR": "1"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(
            [clone / "run", *arguments], env=environment, text=True, **pipes
        ) as run:
            try:
                yield run
            finally:
                run.kill()
        time.sleep(1)  # for its compiler to notice


def in_the_page(browser, clone, game):
    """Seconds until the player's first move has been answered, and until a hint has come."""
    page, begun = browser.new_page(), time.perf_counter()
    page.set_default_timeout(600_000)
    page.add_init_script("localStorage['petrograd.speed'] = 'instant'")
    with started(clone, "play", "--no-browser", "--port", "0") as run:
        page.goto(run.stdout.readline())
        page.get_by_role("button", name=game).first.click()
        page.locator(".cover[aria-pressed=true]", has_text=game).wait_for()
        page.get_by_role("button", name="Begin the game").click()
        with page.expect_response("**/order"):
            page.locator(".panel").get_by_role("button", name=FIRST_MOVES[game]).last.click()
        moved = time.perf_counter() - begun
        page.get_by_role("button", name="Hint").click()
        page.get_by_role("button", name="Put the hint away").wait_for()
        page.close()
        return {"first move": moved, "hint": time.perf_counter() - begun}


def in_the_terminal(clone, game):
    begun = time.perf_counter()
    with started(clone, "terminal", game) as run:
        run.communicate("1\nquit\n")
        return {"first move": time.perf_counter() - begun}


def measure():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        subprocess.run(
            ["git", "clone", "--quiet", ROOT, clone := Path(folder, "clone")], check=True
        )
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield "page, 1914, with the install", in_the_page(browser, clone, "1914")
        for game in FIRST_MOVES:
            yield f"page, {game}", in_the_page(browser, clone, game)
            yield f"terminal, {game}", in_the_terminal(clone, game)


if __name__ == "__main__":
    print(json.dumps(dict(measure()), indent=1))
