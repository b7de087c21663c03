"""The commands that play nothing: `agents`, `check` and `odds`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from petrograd.cli import options
from petrograd.cli.output import print_json, print_table, say


def agents(game: options.GameName, as_json: options.AsJson = False) -> None:
    """List a game's agents."""
    from petrograd.agents.levels import BUDGET_EXAMPLE
    from petrograd.agents.registry import AgentRegistry

    about = AgentRegistry(game).about()
    if "champion" in about:
        about["champion"] += f" {BUDGET_EXAMPLE}"
    if as_json:
        print_json({"agents": list(about), "about": about})
    else:
        print_table(about.items())
        print("\nA checkpoint's path is an agent too, and so is your own, as FILE.py:NAME.")


def check(
    file: Annotated[Path, Argument(metavar="FILE", help="A scenario or a save.")],
    as_json: options.AsJson = False,
) -> None:
    """Read a scenario or a save, and show what it holds and how it differs from the usual."""
    from petrograd.envs.registry import open_file

    game, is_save = open_file(file)
    # A save keeps its scenario's rules, but not the position with which it began.
    heading = f"{'Its rules' if is_save else 'This scenario'}, compared with {game.spec.standard}:"
    lines = game.spec.differences(game.setup) or ["no differences"]
    differences = "\n\n".join([*game.spec.summary(game.setup), "\n  ".join([heading, *lines])])
    if as_json:
        print_json(game.position())  # nothing else, so that it loads as a scenario
        say(differences)
    else:
        print(f"{str(game).rstrip()}\n\n{differences}")


def odds(
    attacker: Annotated[str, Argument(metavar="ATTACKER", help='As "6 infantry, 2 artillery".')],
    defender: Annotated[str, Argument(metavar="DEFENDER", help="Likewise.")],
    scenario: Annotated[
        str | None, Option(metavar="NAME_OR_FILE", help="Use its unit values and options.")
    ] = None,
    changes: options.Changes = None,
    as_json: options.AsJson = False,
) -> None:
    """Give the exact odds of a land battle in 1914."""
    from petrograd.envs.core.io.scenarios import load_setup
    from petrograd.envs.registry import game_spec
    from petrograd.envs.ww1.analysis.odds import battle_odds

    setup = load_setup(game_spec("1914"), scenario, options.read_changes(changes))
    found = battle_odds(attacker, defender, setup)
    if as_json:
        print_json(asdict(found))
        return
    print_table(
        [
            ("captured", f"{found.captured:7.2%}", "no defender left, some attacker left"),
            ("contested", f"{found.contested:7.2%}", "both sides left"),
            ("repelled", f"{found.repelled:7.2%}", "no attacker left"),
            ("attacker loses", f"{found.attacker_losses:6.1f}", "IPCs on average"),
            ("defender loses", f"{found.defender_losses:6.1f}", "IPCs on average"),
        ]
    )
