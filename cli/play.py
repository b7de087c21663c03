"""The commands with which a person plays: `play` and `terminal`."""

import sys
import threading
import webbrowser
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from typer import Option
from typer.core import TyperCommand

from petrograd.cli import options
from petrograd.cli.output import say
from petrograd.cli.paths import path_option

DataFolder = Annotated[
    Path | None,
    path_option("--data", metavar="DIR", help="Where games are kept.  [default: your data folder]"),
]


class PlayCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Typer has no option whose value may be left out."""
        bare = (
            word == "--host" and following.startswith("-")
            for word, following in pairwise([*args, "-"])
        )
        words = [
            "--host=auto" if is_bare else word for word, is_bare in zip(args, bare, strict=True)
        ]
        return super().parse_args(ctx, words)


def play(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 1917,
    host: Annotated[
        str | None,
        Option(
            metavar="[ADDRESS]",
            help="Serve the home network too, and show a QR code. Alone, it finds the address.",
        ),
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    agents: Annotated[
        list[str] | None,
        Option("--agent", metavar="AGENT", help="Offer a checkpoint, or FILE.py:NAME. Repeatable."),
    ] = None,
    file: Annotated[
        Path | None, path_option("--open", metavar="FILE", help="Open a recorded game or a save.")
    ] = None,
    data: DataFolder = None,
) -> None:
    """Play in the browser, or at a real table."""
    from petrograd.web.server.access import Access
    from petrograd.web.server.addresses import LOOPBACK, home_address
    from petrograd.web.server.app import listen, make_server
    from petrograd.web.server.precompile import compile_in_background
    from petrograd.web.store.game_store import GameStore, data_folder

    home = None if host is None else home_address(host)
    with listen(port) as listener, ExitStack() as stack:
        port, listeners = listener.getsockname()[1], [listener]
        if home and home != LOOPBACK:
            listeners.append(stack.enter_context(listen(port, home)))
        store = GameStore(data_folder(data))
        stack.enter_context(compile_in_background(store.catalogue))
        store.catalogue.add_agents(agents or ())
        place = f"#/game/{store.load_file(file).id}/replay" if file else ""
        address = f"http://{LOOPBACK}:{port}/?token={{}}{place}"
        server = make_server(store, access := Access(store.folder, home))
        threading.Thread(target=store.catalogue.all, daemon=True).start()
        print(address.format(access.token), flush=True)
        if home:
            _invite(f"http://{home}:{port}/?token={access.token}{place}")
        say(f"Games are saved in {store.folder}. Ctrl-C stops the server.")
        if not no_browser:
            opened = address.format(access.single_use_token())
            threading.Thread(target=webbrowser.open, args=[opened], daemon=True).start()
        server.run(listeners)


def _invite(address: str) -> None:
    import segno

    print(f"On the home network: {address}")
    segno.make(address, micro=False).terminal(compact=sys.stdout.encoding == "utf-8")
    say("Scan the code with a phone or a tablet. Whoever has that address can open your games.")


def terminal(
    game: options.GameName,
    side: Annotated[
        str | None, Option(metavar="SIDE", help="Yours, or both.  [default: the first side]")
    ] = None,
    opponent: Annotated[
        str | None, Option(metavar="AGENT", help="Any agent.  [default: normal]")
    ] = None,
    scenario: Annotated[
        str | None, Option(metavar="NAME_OR_FILE", help="The scenario to play.")
    ] = None,
    changes: options.Changes = None,
    seed: Annotated[int | None, Option(help="Fixes the dice and the opponent's chance.")] = None,
    name: Annotated[str, Option(help="The name under which the game is saved.")] = "",
    resume: Annotated[
        bool, Option("--resume", help="Go on with the latest game, or the one of that --name.")
    ] = False,
    data: DataFolder = None,
) -> None:
    """Play by typed orders."""
    from petrograd.envs import Game, InputError
    from petrograd.envs.core.io.scenarios import load_setup
    from petrograd.envs.registry import game_spec
    from petrograd.web.server.precompile import compile_in_background
    from petrograd.web.store.game_store import GameStore, data_folder, new_id
    from petrograd.web.terminal import Terminal

    spec, store = game_spec(game), GameStore(data_folder(data))
    entry = store.catalogue.use(spec.name)
    agent = entry.add_agent(opponent or entry.default_agent)
    if resume:
        if side or scenario or changes or seed is not None:
            raise InputError("--resume keeps the game's own --side, --scenario, --set and --seed")
        with compile_in_background(store.catalogue):
            return Terminal(store, store.latest(spec.name, name, opponent and agent)).run()
    yours = spec.side_names.proper(side or spec.sides[0])
    if opponent and yours == "both":
        raise InputError("--side both leaves no side for --opponent")
    settings = entry.settings({each: agent for each in spec.sides if yours not in (each, "both")})
    with compile_in_background(store.catalogue):
        begun = Game.start(spec, load_setup(spec, scenario, options.read_changes(changes)), seed)
        return Terminal(store, store.begin(new_id(), begun, name, settings, seed)).run()
