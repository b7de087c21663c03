"""The modules that a user's `FILE.py` imports from its own folder. They travel with it."""

import ast
import sys
from collections.abc import Iterator
from importlib.abc import MetaPathFinder, SourceLoader
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_loader
from pathlib import Path, PurePosixPath
from typing import Any

from petrograd.envs.core.io.inputs import Parts


def with_neighbours(file: Path) -> Parts:
    """The code of a file, and of the modules and packages beside it that any of these import."""
    folder, parts, unread = file.parent, {}, [file]
    while unread:
        path = unread.pop()
        if (key := path.relative_to(folder).as_posix()) in parts or not path.is_file():
            continue
        parts[key] = path.read_bytes()
        for name in sorted(set(_imported(parts[key])) - {*sys.stdlib_module_names, "petrograd"}):
            is_package = (folder / name / "__init__.py").is_file()
            unread += (
                sorted((folder / name).rglob("*.py")) if is_package else [folder / f"{name}.py"]
            )
    return parts


def _imported(code: bytes) -> Iterator[str]:
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError):  # running it will say so
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


class Neighbours(MetaPathFinder, SourceLoader):  # type: ignore[misc]
    """Imports modules from the code that was read, whatever their folder holds by now."""

    def __init__(self, folder: Path, parts: Parts) -> None:
        self._code = {str(folder / file): code for file, code in parts.items()}
        self._files = {
            ".".join(PurePosixPath(file).with_suffix("").parts).removesuffix(".__init__"): str(
                folder / file
            )
            for file in parts
        }

    def install(self) -> None:
        """A module stays imported only if it is that very file, and the file is unchanged."""
        for name, file in self._files.items():
            if name in sys.modules and not self._holds(sys.modules[name], file):
                del sys.modules[name]
        sys.meta_path.insert(0, self)

    def find_spec(self, fullname: str, path: Any, target: Any = None) -> ModuleSpec | None:
        reloading = target is not None  # whoever does that wants the disk's
        return (
            None if reloading or fullname not in self._files else spec_from_loader(fullname, self)
        )

    def get_filename(self, fullname: str) -> str:
        return self._files[fullname]

    def get_data(self, path: str) -> bytes:
        return self._code[path] if path in self._code else Path(path).read_bytes()

    def _holds(self, module: Any, file: str) -> bool:
        if getattr(module, "__file__", None) != file or isinstance(module.__loader__, Neighbours):
            return False
        return Path(file).is_file() and Path(file).read_bytes() == self._code[file]
