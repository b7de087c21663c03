"""Every rule of docs/1914/rules.md has a test, whose name starts with its id."""

import re
from pathlib import Path

from petrograd.envs.ww1.rules.refusals import REASONS
from petrograd.envs.ww1.scenario.schema import Options
from tests.envs.ww1.rules_page import page

UNTESTABLE = {
    "G11": "how many people share the powers is outside the engine",
    "R20": "seating advice, which changes no rule",
}
SECTIONS = {"G": 11, "U": 12, "I": 6, "T": 9, "P": 5, "M": 13, "S": 20, "C": 15, "K": 11, "N": 11,
            "B": 11, "A": 11, "D": 8, "E": 9, "W": 6, "R": 38, "V": 7, "X": 5, "H": 21}  # fmt: skip

ROWS = re.findall(r"^\| ([A-Z]\d+) \|.*\| (\w+) \|$", page("1914/rules.md"), re.MULTILINE)
RULES = {rule for rule, _ in ROWS}
TESTS = "".join(
    path.read_text(encoding="utf-8") for path in Path(__file__).parents[1].rglob("test_*.py")
)


def test_every_rule_has_a_test():
    names = re.findall(r"^def test_((?:[a-z]\d+_)+)", TESTS, re.MULTILINE)
    tested = {rule for name in names for rule in name.upper().split("_") if rule}
    untested = [rule for rule, _ in ROWS if rule not in tested and rule not in UNTESTABLE]
    assert not untested, f"rules without a test: {', '.join(untested)}"
    assert tested <= RULES - UNTESTABLE.keys()


def test_the_page_gives_each_rule_once_with_its_standing():
    expected = [f"{letter}{n + 1}" for letter, count in SECTIONS.items() for n in range(count)]
    assert sorted(rule for rule, _ in ROWS) == sorted(expected)
    assert {standing for _, standing in ROWS} == {"published", "unconfirmed", "doubtful", "ours"}


def test_every_refusal_names_a_rule_on_the_page():
    assert {rule for rule, _ in REASONS[1:]} <= RULES


def test_every_option_is_on_the_page_and_in_a_test():
    for option in Options.model_fields:
        assert f"| `{option}` |" in page("1914/rules.md")
        assert f'"{option}"' in TESTS
