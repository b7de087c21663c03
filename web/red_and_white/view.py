"""What the board draws: the scenario, which never changes, and the position."""

from collections.abc import Iterator

from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.envs.red_and_white.rules import refusals as no
from petrograd.envs.red_and_white.rules.units import COMMAND_RADIUS
from petrograd.envs.red_and_white.rules.victory import HOLDING, loss_percent, points
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.scenario.position import cut_cells_of
from petrograd.envs.red_and_white.scenario.schema import Scenario
from petrograd.envs.red_and_white.text.position import outcome
from petrograd.web.red_and_white import measures
from petrograd.web.red_and_white.bench import Bench, Json, Order
from petrograd.web.red_and_white.landmarks import Landmarks
from petrograd.web.red_and_white.shots import gunners
from petrograd.web.red_and_white.wording import (
    bearing,
    count,
    inches,
    percent,
    sentence,
    spelt,
    spot,
)

MARKERS = ("inactive", "shaken", "pinned", "falling_back", "immobile", "spent")
_STATUSES = (*MARKERS, "fired", "moved", "done")


def fixed(game: Game) -> Json:
    document, r = game.setup.document, game.rules
    piece_names = PieceNames(document)
    forms = {**document["red"], **document["white"]}
    return {
        "title": document.get("title") or "Red & White",
        "about": document.get("about", ""),
        "table": [int(r.width), int(r.depth)],
        "turns": int(r.turns),
        "home": document.get("home", Scenario.model_fields["home"].default),
        "terrain": document.get("terrain", []),
        "exits": document.get("exits", []),
        "objectives": [
            {"name": name, "at": form["at"], "value": int(r.objectives[n].value)}
            for n, (name, form) in enumerate(document.get("objectives", {}).items())
        ],
        "pieces": [
            _write_profile(r, piece_names, p, forms[name])
            for p, name in enumerate(piece_names.names)
        ],
        "landmarks": Landmarks(game.setup).labels(),
        "holding": HOLDING,
        "command": COMMAND_RADIUS,
    }


def _write_profile(r: Record, piece_names: PieceNames, p: int, form: Json) -> Json:
    profile = r.profiles[p]
    words = (form.get("quality"), profile.allied and "Allied", form.get("guns"), form["type"])
    kind = sentence(spelt(" ".join(filter(None, words))))
    return {
        "name": piece_names[p],
        "tag": piece_names.tags[p],
        "side": k.SIDES[profile.side],
        "type": form["type"],
        "quality": k.QUALITIES[profile.quality],
        "kind": f"{kind} with grenades" if profile.grenades else kind,
        "base": int(profile.base),
        "carries": bool(profile.capacity),
        "arrives": int(profile.arrives),
        "special": list(_special_rules(profile, piece_names, form)),
    }


def _special_rules(profile: Record, piece_names: PieceNames, form: Json) -> Iterator[str]:
    if "moves_from" in form:
        yield f"It cannot move before turn {profile.moves_from}."
    if "immobile_from" in form:
        yield f"It cannot move from turn {profile.immobile_from}."
    if "loads_per_turn" in form:
        yield f"It loads {count(profile.loads_per_turn, 'unit')} a turn."
    if profile.repairer != k.NONE:
        near = f"{piece_names[profile.repairer]} within {inches(profile.repair_within)}"
        yield f"With {near}, a d10 of {profile.repair_roll}+ repairs it."
    if profile.prize:
        yield "The enemy wins by eliminating it in melee."
    if profile.wins_by_exit:
        yield "Its side wins if it exits."
    if profile.exit_points:
        yield f"It scores {profile.exit_points} for its side if it exits, and else for the enemy."
    if (errand := profile.errand).points:
        place = f"{inches(errand.within)} of ({errand.x:g}, {errand.y:g})"
        yield f"It scores {errand.points} for ending a move within {place}."


def view(game: Game) -> Json:
    bench = Bench(game)
    g, r = bench.g, bench.r
    deciding = not game.over and g.question == k.NO_QUESTION
    able = gunners(bench) if deciding and g.step == k.BOMBARDMENT else []
    pieces = [piece(bench, p) for p in range(len(bench.piece_names))]
    for p, shown in enumerate(pieces):
        if g.step == k.BOMBARDMENT:
            shown["ready"] = p in able
        elif deciding and bench.profiles["side"][p] == g.side:
            shown["ready"] = not idle_because(bench, p)
    return {
        "turn": game.round,
        "active": k.SIDES[g.active],
        "step": k.STEPS[g.step],
        "actor": None if game.over else int(g.actor),
        "outcome": outcome(g.winner, g.ending) if game.over else None,
        "question": None if game.over else _question(game),
        "scores": {
            side: {"points": points(g, r, n), "losses": loss_percent(g, r, n)}
            for n, side in enumerate(k.SIDES)
        },
        "holders": [None if n == k.NONE else k.SIDES[n] for n in g.holders[: r.n_objectives]],
        "pieces": pieces,
        "areas": [
            {"area": corners(area), "side": k.SIDES[area.side], "falling": bool(area.falling)}
            for area in g.areas[: g.n_areas]
        ],
        "cut_wire": cut_cells_of(g),
    }


def corners(area: Record) -> list[float]:
    west, south = area.x - area.half_x, area.y - area.half_y
    return [*spot(west, south), *spot(area.x + area.half_x, area.y + area.half_y)]


def idle_because(bench: Bench, p: int) -> int:
    """The refusal that leaves a piece no choice in this step, or ALLOWED."""
    step = bench.g.step
    if step == k.BOMBARDMENT:
        return measures.gunnery(bench.g, bench.r, p, 0)[0]
    if step in (k.LEADERS, k.MOVEMENT):
        kind = k.LAND if bench.pieces["place"][p] == k.ABOARD else k.MOVE
        why = bench.refusal(Order(*bench.at(p), kind, p))
        return no.ALLOWED if why == no.NOT_FREE else why
    # No unit may fire at itself, so any other refusal is the firer's own.
    if (why := bench.refusal(Order(kind=k.SHOOT, unit=p, target=p))) != no.NO_ENEMY:
        return why
    shots = (Order(0, 0, kind, p, t) for t in bench.enemies(p) for kind in (k.SHOOT, k.SHELL))
    return no.NO_ENEMY if all(map(bench.refusal, shots)) else no.ALLOWED


def piece(bench: Bench, p: int) -> Json:
    piece = dict(zip(bench.pieces.dtype.names, bench.pieces[p].item(), strict=True))
    return {
        "at": spot(piece["x"], piece["y"]),
        "facing": round(bearing(piece["facing_x"], piece["facing_y"])),
        "place": k.PLACES[piece["place"]],
        "missed": bool(
            piece["place"] == k.ABSENT and bench.profiles["arrives"][p] <= bench.g.round
        ),
        "stands": piece["stands"],
        "carrier": None if piece["carrier"] == k.NONE else piece["carrier"],
        "defender": None if piece["defender"] == k.NONE else piece["defender"],
        "attached": [
            k.SPECIALS[n] for n, many in enumerate(piece["attached"]) for _ in range(many)
        ],
        "status": [status for status in _STATUSES if piece[status]] + _posture(bench, p, piece),
    }


def _posture(bench: Bench, p: int, piece: Json) -> list[str]:
    kind = bench.profiles["type"][p]
    words = ["dismounted"] if kind == k.CAVALRY and not piece["mounted"] else []
    for arm in (k.MACHINE_GUNS, k.GUNS):
        readiness = piece["readiness"][arm]
        if readiness != k.READY and measures.armament(bench.g, bench.r, p, arm)[1]:
            limbered = readiness == k.PACKED and arm == k.GUNS and kind != k.MORTAR_UNIT
            words.append("limbered" if limbered else k.READINESS[readiness])
    return words + ["silenced"] * bool(piece["silenced"])


def _question(game: Game) -> Json | None:
    g = game.state
    if g.question == k.NO_QUESTION:
        return None
    answers = []
    for action in game.legal_actions():
        figures, kind, summary = g.figures[action], g.candidates[action].kind, ""
        if kind == k.HOLD:
            summary = (
                f"{percent((figures[Column.MELEE_ODDS] + 1) / 2)} to win the melee as things stand"
            )
        elif kind == k.WITHDRAW:
            cost = "a morale test comes first" if g.question == k.WITHDRAWAL else "it falls back"
            summary = f"About {percent(figures[Column.CHANCE])} to get away; {cost}"
        order = game.describe(action)
        answers.append({"order": order, "title": sentence(spelt(order)), "summary": summary})
    return {"kind": k.QUESTIONS[g.question], "asker": int(g.asker), "victim": int(g.victim),
            "answers": answers}  # fmt: skip
