"""A scenario's document becomes a set-up."""

import numpy as np

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import validated, warn
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.spec import NO_WINNER, Document, Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.steps import blank_draft
from petrograd.envs.red_and_white.observation.rules import write_shown
from petrograd.envs.red_and_white.scenario.checks import check_position
from petrograd.envs.red_and_white.scenario.distances import write_ways
from petrograd.envs.red_and_white.scenario.equipment import check_vehicles, spell_equipment
from petrograd.envs.red_and_white.scenario.field_types import COMPASS
from petrograd.envs.red_and_white.scenario.forces import write_forces
from petrograd.envs.red_and_white.scenario.oversights import oversights
from petrograd.envs.red_and_white.scenario.piece_names import (
    PieceNames,
    check_names,
    spell_mentions,
)
from petrograd.envs.red_and_white.scenario.schema import Scenario
from petrograd.envs.red_and_white.scenario.tables import changes_to_house, write_tables
from petrograd.envs.red_and_white.scenario.terrain import (
    check_on_table,
    write_landscape,
    write_rectangle,
)
from petrograd.envs.red_and_white.state import (
    MAX_GOALS,
    MAX_LEADERS,
    MAX_PIECES,
    MAX_UNITS,
    RULES,
    STATE,
)


def build(document: Document) -> Setup:
    scenario = validated(Scenario, document)
    spell_equipment(scenario)
    proper = scenario.model_dump(mode="json", exclude_defaults=True, exclude={"tables"})
    if changes := changes_to_house(scenario.tables, scenario.edition):
        proper["tables"] = changes
    setup = Setup(proper, np.zeros(1, RULES), np.zeros(1, STATE))
    g, r, piece_names = setup.state[0], setup.rules[0], PieceNames(proper)
    check_names(proper, piece_names)
    spell_mentions(proper, piece_names)
    _write_frame(r, scenario)
    write_tables(r, scenario.tables)
    check_vehicles(scenario.tables)
    write_landscape(r, scenario.terrain)
    _write_aims(g, r, scenario)
    _write_moment(g, r, scenario)
    write_forces(g, r, scenario, piece_names)
    check_position(g, r, piece_names)
    _write_goals(g, r)
    write_shown(r)
    blank_draft(g)
    for oversight in oversights(g, r, scenario, piece_names):
        warn(oversight)
    return setup


def _write_frame(r: Record, scenario: Scenario) -> None:
    (r.width, r.depth), r.turns = scenario.table, scenario.turns
    if len(set(scenario.home.values())) != 2:
        raise InputError("give red and white each an edge of its own", ["home"])
    units, leaders = [], []
    for n, side in enumerate(k.SIDES):
        r.home[n] = COMPASS[scenario.home[side]]
        pieces = getattr(scenario, side).values()
        leaders.append(sum(piece.type == "leader" for piece in pieces))
        units.append(len(pieces) - leaders[n])
        if not 1 <= units[n] <= MAX_UNITS or leaders[n] > MAX_LEADERS:
            raise InputError(
                f"a side has from 1 to {MAX_UNITS} units and at most {MAX_LEADERS} "
                f"leaders, not {units[n]} and {leaders[n]}",
                [side],
            )
    r.units_from[:] = np.cumsum([0, *units])
    r.leaders_from[:] = np.cumsum([sum(units), *leaders])


def _write_aims(g: Record, r: Record, scenario: Scenario) -> None:
    r.n_objectives, r.n_exits = len(scenario.objectives), len(scenario.exits)
    for n, (name, objective) in enumerate(scenario.objectives.items()):
        check_on_table(r, ["objectives", name, "at"], objective.at)
        r.objectives[n] = (*objective.at, objective.value)
        g.holders[n] = k.SIDES.index(objective.held_by) if objective.held_by else k.NONE
    for n, way_out in enumerate(scenario.exits):
        check_on_table(r, ["exits", n + 1, "at"], way_out.at)
        r.exits[n] = (*way_out.at, r.n_objectives + n)


def _write_moment(g: Record, r: Record, scenario: Scenario) -> None:
    if scenario.turn > scenario.turns:
        raise InputError(f"the game has only {scenario.turns} turns", ["turn"])
    g.round, g.winner, g.ranks = scenario.turn, NO_WINNER, MAX_PIECES
    g.active, g.step = k.SIDES.index(scenario.phase), k.STEPS.index(scenario.step)
    g.n_areas = len(scenario.bombardments)
    for n, bombardment in enumerate(scenario.bombardments):
        write_rectangle(r, ["bombardments", n + 1, "area"], g.areas[n], bombardment.area)
        g.areas[n].side, g.areas[n].falling = k.SIDES.index(bombardment.by), True
    cut_cells(g, r, scenario.cut_wire)


def cut_cells(g: Record, r: Record, cells: list[tuple[float, float]]) -> None:
    """T8: make these the cells whose wire is gone."""
    g.cut_wire[...] = 0
    for x, y in cells:
        if not (0 <= x < r.width and 0 <= y < r.depth and r.terrain[int(x), int(y)] == k.WIRE):
            raise InputError(f"there is no wire at ({x:g}, {y:g})", ["cut_wire"])
        g.cut_wire[int(x), int(y) >> 3] |= 1 << (int(y) & 7)


def _write_goals(g: Record, r: Record) -> None:
    units, objectives = r.profiles[: r.units_from[2]], r.objectives[: r.n_objectives]
    stake = objectives["value"].sum() + units["exit_points"].sum() + units["errand"]["points"].sum()
    r.points_at_stake = max(1, stake)
    goals = [(goal.x, goal.y) for goal in (*objectives, *r.exits[: r.n_exits])]
    for u, profile in enumerate(units):
        rescues = profile.capacity and profile.exits.any() and units["exit_points"].any()
        if rescues and len(goals) < MAX_GOALS:
            profile.berth = len(goals)
            goals.append((g.pieces[u].x, g.pieces[u].y))
    write_ways(r, goals)
