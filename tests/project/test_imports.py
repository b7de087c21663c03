"""No module is in an import circle, or imports another's private name."""

import ast
from graphlib import TopologicalSorter

from tests.helpers import ROOT

FOLDERS = ("envs", "agents", "training", "evaluation", "web", "cli")
MODULES = {
    ".".join(("petrograd", *file.relative_to(ROOT).with_suffix("").parts)).removesuffix(
        ".__init__"
    ): ast.parse(file.read_text(encoding="utf-8"))
    for folder in FOLDERS
    for file in (ROOT / folder).rglob("*.py")
}


def imports(tree):
    """Each module that is imported from, with a name taken from it. Those in functions count."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("petrograd"):
            yield from ((node.module, alias.name) for alias in node.names)


def test_there_is_no_import_circle():
    graph = {
        module: {f"{m}.{name}" if f"{m}.{name}" in MODULES else m for m, name in imports(tree)}
        for module, tree in MODULES.items()
    }
    assert set(TopologicalSorter(graph).static_order()) >= set(MODULES)


def test_no_private_name_is_imported():
    taken = [pair for tree in MODULES.values() for pair in imports(tree)]
    assert taken and not [(module, name) for module, name in taken if name.startswith("_")]
