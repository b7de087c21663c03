"""The list of commands, and the one place where an error becomes an exit status."""

import sys

import typer

from petrograd.cli import (
    exploits,
    inspection,
    ladders,
    matches,
    measures,
    playing,
    probing,
    soaking,
    sweeps,
    training,
)

app = typer.Typer(
    help="A computer opponent and reinforcement-learning environments for two wargames.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    playing.play,
    playing.terminal,
    training.train,
    exploits.exploit,
    matches.match,
    matches.replay,
    probing.probe,
    ladders.ladder,
    sweeps.sweep,
    inspection.agents,
    inspection.check,
    inspection.odds,
    measures.runs,
    measures.bench,
    soaking.soak,
):
    app.command()(command)


def main(arguments: list[str] | None = None) -> None:
    try:
        app(arguments, prog_name="petrograd")
    except ValueError as error:
        from petrograd.envs import InputError

        if not isinstance(error, InputError):
            raise
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
