"""The HTML report, and the files beside it."""

import base64
import csv
import json
from html.parser import HTMLParser
from pathlib import Path

from petrograd.envs.core.io.recording import Recording
from petrograd.envs.registry import game_spec
from petrograd.evaluation import play_sweep
from petrograd.evaluation.match import make_pairing
from petrograd.evaluation.report import parts
from petrograd.evaluation.report.folder import write_report

TEXT = '=1+1 <script>x</script> $\\frac$ "é" {{ 7 }} Царь'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = [], [], []
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, text):
        self.text.append(text)


def test_a_designers_text_stays_text(tmp_path):
    cell = {"score": 0.6, "difference": -0.1, "interval": [-0.2, 0.7], "games": 9}
    series = [parts.Series(TEXT, [TEXT, "b"], [0.1, 0.2])] * 2
    pairing = make_pairing("raids", "script", "random", False, 0, None, None, None)
    held = [
        parts.Table("../table", TEXT, [TEXT, "n"], [[TEXT, -3]], TEXT),
        parts.Grid("same", TEXT, TEXT, TEXT, [TEXT], [TEXT, "b"], [[cell, None]]),
        parts.Curves("same", TEXT, TEXT, TEXT, series),
        parts.Effects("findings", TEXT, TEXT, [(TEXT, cell)]),
        parts.Replays("../games", TEXT, [(TEXT, pairing, 1)]),
    ]
    report = parts.Report("probe", TEXT, [TEXT], {TEXT: TEXT}, [TEXT], [parts.Section(TEXT, held)])
    page = Page(write_report(tmp_path / "out", report))
    assert "script" not in page.tags
    assert page.text.count(TEXT) > 20 and "".join(page.text).count("=1+1 <script>x") > 25
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    sheets = {
        path.stem: list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
        for path in (tmp_path / "out").glob("*.csv")
    }
    assert len(sheets) == 6 and sheets["table"][1] == [f"'{TEXT}", "-3"]
    assert not any(c.startswith("=") for rows in sheets.values() for row in rows for c in row)
    assert json.loads((tmp_path / "out" / "report.json").read_text())["findings"] == [TEXT]


def test_a_sweeps_report_stands_alone_and_its_games_open(spec, tmp_path):
    vary = {"scenario": [spec.default_scenario]}
    found = play_sweep(spec.name, "script", "random", vary, 3, out=tmp_path)
    page = Page(found["report"])
    assert set(found["findings"]) <= set(page.text) and "svg" in page.tags
    assert spec.name == "raids" or "Where the fighting happens" in page.text
    for link in page.links:
        assert link.startswith(("#", "data:")) or (tmp_path / link).is_file()
    files = sorted((tmp_path / "games").iterdir())
    held = [link.partition(",")[2] for link in page.links if link.startswith("data:application")]
    assert files and list(map(base64.b64decode, held)) == [file.read_bytes() for file in files]
    assert all(
        Recording.read(json.loads(file.read_bytes()), game_spec).position(1) for file in files
    )
    assert (
        json.loads((tmp_path / "report.json").read_text())["figures"]["points"] == found["points"]
    )
