"""setuptools' build backend, with compiled code added to a wheel. An editable install gets none."""

import os
import platform
import subprocess
import sys
from pathlib import Path
from typing import Any

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403
from setuptools.command.build_py import build_py

from tools.launch import requirements


def _precompiles() -> bool:
    wanted = os.environ.get("PETROGRAD_PRECOMPILE") != "0"
    return wanted and platform.machine().lower() in ("x86_64", "amd64")


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:
    own = build_meta.get_requires_for_build_wheel(config_settings)
    return [*own, *requirements(["playing"])] if _precompiles() else own


class BuildPy(build_py):
    def run(self) -> None:
        super().run()
        if _precompiles() and not self.editable_mode:
            # The code is kept under numba's settings, which must be those that users have.
            usual = {name: os.environ[name] for name in os.environ if not name.startswith("NUMBA_")}
            paths = [str(Path(self.build_lib).resolve()), *filter(None, [usual.get("PYTHONPATH")])]
            command = [sys.executable, "-B", Path(__file__).with_name("compile_for_wheel.py")]
            subprocess.run(command, env=usual | {"PYTHONPATH": os.pathsep.join(paths)}, check=True)
