"""A match's CSV file resumes however a spreadsheet saved it, and keeps what its user added."""

import csv
import io

import pytest

from petrograd.envs import InputError
from petrograd.evaluation import play_match


class Match:
    """Four games on disk, to be edited as a table and then resumed to six."""

    def __init__(self, folder):
        self.scenario, self.file = folder / "Бой, 2.toml", folder / "m.csv"
        self.scenario.write_text('game = "raids"')
        self.metrics, self.whole = self.play(6, folder / "whole.csv"), folder / "whole.csv"
        self.play(4, self.file)
        self.rows = self.table()

    def play(self, games, file):
        self.played = []
        terms = {"scenario": self.scenario, "csv": file, "on_progress": self.played.append}
        return play_match("raids", "script", "random", games, **terms)

    def table(self):
        return list(csv.reader(io.StringIO(self.file.read_text("utf-8-sig"))))

    def resume(self, rows, delimiter=",", encoding="utf-8", newline="\r\n", end=""):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter, lineterminator=newline).writerows(rows)
        self.file.write_bytes((text.getvalue().removesuffix(newline) + end).encode(encoding))
        assert self.play(6, self.file) == self.metrics
        assert self.played == [5, 6]


@pytest.fixture
def match(tmp_path):
    return Match(tmp_path)


def cells(change):
    return lambda rows: [rows[0], *([change(cell) for cell in row] for row in rows[1:])]


EDITS = {
    "none": list,
    "decimal commas": cells(
        lambda cell: f"{float(cell):.2f}".replace(".", ",") if cell[0].isdigit() else cell
    ),
    "spaces and capitals": lambda rows: [[f" {cell.upper()} " for cell in row] for row in rows],
    "empty rows and columns": lambda rows: [[], *(["", *row, ""] for row in rows), [""] * 12, []],
    "columns reversed": lambda rows: [row[::-1] for row in rows],
    "rows sorted and repeated": lambda rows: [rows[0], *rows[:0:-1], rows[1]],
    "the score deleted": lambda rows: [row[:4] + row[5:] for row in rows],
    "a line for Excel": lambda rows: [["sep="], *rows],
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize(
    "saving",
    [
        (",",),
        (";", "utf-8", "\n", "\n"),
        ("\t", "utf-16", "\r\n", "\r\n"),
        (";", "utf-8-sig", "\r"),
    ],
)
def test_a_saved_file_resumes_as_the_one_that_was_written(match, edit, saving):
    match.resume(EDITS[edit](match.rows), *saving)
    assert match.file.read_text("utf-8-sig") == match.whole.read_text("utf-8")


@pytest.mark.parametrize("delimiter", ",;")
def test_a_users_columns_and_rows_are_kept_as_typed(match, delimiter):
    notes = ["my note", "-0,5", "", 'Бой; "close",\nreally', "=1+1"]
    rows = [[row[0], note, *row[1:]] for row, note in zip(match.rows, notes, strict=True)]
    rows[2].append("under no heading")
    match.resume([["My match"], *rows, ["Mean", "", "", "", "", "0,75"]], delimiter, "utf-8-sig")
    for _ in range(2):
        title, *games, last = match.table()
        assert (title, last[:5]) == (["My match"], ["Mean", "", "", "", "0,75"])
        assert [row[-2] for row in games] == [*notes, "", ""]
        assert [row[-1] for row in games] == ["", "", "under no heading", "", "", "", ""]
        assert match.file.read_bytes().startswith("My".encode("utf-8-sig"))
        assert match.play(6, match.file) == match.metrics


def test_a_row_cut_short_at_any_byte_is_played_again(match):
    whole = match.whole.read_bytes()
    for cut in range(whole.rindex(b"\n6,") + 1, len(whole)):
        match.file.write_bytes(whole[:cut])
        assert match.play(6, match.file) == match.metrics
        assert match.played == [6] * (cut < len(whole) - 1)
        assert match.file.read_bytes() == whole


def with_cell(column, cell):
    return lambda rows: [*rows[:2], [*rows[2][:column], cell, *rows[2][column + 1 :]], *rows[3:]]


@pytest.mark.parametrize(
    ("edit", "encoding", "cause"),
    [
        (list, "cp1251", "line 2 is not UTF-8 text; save the file as UTF-8"),
        (with_cell(6, "many"), "utf-8", "line 3: `rounds` should be a whole number, not 'many'"),
        (with_cell(6, "12,000"), "utf-8", "line 3: `rounds` should be a whole number"),
        (with_cell(0, ""), "utf-8", "line 3: `game` should be a game's number"),
        (with_cell(0, "1"), "utf-8", "line 3: game 1 has another row already"),
        (with_cell(3, "east"), "utf-8", "line 3: `winner`: unknown side 'east'"),
        (lambda rows: [row[:-1] for row in rows], "utf-8", "the column `jackpots` is missing"),
        (lambda rows: [[*row, "Score"] for row in rows], "utf-8", "two columns are named `score`"),
        (lambda rows: rows[1:], "utf-8", "no line names the columns"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause_and_left_alone(match, edit, encoding, cause):
    data = "".join(";".join(row) + "\n" for row in edit(match.rows)).encode(encoding)
    match.file.write_bytes(data)
    with pytest.raises(InputError) as refusal:
        match.play(6, match.file)
    assert f"{match.file}: {cause}" in str(refusal.value)
    assert match.file.read_bytes() == data
