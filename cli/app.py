"""The list of commands, and the one place where an error becomes an exit status."""

import io
import os
import sys
from contextlib import suppress
from typing import NoReturn

import typer

from petrograd.cli import (
    bench,
    exploit,
    inspection,
    ladder,
    match,
    play,
    probe,
    record,
    runs,
    soak,
    sweep,
    train,
)

app = typer.Typer(
    help="A computer opponent and reinforcement-learning environments for two wargames.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(cls=play.PlayCommand)(play.play)
for command in (
    play.terminal,
    train.train,
    exploit.exploit,
    match.match,
    match.replay,
    record.record,
    probe.probe,
    ladder.ladder,
    sweep.sweep,
    inspection.agents,
    inspection.check,
    inspection.odds,
    runs.runs,
    bench.bench,
    soak.soak,
):
    app.command()(command)


def main(arguments: list[str] | None = None) -> None:
    _prepare_streams()
    try:
        app(arguments, prog_name="petrograd")
    except OSError as error:  # such as a full disk, or a name that the system will not take
        _refuse(
            f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
        )
    except ValueError as error:
        from petrograd.envs import InputError

        if not isinstance(error, InputError):
            raise
        _refuse(error)


def _prepare_streams() -> None:
    for stream in (sys.stdin, sys.stdout):  # a Windows code page lacks most letters
        if isinstance(stream, io.TextIOWrapper) and stream.errors == "strict":
            with suppress(io.UnsupportedOperation):  # stdin, once it has been read from
                stream.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)  # so that a write fails now, and not at exit


def _refuse(cause: object) -> NoReturn:
    print(f"Error: {cause}", file=sys.stderr)
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again as it exits, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(2)
