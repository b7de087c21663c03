"""Measures the shipped agents for docs/results.md, and notes the scores on their card.

    python benchmarks/strength.py GAME OUT [--only TEXT...]

Each match keeps its games in OUT, so an interrupted measurement goes on where it stopped.
"""

import argparse
import re
from pathlib import Path
from typing import Any, NamedTuple

from petrograd.agents.levels import shipped_file
from petrograd.agents.policy.checkpoint import add_scores
from petrograd.cli.options import cores
from petrograd.cli.output import score_text
from petrograd.envs.core.io.scenarios import shipped_scenarios
from petrograd.envs.core.spec import GameSpec
from petrograd.envs.registry import game_spec
from petrograd.evaluation import play_match

SEED = 1917  # used by nothing that trains, tunes or selects
FIRST = "checkpoints/1914-first-release.safetensors"
HELD_OUT = {
    "1914": ["script:spearhead", "script:harvest"],
    "red-and-white": ["script:hammer", "script:ambush"],
}
SHORT = ("eastern-front", "eastern-war", "race-to-revolution")


class Match(NamedTuple):
    a: str
    b: str
    games: int
    table: str  # a name for the scenarios
    scenarios: list[str]
    swap: bool = True


def matches(spec: GameSpec) -> list[Match]:
    scripts = ["script", *HELD_OUT[spec.name]]
    pairs = [("hard", script) for script in scripts]
    pairs += [("easy", "script"), ("normal", "easy"), ("hard", "normal")]
    if spec.name == "1914":
        usual = "standard", ["standard"]
        return [
            *(Match(*pair, 400, *usual) for pair in [("hard", FIRST), *pairs]),
            *(Match("champion", "normal", 100, name, [name], swap=False) for name in SHORT),
            Match("champion", "hard", 100, *usual),
            Match("champion", FIRST, 100, *usual),
            # Ten times the usual budget. A game of `standard` then takes minutes, so there are few.
            Match("champion:3200", "champion", 60, *usual),
            Match("champion:3200", "champion", 100, "eastern-war", ["eastern-war"]),
        ]
    five = list(spec.training_scenarios)
    held_out = [name for name in shipped_scenarios(spec) if name not in five]
    return [
        *(Match(*pair, 2000, "the five", five) for pair in pairs),
        Match("hard", "script", 2000, "held out", held_out),
        Match("champion", "hard", 100, "the five", five),
        Match("champion", "hard", 300, "held out", held_out),
    ]


def measure(spec: GameSpec, match: Match, out: Path) -> dict[str, Any]:
    file = out / (re.sub(r"\W+", "-", f"{spec.name} {match.a} {match.b} {match.table}") + ".csv")
    metrics = play_match(
        spec.name, match.a, match.b, match.games,
        swap=match.swap, seed=SEED, scenario=match.scenarios, workers=cores(), csv=file,
    )  # fmt: skip
    kept = ("a", "b", "seed", "games", "score", "interval", "capped", "by_side", "by_scenario")
    return {key: metrics[key] for key in kept} | {"b": match.b}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("out", type=Path)
    parser.add_argument("--only", nargs="*", help="only the matches whose title holds one of these")
    arguments = parser.parse_args()
    spec = game_spec(arguments.game)
    file = shipped_file(spec.name)
    arguments.out.mkdir(parents=True, exist_ok=True)
    for match in matches(spec):
        title = f"{match.a} against {match.b}, {match.table}"
        if arguments.only is None or any(part in title for part in arguments.only):
            metrics = measure(spec, match, arguments.out)
            sides = [f"{side} {part['score']:.3f}" for side, part in metrics["by_side"].items()]
            print(title, score_text(metrics), *sides, f"{metrics['capped']} capped", sep="; ")
            add_scores(file, {title: metrics})


if __name__ == "__main__":
    main()
