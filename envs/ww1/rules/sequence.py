"""G2, G3: the sequence of play.

Each step returns True when it is over. One that needs a decision asks for it and returns False;
it is run again after the answer, so it must be safe to repeat.
"""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    ALLIES,
    CENTRAL,
    CONTESTED,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NOBODY,
    NOWHERE,
    RUSSIA,
    EventKind,
    Question,
    Stage,
    Step,
)
from petrograd.envs.ww1.rules.amphibious import land_cargo, recall_fighters, restore_infantry
from petrograd.envs.ww1.rules.battles import (
    declare_escort_battles,
    declare_invasions,
    open_next_battle,
)
from petrograd.envs.ww1.rules.capture import settle
from petrograd.envs.ww1.rules.deployment import ask_for_exchange
from petrograd.envs.ww1.rules.entry import enter_war
from petrograd.envs.ww1.rules.forces import copy_force, total
from petrograd.envs.ww1.rules.income import collect_income
from petrograd.envs.ww1.rules.land_combat import fight_on_land
from petrograd.envs.ww1.rules.minors import mobilize_if_entered
from petrograd.envs.ww1.rules.pieces import ready_ship
from petrograd.envs.ww1.rules.purchase import ask_for_bid, repair
from petrograd.envs.ww1.rules.revolution import check_revolution, remove_allies_from_russia
from petrograd.envs.ww1.rules.sea_combat import fight_at_sea
from petrograd.envs.ww1.rules.sea_movement import find_mines, roll_for_mines
from petrograd.envs.ww1.rules.status import (
    ask,
    enemy_of,
    has_land_units,
    is_idle,
    neutral_protector,
    next_power,
)
from petrograd.envs.ww1.rules.victory import check_victory


@compiled
def advance(g: Record, r: Record) -> None:
    """Run the game on to its next decision, or to its end."""
    g.question = Question.NOTHING
    while g.question == Question.NOTHING and not g.over:
        if g.step == Step.END:
            _end_turn(g, r)
        elif _run_step(g, r, g.step):
            next_step(g)
            if g.step == Step.PURCHASE:
                _begin_turn(g, r)


@compiled
def next_step(g: Record) -> None:
    g.step += 1
    g.cursor = 0


@compiled
def _run_step(g: Record, r: Record, step: int) -> bool:
    if step == Step.BID:
        return ask_for_bid(g, r)
    if step == Step.PURCHASE:
        return _ask_active(g, r, Question.PURCHASE)
    if step == Step.MOVEMENT:
        return _ask_active(g, r, Question.MOVE)
    if step == Step.DECLARATIONS:
        declare_escort_battles(g, r)
        return _ask_active(g, r, Question.ATTACKS)
    if step in (Step.AFTER_MOVEMENT, Step.AFTER_LANDINGS, Step.AFTER_REVOLUTION):
        return _update_control(g, r)
    if step in (Step.SEA_BATTLES, Step.LAND_BATTLES):
        return _fight(g, r)
    if step == Step.MOBILIZE:
        return total(g.bought) == 0 or _ask_active(g, r, Question.PLACEMENT)
    if step == Step.AFTER_MOBILIZE:
        return _close_mobilize(g, r)
    if step == Step.REVOLUTION:
        return check_revolution(g, r)
    if step == Step.MINES:
        roll_for_mines(g, r)
    elif step == Step.LANDINGS:
        land_cargo(g, r)
    else:
        collect_income(g, r)
        remove_allies_from_russia(g, r)
    return True


@compiled
def _ask_active(g: Record, r: Record, question: int) -> bool:
    ask(g, r, question, g.power, NOWHERE)
    return False


@compiled
def _close_mobilize(g: Record, r: Record) -> bool:
    """D8. Then a person's turn waits, or the `end turn` typed next would end another power's."""
    for territory in r.build_sites[g.power, : r.n_build_sites[g.power]]:
        if not ask_for_exchange(g, r, territory):
            return False
    return not g.by_hand or _ask_active(g, r, Question.PLACEMENT)


@compiled
def _update_control(g: Record, r: Record) -> bool:
    """After units have come or gone: A10, E2, N8, and captures that need no battle (K1, K4)."""
    if g.step == Step.AFTER_REVOLUTION and not (g.power == RUSSIA and g.armistice):
        return True
    recall_fighters(g, r)
    for own in (False, True):  # land given up (K4) changes hands before land entered (K1)
        for territory in range(N_TERRITORIES):
            # With `&`, it is one branch, seldom taken.
            held = g.strength[territory, g.power] > 0
            if not (held == own) & (own | (g.control[territory] == CONTESTED)):
                continue
            if own and not _enter(g, r, territory):
                return False
            opposed = g.force[CENTRAL, territory] > 0 and g.force[ALLIES, territory] > 0
            if opposed or total(g.arriving[territory]) > 0:
                continue
            if not settle(g, r, territory):
                return False
    declare_invasions(g, r)
    return True


@compiled
def _enter(g: Record, r: Record, territory: int) -> bool:
    if not restore_infantry(g, r, territory):
        return False
    protector = neutral_protector(g, r, territory)
    invaded = protector != NOBODY and g.camp[g.power] == enemy_of(r, protector)
    if invaded and has_land_units(g, r, territory):
        enter_war(g, r, protector)  # E2
    return mobilize_if_entered(g, r, territory)


@compiled
def _fight(g: Record, r: Record) -> bool:
    while g.question == Question.NOTHING:
        if g.battle.stage == Stage.NONE:
            if open_next_battle(g, r):
                return True
        elif fight_at_sea(g, r) if g.step == Step.SEA_BATTLES else fight_on_land(g, r):
            g.battle.stage = Stage.NONE
    return False


@compiled
def _end_turn(g: Record, r: Record) -> None:
    check_victory(g, r)
    if g.over:
        return
    power = next_power(g, r, g.power)
    g.round += r.turn_of[power] < r.turn_of[g.power]
    g.power, g.turn, g.step = power, r.turn_of[power], Step.BID


@compiled
def _begin_turn(g: Record, r: Record) -> None:
    for power in range(N_POWERS):
        if g.round >= r.entry_round[power]:
            enter_war(g, r, power)  # E1, H25
    log_event(g, EventKind.TURN, g.power, NOWHERE, int(is_idle(g, g.power)), g.round)
    for territory in range(N_TERRITORIES):
        g.start_control[territory], g.relied[territory] = g.control[territory], False
        if g.start_units[territory] or g.strength[territory, g.power] or _was_entered(g, territory):
            _ready_territory(g, territory)
    for place in range(N_PLACES):
        g.declared[place] = g.fought[place] = False
    for ship in g.ships[: g.n_ships]:
        ready_ship(ship)
        g.changed[ship.zone] = g.clock
    g.n_flights = 0
    g.by_hand = g.survey.fresh = False
    find_mines(g, r)
    repair(g, r)


@compiled
def _was_entered(g: Record, territory: int) -> bool:
    return bool(g.placed[territory] > 0 or total(g.landed[territory]) > 0)


@compiled
def _ready_territory(g: Record, territory: int) -> None:
    g.start_units[territory], g.placed[territory] = g.strength[territory, g.power], 0
    g.changed[territory] = g.clock
    copy_force(g.units[g.power, territory], g.unmoved[territory])
    g.landed[territory].fill(0)
