"""TensorBoard's event file.

TensorBoard's own writer runs in a thread, which a full disk ends with a traceback. This one writes
at once, so a failure reaches the trainer. Readers skip a last record that was cut short.
"""

import time
from pathlib import Path
from typing import Any

from stable_baselines3.common.logger import KVWriter
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.compat.proto.summary_pb2 import Summary
from tensorboard.summary.writer.record_writer import RecordWriter

from petrograd.envs.core.io.atomic_io import make_folder, write_errors


class EventFile(KVWriter):
    """Each session of a run has one."""

    def __init__(self, folder: Path, session: int) -> None:
        self._path = make_folder(folder) / f"events.out.tfevents.{int(time.time())}.{session:04}"
        self._append(file_version="brain.Event:2")

    def write(self, key_values: dict[str, Any], key_excluded: Any, step: int = 0) -> None:
        scalars = [
            Summary.Value(tag=key, simple_value=float(value))
            for key, value in sorted(key_values.items())
            if "tensorboard" not in (key_excluded.get(key) or ())
        ]
        self._append(step=step, summary=Summary(value=scalars))

    def close(self) -> None:
        """The file is open only while it is written."""

    def _append(self, **fields: Any) -> None:
        with write_errors(self._path), self._path.open("ab") as file:
            RecordWriter(file).write(Event(wall_time=time.time(), **fields).SerializeToString())
