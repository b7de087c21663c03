"""Names, values and files as people type them, whatever the game."""

import pickle
from typing import Annotated

import numpy as np
import pytest

from petrograd.cli.options import read_changes
from petrograd.envs import InputError
from petrograd.envs.core.errors import MissingKey
from petrograd.envs.core.io.documents import parse_document, read_document, validated
from petrograd.envs.core.io.overrides import apply_overrides, blame_misspelt_name
from petrograd.envs.core.io.scenarios import load_setup
from petrograd.envs.core.io.schema import ONE_OR_MORE, Form, Number, Switch, Whole, keyed_by
from petrograd.envs.core.names import Names, merged
from petrograd.envs.registry import game_spec

LANDS = Names("land", ["britain", "Côte d'Or", "battery", "Rifle", "Rifles"], {"uk": "britain"})


class Options(Form):
    defence: Whole = 0


class Sample(Form):
    count: Whole = 0
    share: Number = 0
    switch: Switch = False
    words: Annotated[list[str], ONE_OR_MORE] = []  # noqa: RUF012
    treasury: Annotated[dict[str, Whole], keyed_by(LANDS)] = {}  # noqa: RUF012
    options: Options = Options()


def refusal(function, *arguments):
    with pytest.raises(InputError) as error:
        function(*arguments)
    return str(error.value)


def read(text, name="a.toml"):
    return parse_document(text.encode(), name)


def test_a_name_is_found_however_it_is_typed():
    typed = [" U.K. ", "COTE D\u2019OR", "Batteries", "rifle", "rifles"]
    assert [LANDS.index(name) for name in typed] == [0, 1, 2, 3, 4]
    assert not any(name in LANDS for name in ("", None, ["uk"], "brit", True, 10**5000))
    names = ["Red & White", "red_and_white", "RedAndWhite", 1914, "WW1"]
    assert [game_spec(name).name for name in names] == ["red-and-white"] * 3 + ["1914"] * 2


def test_an_unknown_name_brings_a_valid_one_only_if_it_is_close():
    assert refusal(LANDS.index, "ukk") == "unknown land 'ukk'; did you mean 'britain'?"
    assert "choose from britain, Côte d'Or" in refusal(LANDS.index, "zzz")
    many = Names("zone", [f"zone {number}" for number in range(30)])
    assert refusal(many.index, "17xxxxxxx") == "unknown zone '17xxxxxxx'"
    assert "did you mean" not in Names("order", ["end", "Togoland"]).refusal("send")
    assert "did you mean" not in Names("order", ["end", "Togoland"]).refusal("Congo")
    assert len(refusal(many.index, "x" * 10**6)) < 150


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        *(("count", typed, 1000) for typed in (1e3, " 1000\xa0", "1,000", "1 000", np.int64(1000))),
        *(("share", typed, -0.5) for typed in (" -0.5 ", "\u22120.5", np.float32(-0.5))),
        *(("switch", typed, True) for typed in ("Yes", " TRUE ", "on", 1, np.True_)),
        *(("switch", typed, False) for typed in ("No", "False", "OFF", 0)),
        ("words", "one", ["one"]),
    ],
)
def test_a_value_is_read_however_it_is_typed(key, typed, value):
    assert getattr(validated(Sample, {key: typed}), key) == value


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"count": True}, "count: expected a number, not true"),
        ({"count": 2.5}, "count: expected a whole number, not 2.5"),
        ({"count": "2,5"}, "count: expected a whole number, not '2,5'"),
        ({"count": "2.000"}, "count: '2.000' can be read in two ways"),
        ({"share": False}, "share: expected a number, not false"),
        ({"share": "nan"}, "share: expected a finite number"),
        ({"switch": 2}, "switch: expected true or false, not 2"),
        ({"switch": np.zeros(2)}, "switch: expected true or false"),
        ({"treasury": 5}, "treasury: expected a table of keys and values, not 5"),
        ({"count": 1, "Counts": 2}, "'count' is given twice, as 'count' and as 'Counts'"),
        ({"Defense": 1}, "unknown key 'Defense'; did you mean 'options.defence'?"),
        ({"options": {"count": 1}}, "move 'count' out of this table"),
    ],
)
def test_a_wrong_value_is_refused_with_its_place(document, message):
    assert message in refusal(validated, Sample, document)


def test_a_change_wins_over_another_spelling_but_not_over_its_own_layer():
    base, both = {"treasury": {"britain": 1, "battery": 2}}, {"britain": 3, "uk": 4}
    for document in (
        merged(base, {"Treasuries": {"UK": 3}}),
        pickle.loads(pickle.dumps(apply_overrides(base, {"treasury.uk": 3}))),
        apply_overrides(merged(base, {"treasury": {"uk": 9}}), {"treasury.britain": 3}),
    ):
        assert validated(Sample, document).treasury == {"britain": 3, "battery": 2}
    assert "twice" in refusal(validated, Sample, merged(base, {"treasury": both}))
    dotted = {f"treasury.{key}": value for key, value in both.items()}
    assert "twice" in refusal(validated, Sample, apply_overrides(base, dotted))
    assert refusal(merged, base, {"treasury": {"Britain": 3, "britain": 4}}).startswith(
        "treasury: "
    )
    assert "would undo the change to a.b" in refusal(apply_overrides, {}, {"a.b": 1, "A": {}})
    assert base == {"treasury": {"britain": 1, "battery": 2}}


def test_a_change_to_a_misspelt_table_is_blamed_on_its_name():
    document, refused = {"red": {"Maxims": {}}}, MissingKey("missing", ["red", "maxim", "type"])
    for key in ("red.maxim.quality", "Reds.maxim.quality"):
        assert str(blame_misspelt_name(document, {key: 1}, refused)).endswith(
            "did you mean 'Maxims'?"
        )
    assert blame_misspelt_name(document, {"red.maxims.quality": 1}, refused) is refused


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_unicode_file_reads_the_same_however_it_is_saved(encoding, newline):
    data = f'a = "Côte \u2019"{newline}b = 1{newline}'.encode(encoding)
    assert parse_document(data, "a.toml") == {"a": "Côte \u2019", "b": 1}


@pytest.mark.parametrize(
    ("encoding", "word", "line"),
    [
        *(("cp1251", "Бой", 3), ("koi8-r", "Бой", 3), ("cp1252", "Côte", 3)),
        *(("utf-16-le", "Mill", 1), ("utf-32", "Mill", 1), ("utf-16", "\ud800 ", 3)),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_other_text_is_refused_with_its_line_and_never_guessed_at(encoding, word, line, newline):
    data = f'a = 1{newline}{newline}b = "{word}"{newline}'.encode(encoding, "surrogatepass")
    message = f"a.toml: line {line} is not UTF-8 text; save the file as UTF-8"
    assert refusal(parse_document, data, "a.toml") == message


def test_a_word_processors_slips_are_mended_and_text_in_quotes_is_left_alone():
    typed = """about = "a \u201cquoted\u201d word\xa0# here"  # it\u2019s a "comment
        turn\xa0=\xa0\u201cSZ\xa09\u201d
        one = \u2018it\u2019
        side = Central Powers
        on = True
        numbers = [\u20131, 1e-3, 0x1F, true]
        [units.SZ 9]
        Austria-Hungary = { lands = [Paris, Trans-Jordan] }"""
    assert read(typed) == {
        "about": "a \u201cquoted\u201d word\xa0# here",
        **{"turn": "SZ\xa09", "one": "it", "side": "Central Powers", "on": "True"},
        "numbers": [-1, 0.001, 31, True],
        "units": {"SZ 9": {"Austria-Hungary": {"lands": ["Paris", "Trans-Jordan"]}}},
    }
    assert read('// a note\n{"a": ["//",],\n}', "a.json") == {"a": ["//"]}
    assert read("```toml\na = 1\n```") == {"a": 1}
    assert read("{\u201ca\u201d:\xa0[True, null]}", "a.json") == {"a": ["True", None]}


def test_a_plus_sign_outlives_reading_and_no_other_plus_is_touched():
    typed = "a = [+2,+0.5, {b=+1_0}, 1e+3, -2]  # +1 \"\nc = 'a +2'\nd = \u201cb +2\u201d"
    assert read(typed) == {"a": ["+2", "+0.5", {"b": "+1_0"}, 1000, -2], "c": "a +2", "d": "b +2"}
    assert "has a sign" in refusal(validated, Sample, {"share": "+0.5"})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = 1\nb = 2,5\n", "a.toml: not valid TOML: line 2: expected newline"),
        ("a = 1\na = 2\n", "line 2: this key or table is given twice, in 'a = 2'"),
        ("a = [1,\n", "line 1: "),
        ('{"a": 1,\n "b" 2}', "not valid JSON: line 2: expecting ':' delimiter"),
        ('{"a": 1, "a": 2}', "the key 'a' is given twice"),
        ('{"a": NaN}', "NaN is not a number"),
        ("# nothing\n", "holds no table"),
    ],
)
def test_a_syntax_error_shows_its_line(text, message):
    assert message in refusal(read, text)


def test_a_file_that_cannot_be_opened_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "none.toml", "a\0b", "x" * 5000):
        assert str(path)[:1] in refusal(read_document, path)


def test_a_table_among_the_changes_is_laid_over_the_scenarios_own():
    spec = game_spec("1914")
    whole, dotted = (
        load_setup(spec, "eastern-front", changes)
        for changes in ({"treasury": {"germany": 10}}, {"treasury.germany": 10})
    )
    assert whole.state.tobytes() == dotted.state.tobytes()
    assert apply_overrides({"list": [{"a": 1}]}, {"list.1": {"b": 2}}) == {"list": [{"b": 2}]}


def test_a_file_may_include_another_and_give_its_version(tmp_path):
    spec, (a, b, c) = game_spec("raids"), (tmp_path / f"{name}.toml" for name in "abc")
    a.write_text('Version = 1\ninclude = "b.toml"')
    b.write_text('include = "c.toml"')
    c.write_text("option.goals = 7")
    assert load_setup(spec, a).rules[0][0] == 7
    assert load_setup(spec, "long", {"options.goal": 8, "include": c}).rules[0][0] == 8
    c.write_text("options.gaol = 7")
    assert refusal(load_setup, spec, a).startswith(f"{a} (with {b} and {c}): options: unknown key")
    c.write_text("version = 2")
    assert f"{c}: a newer Petrograd" in refusal(load_setup, spec, a)
    c.write_text('include = "a.toml"')
    assert "does a file include itself?" in refusal(load_setup, spec, a)


def test_set_reads_keys_and_values_as_typed():
    typed = [" a . b = 5 ", "c=TRUE", "d=[Paris, \u201cSZ 9\u201d]", "e=Mill #2", "f=1,000"]
    assert read_changes([*typed, '"St. Mary".at=[1, 2]', "g='5'", "h=2024-01-01"]) == {
        **{"a.b": 5, "c": True, "d": ["Paris", "SZ 9"], "e": "Mill #2", "f": "1,000"},
        **{'"St. Mary".at': [1, 2], "g": "5", "h": "2024-01-01"},
    }
    assert apply_overrides({}, {'"St. Mary".at': 1}) == {"St. Mary": {"at": 1}}
    assert "given twice" in refusal(read_changes, ["a=1", "a =2"])
    assert "cannot read the value '[1, 2'" in refusal(read_changes, ["a=[1, 2"])
    assert "a name is missing" in refusal(read_changes, ["a..b=1"])
