"""Fine-tunes a sweep's trained agents under each point's rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from petrograd.agents.arena import Pairing
from petrograd.agents.pinned_registry import PinnedRegistry
from petrograd.agents.policy.checkpoint import SUFFIX, read_as_stored
from petrograd.agents.registry import AgentRegistry
from petrograd.envs.batch.players import NO_CAP, Player
from petrograd.envs.core.io.atomic_io import make_folder, write_atomically
from petrograd.evaluation.best_response import train_remotely
from petrograd.evaluation.match import unique_stem
from petrograd.evaluation.workers.scheduler import Workers

_SEATS = ("a", "b")


@dataclass(frozen=True)
class FineTuner:
    """Each trained agent learns its own side, against the other agent as it was given."""

    registry: PinnedRegistry
    pool: Workers
    folder: Path
    minutes: float
    say: Callable[[str], None]

    def __call__(self, pairings: dict[str, Pairing]) -> dict[str, Pairing]:
        missing = [
            (label, seat)
            for label, pairing in pairings.items()
            for seat in _SEATS
            if getattr(pairing, seat).checkpoint and not self._file(label, seat).exists()
        ]
        # A batch at a time, so that an interruption loses no more than that.
        for start in range(0, len(missing), size := self.pool.size):
            batch = missing[start : start + size]
            self.say(f"Fine-tuning {start + 1} to {start + len(batch)} of {len(missing)}")
            jobs = [
                _job(self.registry, pairings[label], seat, self.minutes) for label, seat in batch
            ]
            for (label, seat), (tuned, _) in zip(batch, self.pool.map(jobs), strict=True):
                make_folder(self.folder)
                write_atomically(self._file(label, seat), tuned)
        return {
            label: replace(p, a=self._tuned(p, label, "a"), b=self._tuned(p, label, "b"))
            for label, p in pairings.items()
        }

    def least_minutes(self) -> float:
        """A sweep that resumes with another budget keeps the agents that it has trained."""
        cards = (read_as_stored(file).card for file in self.folder.glob(f"*{SUFFIX}"))
        return float(min(card["settings"]["minutes"] for card in cards))

    def _file(self, label: str, seat: str) -> Path:
        return self.folder.resolve() / f"{unique_stem(label)}-{seat}{SUFFIX}"

    def _tuned(self, pairing: Pairing, label: str, seat: str) -> Player:
        player: Player = getattr(pairing, seat)
        if not player.checkpoint:
            return player
        registry = AgentRegistry(self.registry.spec.name)  # it is none of the user's inputs
        return registry.with_checkpoint(player, self._file(label, seat))


def _job(
    registry: PinnedRegistry, pairing: Pairing, seat: str, minutes: float
) -> Callable[[], tuple[bytes, int]]:
    spec, side = pairing.registry.spec, _SEATS.index(seat)
    learner, other = (pairing.a, pairing.b)[side], (pairing.b, pairing.a)[side]
    settings = {
        "minutes": minutes,
        "num_envs": 256 if minutes >= 1 else 64,  # a short run needs short rollouts
        "seed": pairing.seed,
        "side": "both" if pairing.swap else spec.sides[side],
        "max_rounds": 0 if pairing.cap == NO_CAP else pairing.cap,
    }
    opponent = registry.checkpoint_of(other) if other.checkpoint else other.name
    scenarios = [setup.document for setup in pairing.setups.values()]
    start = registry.checkpoint_of(learner)
    code = {name: copy for name, copy in registry.inputs.copies.items() if name == opponent}
    return partial(
        train_remotely, spec.name, scenarios, start, [(opponent, 1)], _copies=code, **settings
    )
