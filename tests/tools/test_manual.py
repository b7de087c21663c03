"""The generated parts of the manual, and the stored measurements behind them."""

import json
import shlex
from importlib.util import find_spec

import pytest
from typer.main import get_command

from petrograd.cli.app import app
from petrograd.evaluation import play_match
from tests.helpers import ROOT
from tools.manual import measurements
from tools.manual.__main__ import main
from tools.manual.features import table_rows
from tools.manual.pages import generated_pages


def test_the_generated_pages_are_current():
    for page, text in generated_pages().items():
        assert page.read_text(encoding="utf-8") == text, "run `python -m tools.manual`"


def test_every_stored_command_exists():
    commands = get_command(app).commands
    for _, _, stored in measurements.matching(["*"]):
        assert stored.keys() & {"commands", "by_hand"}
        assert stored["machine"] or not stored["result"]
        for program, name, *arguments in map(shlex.split, stored.get("commands", ())):
            if name == "-m":
                assert find_spec(arguments[0])
            elif program == "python":
                assert (ROOT / name).is_file()
            else:
                commands[name].make_context(name, arguments)


@pytest.fixture
def section(tmp_path, monkeypatch):
    def stored(*commands):
        return {"commands": commands, "keep": ["score", "games"], "machine": "old", "result": {}}

    match = "petrograd match 1914 script random --games 2 --workers 1 --csv $OUT/games.csv --json"
    file = tmp_path / "trial.json"
    file.write_text(json.dumps({"good": stored(match), "bad": stored("python -c 'exit(3)'")}))
    monkeypatch.setattr(measurements, "FOLDER", tmp_path)
    return lambda: json.loads(file.read_text())


def test_a_result_is_stored_at_once_and_a_failure_changes_nothing(section):
    before = section()
    with pytest.raises(SystemExit, match="status 3"):
        measurements.measure(["trial"])
    score = play_match("1914", "script", "random", 2)["score"]
    assert section()["good"]["result"] == {"score": score, "games": 2}
    assert section()["good"]["machine"] != "old" and section()["bad"] == before["bad"]


def test_a_pattern_picks_a_section_or_measurements(section, capsys):
    picked = lambda pattern: [name for _, name, _ in measurements.matching([pattern])]  # noqa: E731
    assert (picked("trial"), picked("*/g*")) == (["good", "bad"], ["good"])
    with pytest.raises(SystemExit):
        main(["--measure", "trial", "trail"])
    assert "no measurement matches trail" in capsys.readouterr().err


def test_a_table_of_features_gives_their_columns():
    rows = table_rows(["a", "x_1", "x_2", "b"], {"a b": "Ends.", "x_*": "Middle."}, "file")
    assert list(rows) == ["| 0, 3 | `a`, `b` | Ends. |", "| 1-2 | `x_*` (1, 2) | Middle. |"]


@pytest.mark.parametrize(
    ("meanings", "cause"), [({"a": ""}, "what these mean: b"), ({"a b c": ""}, "left for c")]
)
def test_features_and_their_meanings_must_agree(meanings, cause):
    with pytest.raises(ValueError, match=cause):
        list(table_rows(["a", "b"], meanings, "file"))
