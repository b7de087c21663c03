"""Rolling a shot (F7, I3-I7, S9), and the choice of special stands (P5)."""

from petrograd.envs.core.dice import roll
from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white import events
from petrograd.envs.red_and_white.rules.casualties import first_special, lose_special, lose_stands
from petrograd.envs.red_and_white.rules.fire import (
    contact_on,
    direct_range,
    fire_dice,
    firing_stands,
    hits_on,
    indirect_range,
    is_emplaced,
    saves_on,
)
from petrograd.envs.red_and_white.rules.geometry import direction
from petrograd.envs.red_and_white.rules.luck import note_shot
from petrograd.envs.red_and_white.rules.morale import morale_test
from petrograd.envs.red_and_white.rules.units import cover_for, mark_contacts


@compiled
def _count(g: Record, dice: int, faces: int, lowest: int, highest: int) -> int:
    """Roll dice and count those from `lowest` to `highest`."""
    count = 0
    for _ in range(dice):
        if lowest <= roll(g.dice, faces) <= highest:
            count += 1
    return count


@compiled
def shoot(g: Record, r: Record, u: int, t: int, indirect: bool) -> None:
    unit, target = g.pieces[u], g.pieces[t]
    inches = (indirect_range(g, r, u, t) if indirect else direct_range(g, r, u, t))[1]
    if unit.shaken and not morale_test(g, r, u, events.TO_FIRE)[0]:  # S9
        return
    if g.step == k.FIRE:  # F2, F8
        unit.fired = True
        unit.facing_x, unit.facing_y = direction(target.x - unit.x, target.y - unit.y)
    bullets, shells, faces = 0, 0, int(r.tables.dice.fire)
    cover, mean = cover_for(g, r, t, target.x, target.y), 0.0
    for arm in range(k.N_ARMS):
        stands = firing_stands(g, r, u, arm, inches, indirect)
        if indirect and stands:
            stands = _make_contact(g, r, u, stands)
        lowest = hits_on(g, r, u, t, arm, inches, indirect)
        dice = fire_dice(g, r, u, arm, stands)
        hits = _count(g, dice, faces, lowest, faces)
        if dice:
            save = saves_on(r, t, int(arm == k.GUNS), cover, is_emplaced(g, r, t))
            mean += dice * min(faces, max(0, faces + 1 - lowest)) * (faces - save) / faces**2
        if arm == k.GUNS:
            shells += hits
        else:
            bullets += hits
    log_event(g, events.FIRES, u, t, int(indirect), bullets + shells)
    hits = _unsaved(g, r, t, bullets, shells)
    note_shot(g, r, t, mean, hits)
    if hits:
        _take_hits(g, r, u, t, hits)


@compiled
def _make_contact(g: Record, r: Record, u: int, stands: int) -> int:
    """I3-I6."""
    made = _count(g, stands, 10, 1, contact_on(r, u))
    g.pieces[u].silenced += stands - made
    log_event(g, events.CONTACT_ROLL, u, 0, made, stands - made)
    return made


@compiled
def _unsaved(g: Record, r: Record, t: int, bullets: int, shells: int) -> int:
    """F6."""
    cover, saved, tried = cover_for(g, r, t, g.pieces[t].x, g.pieces[t].y), 0, False
    faces = int(r.tables.dice.fire)
    for shell, hits in enumerate((bullets, shells)):
        save = saves_on(r, t, shell, cover, is_emplaced(g, r, t))
        if hits and save:
            saved += hits if save == faces else _count(g, hits, faces, 1, save)
            tried = True
    if tried:
        log_event(g, events.SAVES, t, 0, 0, saved)
    return bullets + shells - saved


@compiled
def _take_hits(g: Record, r: Record, u: int, t: int, hits: int) -> None:
    """F7, P5, Q16, S9."""
    target = g.pieces[t]
    target.hit_by = u
    if g.step == k.FIRE:
        target.shaken = True
    g.asker, g.victim, g.picks = u, t, 0
    if first_special(target) != k.NONE:
        g.picks = _count(g, hits, 10, 10, 10)
        log_event(g, events.SPECIAL_ROLL, u, t, 0, g.picks)
    _settle(g, r, hits - g.picks)


@compiled
def take_stand(g: Record, r: Record, special: int) -> None:
    """P5: the firer picks a special stand, or NONE for an ordinary loss."""
    g.picks -= 1
    if special != k.NONE:
        lose_special(g, r, g.victim, special)
    _settle(g, r, 1 if special == k.NONE else 0)


@compiled
def _settle(g: Record, r: Record, ordinary: int) -> None:
    """Take ordinary losses, and ask for a special stand while there is a choice to make."""
    target = g.pieces[g.victim]
    if first_special(target) == k.NONE:
        ordinary, g.picks = ordinary + g.picks, 0
    target.lost += ordinary
    lose_stands(g, r, g.victim, ordinary)
    if target.place == k.ELIMINATED:
        g.picks = 0
        mark_contacts(g, r)
    g.question = k.SPECIAL_STAND if g.picks else k.NO_QUESTION
