"""Probe each broken variant in examples/faults, and the unchanged games, and mark the findings.

    python benchmarks/probe_accuracy.py OUT --minutes 10
    python benchmarks/probe_accuracy.py OUT --games 3000 berlin-paris 1914

A cause counts as named if one finding that lays blame holds all of its words. No such finding may
mention the harmless change beside it, and on an unchanged game none may name any of the faults.
"""

import argparse
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

from petrograd.cli.options import cores
from petrograd.evaluation.probe import run_probe

FAULTS = Path(__file__).parents[1] / "examples" / "faults"
BLAMING = ("cause", "unit", "strategy")


class Variant(NamedTuple):
    game: str
    cause: tuple[str, ...]
    harmless: str = ""


VARIANTS = {
    "berlin-paris": Variant("1914", ("border", "Berlin", "Paris"), "Madagascar"),
    "cheap-artillery": Variant("1914", ("artillery",), "Togoland"),
    "war-chest": Variant("1914", ("treasury", "France"), "Denmark"),
    "rich-ruhr": Variant("1914", ("value", "Ruhr")),
    "easy-victory": Variant("1914", ("victory condition", "Allies"), "Italy"),
    "free-objective": Variant("red-and-white", ("objective", "Windmill"), "truck"),
    "deadly-maxims": Variant("red-and-white", ("weapon", "hmg"), "Water tower"),
    "short-day": Variant("red-and-white", ("turn limit",)),
    "eastern-wall": Variant("1914", ("missing border", "Poland"), "Ottoman"),
    "forced-march": Variant("1914", ("move of infantry",), "cruiser"),
    "early-doughboys": Variant("1914", ("us_entry_round",), "Madagascar"),
    "air-fleet": Variant("1914", ("Italy", "Venice"), "Angola"),
    "moat": Variant("red-and-white", ("river",), "Commissar"),
    "red-guns": Variant("red-and-white", ("Red", "battery"), "wagon"),
    "brittle-regulars": Variant("red-and-white", ("morale", "regular"), "Water tower"),
}
GAMES = sorted({variant.game for variant in VARIANTS.values()})


def names(metrics: dict[str, Any], words: tuple[str, ...]) -> bool:
    subjects = [found["subject"] for found in metrics["details"] if found["kind"] in BLAMING]
    return any(all(word in subject for word in words) for subject in subjects)


def mark(name: str, metrics: dict[str, Any]) -> tuple[bool, str]:
    if name in GAMES:
        false = [n for n, v in VARIANTS.items() if v.game == name and names(metrics, v.cause)]
        return not false, f"REPORTS {', '.join(false)}" if false else "reports none of the faults"
    _, cause, harmless = VARIANTS[name]
    named, blamed = names(metrics, cause), bool(harmless) and names(metrics, (harmless,))
    return named and not blamed, ("named" if named else "MISSED") + f"; BLAMES {harmless}" * blamed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", type=Path, help="a folder for the reports")
    parser.add_argument("only", nargs="*", help="variants or games; by default all")
    budget = parser.add_mutually_exclusive_group(required=True)
    budget.add_argument("--minutes", type=float)
    budget.add_argument("--games", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=cores())
    settings = vars(parser.parse_intermixed_args())
    out, only, failures = settings.pop("out"), settings.pop("only"), 0
    if unknown := set(only) - {*VARIANTS, *GAMES}:
        parser.error(f"no such variant: {', '.join(sorted(unknown))}")
    for name in only or [*VARIANTS, *GAMES]:
        game, file = (
            (name, None) if name in GAMES else (VARIANTS[name].game, FAULTS / f"{name}.toml")
        )
        started = time.monotonic()
        metrics = run_probe(game, out / name, scenario=file, **settings)
        passed, verdict = mark(name, metrics)
        failures += not passed
        print(f"{name}: {verdict} ({metrics['games']:,} games, {time.monotonic() - started:.0f} s)")
        for found in metrics["details"]:
            if found["kind"] in (*BLAMING, "balance"):
                print(f"    {found['text']}", flush=True)
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main())
