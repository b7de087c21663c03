"""The position, for a person to read."""

from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.spec import NO_WINNER, Document, Setup
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.victory import loss_percent, points
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.scenario.position import position

_STEPS = ("step 1", "step 1, leaders", "step 2, fire", "step 2, bombardment", "step 3, movement",
          "step 4, defensive fire", "step 5, attacking fire")  # fmt: skip
_ENDINGS = ("", "the enemy's army broke", "it captured its prize", "its unit escaped", "on points")
_SHOWN = ("inactive", "shaken", "pinned", "falling_back", "immobile", "spent", "fired")


def counted(n: int, noun: str) -> str:
    return f"{n} {noun}{'' if n == 1 else 's'}"


def outcome(winner: int, ending: int) -> str:
    if winner == NO_WINNER:
        return "The game is drawn on points"
    return (
        f"{k.SIDES[winner].title()} wins{' ' if ending == k.BY_POINTS else ': '}{_ENDINGS[ending]}"
    )


def moment(setup: Setup, g: Record) -> str:
    """The step in play, or the question that interrupts it."""
    piece_names = PieceNames(setup.document)
    if g.question == k.SPECIAL_STAND:
        return f"{piece_names[g.asker]} may take a special stand of {piece_names[g.victim]}"
    if g.question != k.NO_QUESTION:
        return f"{piece_names[g.victim]}, charged, may stand or {k.QUESTIONS[g.question]}"
    return _STEPS[int(g.step)]


def render(setup: Setup, g: Record) -> str:
    r, piece_names, now = setup.rules[0], PieceNames(setup.document), position(setup, g)
    lines = [f"{now.get('title') or 'Red & White'}: turn {g.round} of {r.turns}"]
    if g.over:
        lines.append(outcome(g.winner, g.ending))
    else:
        lines.append(f"{now['phase'].title()} phase, {moment(setup, g)}; {k.SIDES[g.side]} decides")
    for n, side in enumerate(k.SIDES):
        score = counted(points(g, r, n), "point")
        lines.append(f"\n{side.title()}: {score}, {loss_percent(g, r, n)}% losses")
        for name, piece in now[side].items():
            p = piece_names.index(name)
            lines.append(f"  {piece_names.tags[p]:<4}{name}: {_piece(piece, r.profiles[p].base)}")
    lines.append("")
    for name, objective in now.get("objectives", {}).items():
        held = f"held by {objective.get('held_by', 'neither side')}"
        lines.append(f"{name} {_at(objective['at'])}: worth {objective.get('value', 1)}, {held}")
    for area in now.get("bombardments", ()):
        corners = f"{_at(area['area'][:2])} to {_at(area['area'][2:])}"
        lines.append(f"{area['by'].title()} bombards {corners}")
    return "\n".join(lines).rstrip()


def _at(point: list[float]) -> str:
    return f"({point[0]:.1f}, {point[1]:.1f})"


def _piece(piece: Document, base: int) -> str:
    words = piece.get("quality"), piece.get("guns"), piece.get("model"), piece["type"]
    kind = " ".join(filter(None, words))
    if place := piece.get("place"):
        due = {"waiting": "due", "absent": "perhaps due"}.get(place)
        return f"{kind}, {f'{due} in turn ' + str(piece.get('arrives', 1)) if due else place}"
    parts = [" + ".join([kind, *piece.get("attached", ()), *["barge"] * piece.get("barges", 0)])]
    parts += [f"with {weapon}" for weapon in piece.get("weapons", ())]
    if "stands" in piece:
        parts.append(f"{piece['stands']} of {base}")
    host = piece.get("aboard") or piece.get("attached_to")
    parts.append(f"with {host}" if host else f"at {_at(piece['at'])}")
    parts += [key for key in ("dismounted", "limbered", "unlimbering", "packed") if key in piece]
    parts += [status.replace("_", " ") for status in piece.get("status", ()) if status in _SHOWN]
    return ", ".join(parts)
