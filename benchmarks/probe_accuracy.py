"""Probe scenarios with one planted fault and up to three harmless changes, and count those named.

    python benchmarks/probe_accuracy.py OUT --cases 40 --minutes 5 [--against]

With --against, a fault moves the balance by 0.1 or more, and without it by 0.2. A change is named
if it is the subject of a finding of the kind `change` or `cause`.
"""

import argparse
import json
import sys
from itertools import islice
from pathlib import Path

from planted_changes import Changes, cases

from petrograd.evaluation import run_probe


def named(subjects: list[str], changes: Changes) -> list[str]:
    """In `terrain`, only the added river is the fault."""
    return [
        key
        for key in changes
        if any(
            f"{subject}.".replace(" ", "_").startswith(f"{key}.".replace(" ", "_"))
            and (key != "terrain" or "river" in subject)
            for subject in subjects
        )
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path, help="a folder for the reports")
    parser.add_argument("--cases", type=int, default=40)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--against", action="store_true")
    parser.add_argument("--seed", type=int, default=1919)
    given, found, blamed = parser.parse_args(), 0, 0
    planted = cases(given.seed, 0.1 if given.against else 0.2, harmless=3)
    for number, case in enumerate(islice(planted, given.cases)):
        metrics = run_probe(
            case.game,
            given.out / str(number),
            minutes=given.minutes,
            scenario=case.scenario(case.fault | case.harmless),
            against=case.base if given.against else None,
        )
        subjects = [d["subject"] for d in metrics["details"] if d["kind"] in ("change", "cause")]
        found += bool(named(subjects, case.fault))
        blamed += bool(named(subjects, case.harmless))
        print(
            f"{case.base} {case.shift:+.2f} {case.fault!s:.70}: {subjects}",
            file=sys.stderr,
            flush=True,
        )
    print(
        json.dumps(
            {
                "faults": given.cases,
                "minutes": given.minutes,
                "named": found,
                "harmless_blamed": blamed,
            }
        )
    )


if __name__ == "__main__":
    main()
