"""What a copy of `hard` gains by training on a variant of 1914, as JSON for docs/results.md.

    python benchmarks/adaptation.py VARIANT OUT [--minutes 20]

The copy trains against `hard`, and then plays it from both sides.
"""

import argparse
import json
from pathlib import Path

from petrograd.agents.levels import shipped_file
from petrograd.evaluation import play_match
from petrograd.evaluation.best_response import train_response

SEED = 1917  # used by nothing that trains, tunes or selects
VARIANTS = {
    **{name: {"scenario": name} for name in ("errata", "no-revolution", "india-cap")},
    "cheap-strong-tanks": {
        "scenario": "standard",
        "changes": {"unit_types.tank.cost": 4, "unit_types.tank.attack": 5},
    },
    **{name: {"scenario": name} for name in ("new-units", "low-luck")},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("out", type=Path, help="a folder for the run")
    parser.add_argument("--minutes", type=float, default=20)
    given = parser.parse_args()
    rules = VARIANTS[given.variant]
    against = {"opponents": "hard", "yardstick": "hard", "minutes": given.minutes, "device": "cpu"}
    tuned = train_response("1914", given.out, shipped_file("1914"), **against, **rules)[
        "checkpoint"
    ]
    print(json.dumps(play_match("1914", tuned, "hard", 400, swap=True, seed=SEED, **rules)))


if __name__ == "__main__":
    main()
