"""The commands with which a person plays: `play` and `terminal`."""

import threading
import webbrowser
from pathlib import Path
from typing import Annotated

from typer import Option

from petrograd.cli.output import say

DataFolder = Annotated[
    Path | None,
    Option("--data", metavar="DIR", help="Where games are kept.  [default: your data folder]"),
]


def play(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 1917,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    agents: Annotated[
        list[str] | None,
        Option("--agent", metavar="AGENT", help="Offer a checkpoint, or FILE.py:NAME. Repeatable."),
    ] = None,
    file: Annotated[
        Path | None, Option("--open", metavar="FILE", help="Open a recorded game or a save.")
    ] = None,
    data: DataFolder = None,
) -> None:
    """Play in the browser, or at a real table."""
    from petrograd.web.app import HOST, listen, make_server
    from petrograd.web.library import Library, data_folder

    with listen(port) as listener:
        library = Library(data_folder(data))
        library.catalogue.add_agents(agents or ())
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        if file:
            address += f"#/game/{library.load_file(file).id}/replay"
        server = make_server(library)
        print(address, flush=True)
        say(f"Games are saved in {library.folder}. Ctrl-C stops the server.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run([listener])
