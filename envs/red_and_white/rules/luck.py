"""What the dice gave each side, for learners. No rule reads it."""

from petrograd.envs.core.dice import note_luck
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record

(FIRE, FIRE_ON_FEW, ACTIVATION, MORALE, MELEE_MARGIN, MELEE_WON, MOVE, ARMY_MORALE, REPAIR) = range(
    9
)


@compiled
def note_shot(g: Record, r: Record, t: int, mean: float, hits: int) -> None:
    """`mean` and `hits` are of those that are not saved."""
    profile, stands = r.profiles[t], g.pieces[t].stands
    side, surprise = 1 - profile.side, (hits - mean) * min(1.0, stands / (2 * mean + 1))
    note_luck(g.dice, FIRE, side, surprise * profile.worth / profile.base)
    note_luck(g.dice, FIRE_ON_FEW, side, surprise / max(1, stands))


@compiled
def note_test(g: Record, r: Record, kind: int, u: int, chance: float, passed: bool) -> None:
    profile = r.profiles[u]
    weight = profile.worth * g.pieces[u].stands / profile.base
    note_luck(g.dice, kind, profile.side, (passed - min(1.0, max(0.0, chance))) * weight)


@compiled
def note_melee_dice(g: Record, r: Record, a: int, edge: int, margin: int) -> None:
    """`edge` is the attacker's lead before the dice, and `margin` its lead with them."""
    faces, wins = int(r.tables.dice.melee), 0.0
    for lead in range(1 - faces, faces):
        wins += (faces - abs(lead)) / (faces * faces) * (lead + edge > 0)
    note_luck(g.dice, MELEE_MARGIN, r.profiles[a].side, (margin - edge) / faces)
    note_luck(g.dice, MELEE_WON, r.profiles[a].side, (margin > 0) - wins)
