"""The candidates of steps 2, 4 and 5, and the choice of a special stand, assessed."""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.charges import (
    WORTH_OFFERING,
    charge_prospects,
    note_charge,
)
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.envs.red_and_white.candidates.place_values import note_gains
from petrograd.envs.red_and_white.candidates.unit_values import (
    firepower,
    list_arms,
    near_objective,
    pass_chance,
    propose,
    stand_worth,
    vulnerability,
)
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.fire import (
    contact_on,
    direct_range,
    fire_dice,
    firing_stands,
    hits_on,
    indirect_range,
)
from petrograd.envs.red_and_white.rules.geometry import between, within
from petrograd.envs.red_and_white.rules.movement import mover_refusal
from petrograd.envs.red_and_white.rules.paths import KEEP_OFF
from petrograd.envs.red_and_white.rules.units import enemies_of, is_transport, is_vehicle
from petrograd.envs.red_and_white.state import MAX_BASIC

_SPECIAL_WORTH = (0.4, 0.4, 0.35, 0.25, 0.13, 0.13, 0.3, 0.2, 0.3)


@compiled
def mean_hits(g: Record, r: Record, u: int, t: int, inches: float, indirect: bool) -> float:
    """The mean unsaved hits of a shot, or NONE if no stand could take part."""
    bullet, shell = vulnerability(g, r, t)
    hits, any_stand, faces = 0.0, False, int(r.tables.dice.fire)
    for arm in range(k.N_ARMS):
        stands = firing_stands(g, r, u, arm, inches, indirect) if g.outlook.dice[arm] else 0
        if stands:
            chance = (
                min(faces, max(0, faces + 1 - hits_on(g, r, u, t, arm, inches, indirect))) / faces
            )
            hits += fire_dice(g, r, u, arm, stands) * chance * (shell if arm == k.GUNS else bullet)
            any_stand = True
    if not any_stand:
        return k.NONE
    return hits * contact_on(r, u) / 10 if indirect else hits


@compiled
def best_way_to_fire(g: Record, r: Record, u: int, t: int) -> tuple[int, float, float]:
    """SHOOT, SHELL or HOLD, with the range and the mean hits. `g.outlook` lists the unit's arms."""
    unit, target = g.pieces[u], g.pieces[t]
    in_range = within(target.x - unit.x, target.y - unit.y, g.outlook.longest)
    if target.place != k.ON_TABLE or not (in_range or target.defender != k.NONE):
        return k.HOLD, 0.0, 0.0
    why, inches = direct_range(g, r, u, t)
    indirect = why != no.ALLOWED and g.outlook.dice[k.GUNS] > 0
    if indirect:
        why, inches = indirect_range(g, r, u, t)
    hits = mean_hits(g, r, u, t, inches, indirect) if why == no.ALLOWED else k.NONE
    if hits == k.NONE:
        return k.HOLD, 0.0, 0.0
    return (k.SHELL if indirect else k.SHOOT), inches, hits


@compiled
def has_target(g: Record, r: Record, u: int) -> bool:
    list_arms(g, r, u, g.outlook, True)
    for t in enemies_of(r, u):
        if best_way_to_fire(g, r, u, t)[0] != k.HOLD:
            return True
    return False


@compiled
def offer_shots(g: Record, r: Record, u: int) -> bool:
    """Returns whether the unit has any target."""
    list_arms(g, r, u, g.outlook, True)
    steady = pass_chance(g, r, u) if g.pieces[u].shaken else 1.0
    for t in enemies_of(r, u):
        kind, inches, hits = best_way_to_fire(g, r, u, t)
        if kind == k.HOLD:
            continue
        if g.n_candidates == 0:
            propose(g, k.HOLD, u, k.NONE, 0.0, 0.0)
        target = g.pieces[t]
        dealt = steady * min(hits, 0.9 * target.stands) * stand_worth(g, r, t)
        if g.n_candidates == MAX_BASIC and not _make_room(g, dealt):
            continue
        row = g.figures[propose(g, kind, u, t, 0.0, 0.0)]
        row[Column.DEALT], row[Column.FINISHES] = dealt, steady * _army_loss(g, r, t, hits)
        row[Column.CHANCE] = steady * hits / (1 + hits)  # roughly, of any loss at all
        danger = firepower(g, r, t, min(inches, 18.0))
        row[Column.SILENCES] = danger * steady * min(1.0, hits / target.stands)
        if g.step == k.FIRE and not (target.shaken or target.pinned or target.falling_back):
            row[Column.SHAKES] = danger * row[Column.CHANCE]
        row[Column.STOPS] = dealt if target.defender != k.NONE else 0.0
        row[Column.DISLODGES] = dealt if near_objective(r, target) else 0.0
    return bool(g.n_candidates > 0)


@compiled
def _army_loss(g: Record, r: Record, t: int, hits: float) -> float:
    """Y2: half a loss, times a rough chance that these mean hits reach the target's next mark."""
    target, half = g.pieces[t], r.profiles[t].base // 2
    needed = target.stands - (half if target.stands > half else target.attached[k.COMMAND])
    return 0.0 if is_transport(r, t) else float(0.5 * hits**2 / (hits**2 + 0.8 * needed**2))


@compiled
def _make_room(g: Record, dealt: float) -> bool:
    """Drop the weakest shot from a full list, if it is weaker than `dealt`."""
    weakest = last = MAX_BASIC - 1
    for n in range(1, last):
        if g.figures[n, Column.DEALT] < g.figures[weakest, Column.DEALT]:
            weakest = n
    if g.figures[weakest, Column.DEALT] >= dealt:
        return False
    g.candidates[weakest] = g.candidates[last]
    for figure in range(g.figures.shape[1]):
        g.figures[weakest, figure] = g.figures[last, figure]
    return True


@compiled
def assess_holding_fire(g: Record, r: Record, u: int) -> None:
    """S4: what a unit that holds its fire in step 2 could do in step 3."""
    outlook, row = g.outlook, g.figures[0]
    if mover_refusal(g, r, u) != no.ALLOWED:
        return
    if outlook.on_errand or between(g.pieces[outlook.nearest], g.pieces[u]) > KEEP_OFF + 1:
        to_aim = min(outlook.stride, max(0.0, outlook.aim.distance - outlook.aim.stand_off))
        to_post = min(outlook.stride, max(0.0, outlook.post.distance - outlook.post.stand_off))
        boards = outlook.on_errand and outlook.aim.distance > 0 and r.profiles[u].exit_points > 0
        note_gains(g, r, u, row, outlook.stride if boards else to_aim, to_post)
    if is_vehicle(r, u) or (g.pieces[u].mounted and g.pieces[u].attached[k.TCHANKA]):
        for n in range(1, g.n_candidates):
            row[Column.DEFERS] = max(row[Column.DEFERS], g.figures[n, Column.DEALT])
    best = 0.0
    for t in enemies_of(r, u):
        reaches, wins, gain = charge_prospects(g, r, u, t, WORTH_OFFERING)
        if reaches * (gain + 0.3 * (wins - 0.5)) > best:
            best = reaches * (gain + 0.3 * (wins - 0.5))
            note_charge(g, r, t, row, reaches, wins, gain)


@compiled
def offer_special_stands(g: Record, r: Record) -> None:
    """P5, P7: the default first, and an ordinary loss last."""
    for special in range(k.N_SPECIALS):
        if g.pieces[g.victim].attached[special]:
            row = propose(g, k.TAKE, g.asker, special, 0.0, 0.0)
            g.figures[row, Column.DEALT] = _SPECIAL_WORTH[special]
    row = propose(g, k.TAKE, g.asker, k.NONE, 0.0, 0.0)
    g.figures[row, Column.DEALT] = stand_worth(g, r, g.victim)
