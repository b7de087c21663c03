"""G2, G3: the sequence of play.

Each step returns True when it is over. One that needs a decision asks for it and returns False;
it is run again after the answer, so it must be safe to repeat.
"""

from petrograd.envs.core.jit.decorators import compiled
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.journal import log_event
from petrograd.envs.ww1.constants import (
    ALLIES,
    AUSTRIA,
    CENTRAL,
    CONTESTED,
    N_ARMY_KINDS,
    N_PLACES,
    N_POWERS,
    N_TERRITORIES,
    NOWHERE,
    RUSSIA,
    USA,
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
from petrograd.envs.ww1.rules.income import collect_income
from petrograd.envs.ww1.rules.land_combat import fight_on_land
from petrograd.envs.ww1.rules.minors import mobilize_if_entered
from petrograd.envs.ww1.rules.pieces import ready_ship, total
from petrograd.envs.ww1.rules.purchase import ask_for_bid, repair
from petrograd.envs.ww1.rules.revolution import check_revolution, remove_allies_from_russia
from petrograd.envs.ww1.rules.sea_combat import fight_at_sea
from petrograd.envs.ww1.rules.sea_movement import find_mines, roll_for_mines
from petrograd.envs.ww1.rules.status import ask, has_land_units
from petrograd.envs.ww1.rules.united_states import bring_in_united_states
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
    for territory in (r.capital[g.power], r.depot[g.power]):
        if territory != NOWHERE and not ask_for_exchange(g, r, territory):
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
            if own != (g.strength[territory, g.power] > 0):
                continue
            if own and not _enter(g, r, territory):
                return False
            if not (own or g.control[territory] == CONTESTED) or total(g.arriving[territory]) > 0:
                continue
            opposed = g.force[CENTRAL, territory] > 0 and g.force[ALLIES, territory] > 0
            if not opposed and not settle(g, r, territory):
                return False
    declare_invasions(g, r)
    return True


@compiled
def _enter(g: Record, r: Record, territory: int) -> bool:
    if not restore_infantry(g, r, territory):
        return False
    if g.control[territory] == USA and g.camp[g.power] == CENTRAL and has_land_units(g, territory):
        bring_in_united_states(g, r)  # E2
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
    g.power = (g.power + 1) % N_POWERS
    if g.power == RUSSIA and g.armistice:
        g.power += 1  # R8
    if g.power == AUSTRIA:
        g.round += 1
    g.step = Step.BID


@compiled
def _begin_turn(g: Record, r: Record) -> None:
    if g.round >= r.options.us_entry_round:
        bring_in_united_states(g, r)  # E1
    log_event(g, EventKind.TURN, g.power, NOWHERE, 0, g.round)
    for territory in range(N_TERRITORIES):
        g.start_control[territory] = g.control[territory]
        g.start_units[territory] = g.strength[territory, g.power]
        g.barrage[territory], g.relied[territory] = 0, False
        for kind in range(N_ARMY_KINDS):
            g.unmoved[territory, kind] = g.units[g.power, territory, kind]
            g.landed[territory, kind] = 0
    for place in range(N_PLACES):
        g.declared[place] = g.fought[place] = False
    for ship in g.ships[: g.n_ships]:
        ready_ship(ship)
    g.n_flights = g.depot_used = 0
    g.by_hand = g.survey.fresh = False
    find_mines(g, r)
    repair(g, r)
