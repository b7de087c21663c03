"""Playing a typed order, and putting a candidate into the same words."""

from contextlib import suppress

from petrograd.envs.core.errors import IllegalOrder
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import Names
from petrograd.envs.core.spec import Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.engine import play
from petrograd.envs.red_and_white.rules.legality import refusal
from petrograd.envs.red_and_white.rules.refusals import REASONS
from petrograd.envs.red_and_white.state import MAX_UNITS
from petrograd.envs.red_and_white.text.grammar import FORMS, LIES, ORDINARY, Reader
from petrograd.envs.red_and_white.text.position import moment

_STEPS = {
    k.OPEN_STEPS: "give another order, step by step",
    k.CLOSE_STEPS: "go back to the short list",
    k.MORE: "see more",
    k.OTHER_PIECE: "choose another piece",
    k.PICK: "choose {unit}",
    k.ADD_GUN: "add the guns of {target}",
    k.TURN_AREA: "lay the area north-south",
    k.AIM: "choose where to {verb}, starting from {point}",
    k.NUDGE: "{verb} somewhere near {point}",
}


def order(setup: Setup, g: Record, text: str, seated: bool = False) -> None:
    """An order is one decision, so it never reaches another seat's."""
    r, reader = setup.rules[0], Reader(setup, g)
    kind, slots = reader.read(text)
    out = g.candidates[0]
    out.kind, out.unit, out.guns = kind, slots.get("UNIT", g.actor), 0
    out.target = slots.get("TARGET", slots.get("STAND", 0))
    out.step = k.CARRY_OUT
    out.north_south = slots.get("LIE", 0)
    out.x, out.y = slots.get("POINT") or _nearest_exit(g, r, out.unit)
    for u in sorted(slots.get("GUNS", ())):
        if u >= r.units_from[2] or r.profiles[u].side != g.side:
            raise IllegalOrder(
                f"{reader.piece_names[u]} is no unit of the side that acts now", "B1"
            )
        out.unit, out.guns = u, out.guns | 1 << int(u - r.units_from[g.side])
    if kind == k.HOLD and g.step == k.BOMBARDMENT and "UNIT" not in slots:
        out.kind = k.END_STEP
    if kind == k.BOMBARD and not (0 <= out.x <= r.width and 0 <= out.y <= r.depth):
        raise IllegalOrder("the area's centre is off the table", "B17")
    if why := refusal(g, r, out):
        rule, message = REASONS[why]
        names = {
            "unit": reader.piece_names[out.unit],
            "target": reader.piece_names[slots.get("TARGET", 0)],
        }
        raise IllegalOrder(message.format(step=moment(setup, g), **names), rule)
    play(g, r, 0)


def _nearest_exit(g: Record, r: Record, u: int) -> tuple[float, float]:
    unit = g.pieces[u]
    exits = [(way.x, way.y) for n, way in enumerate(r.exits) if r.profiles[u].exits[n]]
    return min(exits, key=lambda at: (at[0] - unit.x) ** 2 + (at[1] - unit.y) ** 2, default=(0, 0))


def describe(setup: Setup, g: Record, action: int) -> str:
    """A candidate, as an order that `order` would play in the same way; or an elementary step."""
    r, reader, candidate = setup.rules[0], Reader(setup, g), g.candidates[action]
    kind, target = int(candidate.kind), int(candidate.target)
    if g.question in (k.WITHDRAWAL, k.RETIREMENT):
        return "stand" if kind == k.HOLD else k.QUESTIONS[g.question]
    if candidate.step != k.CARRY_OUT:
        return _describe_step(reader.piece_names, candidate)
    if kind == k.TAKE:
        return f"take {ORDINARY if target == k.NONE else k.SPECIALS[target]}"
    if kind == k.FOLLOW and r.profiles[candidate.unit].route != k.NONE:
        kind = k.MOVE
    form = next(form for form, its_kind in FORMS if its_kind == kind)
    first = int(r.units_from[g.side])
    guns = [first + n for n in range(MAX_UNITS) if int(candidate.guns) >> n & 1]

    def worded(names: tuple[str, ...]) -> str:
        slots = {
            "UNIT": names[candidate.unit],
            "TARGET": names[target],
            "POINT": f"{candidate.x:g}, {candidate.y:g}",
            "LIE": LIES[int(candidate.north_south)],
            "GUNS": ", ".join(names[u] for u in guns),
        }
        return " ".join(slots.get(word, word) for word in form.split())

    # Names can hold commas and the words of an order. Where that misleads, tags stand in.
    with suppress(IllegalOrder):
        text = worded(reader.piece_names.names)
        if reader.read(text)[1].get("GUNS", set()) == set(guns):
            return text
    return worded(reader.piece_names.tags)


def _describe_step(names: Names, step: Record) -> str:
    return _STEPS[int(step.step)].format(
        unit=names[step.unit],
        target=names[step.target],
        verb=f"follow route {step.route + 1}" if step.kind == k.FOLLOW else k.ORDERS[step.kind],
        point=f"{step.x:g}, {step.y:g}",
    )
