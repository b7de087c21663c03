"""Compile both games for common processors, into the package that Python finds on its path."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from petrograd.envs.core.jit import cache
from petrograd.envs.core.jit.compiler import SHIPPED_PROCESSOR, runs_shipped_code
from petrograd.envs.core.jit.decorators import ENTRIES
from petrograd.envs.registry import GAMES


def compile_game(game: str) -> None:
    """Use the game in each usual way, and copy the code of every entry point that was called."""
    from petrograd.agents import NetworkAgent
    from petrograd.envs import make_aec_env, make_selfplay_env
    from petrograd.evaluation import play_match
    from petrograd.web.catalogue import CatalogueEntry

    CatalogueEntry(game).preload()
    for searcher in ("lookahead:10", "champion"):
        play_match(game, searcher, "hard", 2, max_rounds=2)
    (env := make_aec_env(game, shaping=1)).reset()
    env.last()
    make_selfplay_env(game, 1).reset()
    play_match(game, NetworkAgent(lambda seen: [0]), "script", 1, max_rounds=1)
    for dispatcher in (entry.dispatcher for entry in ENTRIES):
        for name in (cache.file_name(dispatcher.key(types)) for types in dispatcher.overloads):
            shutil.copyfile(cache.cache_root() / name, cache.SHIPPED / name)


def main() -> None:
    shutil.rmtree(cache.SHIPPED, ignore_errors=True)  # an earlier build's
    if not runs_shipped_code():
        return
    cache.SHIPPED.mkdir()
    target = os.environ | {"NUMBA_CPU_NAME": SHIPPED_PROCESSOR, "NUMBA_CPU_FEATURES": ""}
    commands = [[sys.executable, "-B", __file__, game] for game in GAMES]
    with ThreadPoolExecutor() as pool:
        if any(pool.map(lambda command: subprocess.call(command, env=target), commands)):
            print(
                "The wheel lacks some compiled code, which is made on first use.", file=sys.stderr
            )


if __name__ == "__main__":
    compile_game(sys.argv[1]) if sys.argv[1:] else main()
