import json

import pytest

import tests.toy  # noqa: F401  (registers the toy game)
from petrograd.cli import main
from petrograd.cli.options import cores
from petrograd.envs.registry import GAMES, game_spec
from tests.helpers import NO_CHROMIUM


def pytest_xdist_auto_num_workers():
    """xdist's own count ignores a container's quota. Each worker loads torch and both games."""
    return min(cores(), 8)


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", ())
    if count := sum(NO_CHROMIUM in report.longreprtext for report in skipped):
        line = f"SKIPPED {count} browser tests: {NO_CHROMIUM}"
        terminalreporter.write_line(line, yellow=True, bold=True)


@pytest.fixture(params=list(GAMES))
def spec(request):
    """Each registered game in turn."""
    return game_spec(request.param)


class Command:
    """Runs the command line in this process."""

    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, *arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code, *self._capsys.readouterr()

    def text(self, *arguments):
        status, out, err = self.run(*arguments)
        assert status == 0, err
        return out

    def json(self, *arguments):
        return json.loads(self.text(*arguments, "--json"))

    def refusal(self, *arguments):
        status, out, err = self.run(*arguments)
        assert (status, out) == (2, "")
        return err


@pytest.fixture
def petrograd(capsys):
    return Command(capsys)
