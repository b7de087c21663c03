"""Put changes that cannot matter, and changes that plainly do, to a sweep, and count its verdicts.

    python benchmarks/sweep_accuracy.py --cases 100 --minutes 2
    python benchmarks/sweep_accuracy.py --cases 100 --agent hard --games 100

A change plainly matters if it moves the score of `script` against itself by 0.2.
"""

import argparse
import json
import sys
from collections import Counter
from itertools import islice

from planted_changes import cases

from petrograd.evaluation import play_panel, play_sweep


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cases", type=int, default=100)
    parser.add_argument("--game", help="only this game's cases")
    parser.add_argument("--minutes", type=float, default=2, help="for the panel")
    parser.add_argument("--agent", help="ask this agent alone, in place of the panel")
    parser.add_argument("--games", type=int, default=100, help="for that agent")
    parser.add_argument("--seed", type=int, default=1920)
    given = parser.parse_args()
    verdicts = {"harmless": Counter[str](), "faults": Counter[str]()}
    planted = (c for c in cases(given.seed, 0.2, harmless=1) if given.game in (None, c.game))
    for number, case in enumerate(islice(planted, given.cases)):
        for kind, changes in (("harmless", case.harmless), ("faults", case.fault)):
            vary = {"scenario": [case.base, case.scenario(changes)]}
            if given.agent:
                found = play_sweep(
                    case.game, given.agent, given.agent, vary, given.games, seed=number
                )
            else:
                found = play_panel(case.game, vary, given.minutes, seed=number)
            verdict = found["differences"][0]["verdict"]
            verdicts[kind][verdict] += 1
            print(f"{case.base} {changes!s:.70}: {verdict}", file=sys.stderr, flush=True)
    print(json.dumps({"cases": given.cases, "minutes": given.minutes, **verdicts}))


if __name__ == "__main__":
    main()
