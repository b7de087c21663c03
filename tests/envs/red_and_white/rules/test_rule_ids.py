"""Every rule in the docs has a test, and every id that the code cites is a rule."""

import ast
import re
from pathlib import Path

from petrograd.envs.red_and_white.rules.refusals import REASONS
from tests.helpers import ROOT

HERE = Path(__file__).parent
ID = r"\b[GOSAPMTFIBXCRYVWQEH]\d{1,2}\b"
RULES = re.findall(rf"^\| ({ID}) ", (ROOT / "docs/red-and-white/rules.md").read_text(), re.M)
EXAMPLES = [f"E{n}" for n in range(1, 9)]


def cited():
    for path in HERE.parent.rglob("test_*.py"):
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.FunctionDef) and node.name.startswith("test_"):
                yield from re.findall(ID, ast.get_docstring(node) or "")


def test_the_docs_number_their_rules_without_gaps():
    assert len(RULES) > 170
    for letter in {rule[0] for rule in RULES}:
        numbers = sorted(int(rule[1:]) for rule in RULES if rule[0] == letter)
        assert numbers == list(range(1, len(numbers) + 1)), letter


def test_no_rule_lacks_a_test():
    assert sorted({*RULES, *EXAMPLES} - set(cited())) == []


def test_tests_and_refusals_cite_only_rules_that_exist():
    assert {*cited(), *(rule for rule, _ in REASONS[1:])} <= {*RULES, *EXAMPLES}
