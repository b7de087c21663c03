"""What a save holds of the state, and of the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from pydantic import TypeAdapter, ValidationError

from petrograd.envs.core.errors import InputError
from petrograd.envs.core.io.documents import validated
from petrograd.envs.core.io.state_codec import ByName, Choice, Draft, Fields, Flag, Listed, Number
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import merged
from petrograd.envs.core.spec import NO_WINNER, Document, Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.actors import is_fire_step, may_act, pieces_of_step
from petrograd.envs.red_and_white.candidates.steps import LONGEST_NUDGE, blank_draft
from petrograd.envs.red_and_white.engine import begin
from petrograd.envs.red_and_white.scenario.build_state import cut_cells
from petrograd.envs.red_and_white.scenario.checks import check_position
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.scenario.position import cut_cells_of
from petrograd.envs.red_and_white.scenario.schema import Scenario
from petrograd.envs.red_and_white.scenario.tables import EDITION, FIRST_EDITION, house_tables
from petrograd.envs.red_and_white.state import MAX_PIECES, MAX_UNITS, STATUSES

_ARMS = ("small arms", "machine guns", "guns")


def pin(setup: Setup) -> tuple[Document, Document]:
    form = validated(Scenario, setup.document)
    scenario = form.model_dump(mode="json", exclude_none=True, exclude={"tables"})
    return scenario | {"tables": setup.document.get("tables", {})}, _printed(form.edition)


def spell_out(setup: Setup) -> Document:
    scenario, printed = pin(setup)
    tables = merged(printed, scenario["tables"])
    del tables["points"]  # no rule reads them
    return {**setup.document, "turns": scenario["turns"], "tables": tables}


def unpin(scenario: Document, printed: Document) -> Document:
    """If the house tables have changed since the save was made, its scenario keeps the old ones."""
    if printed == _printed(EDITION if scenario.get("edition") == EDITION else FIRST_EDITION):
        return scenario
    return scenario | {"tables": merged(printed, scenario.get("tables", {}))}


def _printed(edition: int) -> Document:
    return house_tables(edition).dumped()


@dataclass(frozen=True)
class _Guns:
    """The units that join in a bombardment, by name. The area's side is read first."""

    units: Sequence[Sequence[str]]  # of each side

    def dump(self, area: Any, key: Any) -> Any:
        return [name for n, name in enumerate(self.units[area.side]) if int(area[key]) >> n & 1]

    def load(self, area: Any, key: Any, data: Any, path: str) -> None:
        units = self.units[area.side]
        if not isinstance(data, list) or any(name not in units for name in data):
            raise InputError(f"{path}: expected a list of units of the side that bombards")
        area[key] = sum(1 << n for n, name in enumerate(units) if name in data)


def _draft(r: Record, piece: Choice) -> Draft:
    inches = Number(-10_000, 10_000)
    order = Fields(
        kind=Choice(k.ORDERS), unit=piece, target=piece, north_south=Flag(),
        guns=Number(0, 2**MAX_UNITS - 1), route=Number(0, max(0, r.n_routes - 1)),
        east=inches, north=inches, nudge=Number(0, LONGEST_NUDGE),
    )  # fmt: skip
    return Draft(
        blank_draft, stage=Choice(k.DRAFT_STAGES), page=Number(0, 1000), picked=Flag(), order=order
    )


def _layout(setup: Setup) -> Fields:
    r, names = setup.rules[0], PieceNames(setup.document).names
    # No piece's name is empty.
    piece, unit = Choice(names, {k.NONE: ""}), Choice(names[: r.units_from[2]])
    side, count, rank = Choice(k.SIDES), Number(0, 1000), Number(0, 1_000_000)
    x, y, share = Number(0.0, int(r.width)), Number(0.0, int(r.depth)), Number(-1.001, 1.001)
    inches, cursor = Number(0.0, 1000), Choice(names, {0: "", MAX_PIECES: "*"})  # or none, or all
    pieces = Fields(
        x=x, y=y, place=Choice(k.PLACES), stands=Number(0, 20), carrier=piece,
        attached=ByName(k.SPECIALS, Number(0, 3)), readiness=ByName(_ARMS, Choice(k.READINESS)),
        mounted=Flag(), **dict.fromkeys(STATUSES, Flag()), silenced=count, lost=count,
        hit_by=unit, defender=piece, transfers=count, loaded=count, rank=rank,
        facing_x=share, facing_y=share, from_x=x, from_y=y,
    )  # fmt: skip
    areas = Fields(
        x=x, y=y, half_x=inches, half_y=inches, side=side, falling=Flag(),
        guns=_Guns([names[first:end] for first, end in pairwise(r.units_from.tolist())]),
    )  # fmt: skip
    return Fields(
        round=Number(1, int(r.turns)), side=side, over=Flag(),
        winner=Choice(k.SIDES, {NO_WINNER: "none"}), ending=Choice(k.ENDINGS), broken=Flag(),
        active=side, step=Choice(k.STEPS), cursor=cursor,
        question=Choice(k.QUESTIONS), asker=unit, victim=unit, picks=count, unspent=inches,
        ranks=rank, draft=_draft(r, piece),
        holders=ByName(setup.document.get("objectives", ()), Choice(k.SIDES, {k.NONE: "none"})),
        pieces=ByName(names, pieces), areas=Listed(areas, "n_areas"),
    )  # fmt: skip


def store(setup: Setup, g: Record) -> Document:
    return {**_layout(setup).store(g), "cut_wire": cut_cells_of(g)}


def restore(setup: Setup, g: Record, stored: Document) -> None:
    r, fields = setup.rules[0], {"draft": None, **stored}  # version 1 has no draft
    cut_cells(g, r, _cells(fields.pop("cut_wire", None)))
    _layout(setup).restore(g, fields)
    check_position(g, r, PieceNames(setup.document))
    _check_question(g, r)
    if not _fits_draft(g, r):  # a correction may have removed its piece; no rule depends on it
        blank_draft(g)


def resume(setup: Setup, g: Record) -> None:
    begin(g, setup.rules[0])


def _cells(data: Any) -> list[tuple[float, float]]:
    try:
        return TypeAdapter(list[tuple[float, float]]).validate_python(data)
    except ValidationError:
        raise InputError("state.cut_wire: expected a list of cells, each [x, y]") from None


def _check_question(g: Record, r: Record) -> None:
    if g.question == k.NO_QUESTION:
        return
    present = g.pieces[g.asker].place == g.pieces[g.victim].place == k.ON_TABLE
    enemies = r.profiles[g.asker].side != r.profiles[g.victim].side
    fits = g.picks > 0 if g.question == k.SPECIAL_STAND else g.step == k.MOVEMENT
    if not (present and enemies and fits):
        raise InputError("state.question: the position raises no such question")


def _fits_draft(g: Record, r: Record) -> bool:
    draft, order = g.draft, g.draft.order
    if draft.picked and not (order.unit in pieces_of_step(g, r) and may_act(g, r, order.unit)):
        return False
    if g.step == k.BOMBARDMENT:
        return bool(not draft.picked and (draft.stage != k.CHOOSING_POINT or order.guns))
    goes = order.kind in (k.MOVE, k.FOLLOW, k.PUSH, k.LAND) and not is_fire_step(g)
    return bool(draft.is_open or draft.was_closed) and (draft.stage != k.CHOOSING_POINT or goes)
