"""Writes the results page, the README's figures and the tables of features and flags.

    python -m tools.manual
    python -m tools.manual --list
    python -m tools.manual --measure speed '*/red-and-white*'

A measurement is named SECTION/NAME, and is stored in benchmarks/results/SECTION.json.
"""

import argparse

from tools.manual import measurements
from tools.manual.pages import ROOT, generated_pages


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        "python -m tools.manual", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--list", action="store_true", help="show each measurement's command")
    parser.add_argument(
        "--measure", nargs="+", default=[], metavar="PATTERN",
        help="first measure these again: a section, a SECTION/NAME, or either with * in it",
    )  # fmt: skip
    given = parser.parse_args(arguments)
    if given.list:
        for section, name, stored in measurements.matching(["*"]):
            print(f"{section}/{name}: {measurements.method(stored)}")
        return
    if unknown := [each for each in given.measure if not measurements.matching([each])]:
        parser.error(f"no measurement matches {', '.join(unknown)}; --list shows them all")
    measurements.measure(given.measure)
    for path, text in generated_pages().items():
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8", newline="\n")
            print(f"Wrote {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
