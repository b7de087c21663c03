"""The loop's hooks for rollouts: where they stop, and the luck that they share."""

from functools import cache

from petrograd.envs.batch.loop import GO_ON, STOP, Hooks
from petrograd.envs.core.dice import noise
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record, record
from petrograd.envs.core.spec import Engine

_ROLLOUT = record(
    # It stops at the first decision of `side` in turn `until` or later.
    ("until", "i8"),
    ("side", "i4"),
    # Unless this is 0, the dice start afresh from it at each of the engine's moments. So rollouts
    # that share a seed meet the same luck even after they have parted.
    ("dice", "i8"),
    ("moment", "i8"),
)


@compiled
def restart_dice(g: Record, seed: int, moment: int) -> None:
    g.dice.n_forced = 0
    for word in range(4):
        g.dice.words[word] = int(noise(seed, 4 * moment + word) * 2**32)


@cache
def rollout_hooks(engine: Engine) -> Hooks:
    @compiled
    def stop_on_arrival(g: Record, r: Record, rollout: Record) -> int:
        arrived = rollout.side == g.side and engine.turn_number(g) >= rollout.until
        return STOP if g.over or arrived else GO_ON

    @compiled
    def share_luck(g: Record, rollout: Record) -> None:
        moment = engine.moment(g)
        if rollout.dice and moment != rollout.moment:
            rollout.moment = moment
            restart_dice(g, rollout.dice, moment)

    return Hooks(_ROLLOUT, stop_on_arrival, share_luck)
