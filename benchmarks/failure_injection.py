"""Run work in a child process that meets a mishap at one of its writes. POSIX only.

The child is forked, so that imports and compiled code are loaded once for all trials.
"""

import os
import random
import resource
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

KINDS = {
    "at": "SIGKILL just before a file is opened, just before it is renamed, or just after",
    "after": "SIGKILL at a random moment in the 30 ms after one of those",
    "torn": "killed by the system part of the way through a write",
    "full": "the disk fills up",
}
FILLER = "filler"


@dataclass(frozen=True)
class Failure:
    kind: str
    moment: int  # which of the child's operations on files, from 1
    seed: int
    disk: Path | None = None  # a small one to fill; without it, files may not grow

    def inject(self, file: Path) -> None:
        rng = random.Random(self.seed)
        if self.kind == "at":
            _die()
        elif self.kind == "after":
            threading.Timer(0.03 * rng.random() ** 2, _die).start()
        elif self.kind == "full" and self.disk:
            with suppress(OSError), (self.disk / FILLER).open("wb", buffering=0) as filler:
                while filler.write(bytes(65536)):
                    pass
        else:
            if self.kind == "torn":
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            appended = file.is_file() and ".petrograd-" not in file.name
            size = file.stat().st_size if appended else 0
            resource.setrlimit(resource.RLIMIT_FSIZE, (size + rng.randrange(1, 20),) * 2)


def _die() -> None:
    os.kill(os.getpid(), signal.SIGKILL)


class Child:
    """Starts `work`. Its standard output and error are one pipe."""

    def __init__(self, work: Callable[[], object], folder: Path, failure: Failure | None) -> None:
        sys.stdout.flush()
        self._output, writer = os.pipe()
        self._counts, counter = os.pipe()
        self.pid = os.fork()
        if not self.pid:
            os.dup2(writer, 1), os.dup2(writer, 2)
            _watch(folder, failure, counter)
            os._exit(_status_of(work))
        os.close(writer), os.close(counter)

    def end(self) -> None:
        os.kill(self.pid, signal.SIGKILL)

    def wait(self) -> None:
        """Sets `said`, `operations` and `status`, which is negative for a signal."""
        with os.fdopen(self._output) as output, os.fdopen(self._counts) as counts:
            self.output, self.operations = output.read(), len(counts.read())
        self.status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


def _watch(folder: Path, failure: Failure | None, counter: int) -> None:
    count = 0

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        nonlocal count
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if (writes or event in ("os.rename", "os.remove")) and str(folder) in str(arguments[0]):
            count += 1
            os.write(counter, b".")
            if failure and count == failure.moment:
                failure.inject(Path(arguments[0]))

    if failure and failure.kind == "torn":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # Python would make an exception of it
    sys.addaudithook(hook)


def _status_of(work: Callable[[], object]) -> int:
    try:
        work()
    except SystemExit as stop:
        return int(stop.code or 0)
    except BaseException:
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()
    return 0
