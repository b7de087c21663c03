"""The table of commands and their flags, from what `--help` says."""

from collections import Counter
from typing import Any

from typer.main import get_command

from petrograd.cli.app import app

_SHARED_BY = 3  # commands, for a flag to be described once for them all


def command_tables() -> str:
    commands = get_command(app).commands  # type: ignore[attr-defined]
    flags = {name: _flags(command) for name, command in commands.items()}
    uses = Counter(flag for own in flags.values() for flag in own)
    shared = [flag for flag, count in uses.items() if count >= _SHARED_BY]
    lines = ["| Command | What it does, and its own flags |", "|---|---|"]
    for name, command in commands.items():
        arguments = [each.metavar for each in command.params if each.param_type_name == "argument"]
        own = [" ".join(flag).strip() for flag in flags[name] if flag not in shared]
        text = "<br>".join([command.help.replace("`", ""), *own])
        lines.append(f"| `{' '.join([name, *arguments])}` | {text} |")
    lines += ["", "| Shared flag | Meaning | Commands |", "|---|---|---|"]
    for flag in shared:
        users = ", ".join(name for name in commands if flag in flags[name])
        lines.append(f"| {' | '.join(flag)} | {users} |")
    return "\n".join(lines)


def _flags(command: Any) -> list[tuple[str, str]]:
    """Each flag as it is typed, and its help."""
    flags = []
    for option in (each for each in command.params if each.param_type_name == "option"):
        typed = " / ".join([*option.opts, *option.secondary_opts])
        typed += (
            "" if option.is_flag else f" {option.metavar or option.name.split('_')[-1].upper()}"
        )
        has_default = (
            not option.is_flag and option.default not in (None, "") and not option.required
        )
        default = f" [default: {option.default}]" if has_default else ""
        flags.append((f"`{typed}`", " ".join(f"{option.help or ''}{default}".split())))
    return flags
