"""What the board draws: the scenario, which never changes, and the position."""

from collections.abc import Iterator

from petrograd.envs.core.game import Game
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.spec import Document
from petrograd.envs.core.wording import capitalized
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.analysis.odds import SCORING_DIE
from petrograd.envs.red_and_white.analysis.pieces import gunners, idle_because, statuses
from petrograd.envs.red_and_white.analysis.sandbox import Sandbox
from petrograd.envs.red_and_white.candidates.columns import Column
from petrograd.envs.red_and_white.rules.units import is_vehicle
from petrograd.envs.red_and_white.rules.victory import (
    HOLDING,
    army_breaks_on,
    chance_to_hold,
    loss_percent,
    points,
)
from petrograd.envs.red_and_white.scenario import corrections
from petrograd.envs.red_and_white.scenario.piece_names import PieceNames
from petrograd.envs.red_and_white.scenario.position import cut_cells_of
from petrograd.envs.red_and_white.scenario.schema import Scenario
from petrograd.envs.red_and_white.text.glossary import GLOSSARY
from petrograd.envs.red_and_white.text.position import counted, outcome
from petrograd.web.red_and_white.landmarks import Landmarks
from petrograd.web.red_and_white.steps import PHASE, QUESTIONS, step_views
from petrograd.web.red_and_white.wording import bearing, in_words, inches, json_point, percent


def setup_view(game: Game) -> Document:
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
            _piece_setup(game, piece_names, p, forms[name])
            for p, name in enumerate(piece_names.names)
        ],
        "landmarks": Landmarks(game.setup).labels(),
        "holding": HOLDING,
        "command": float(r.tables.command_radius),
        "victory": f"Break the enemy's army, or lead on points after turn {r.turns}. Infantry or "
        "cavalry takes an objective by ending a phase inside its ring, with no enemy there.",
        "phase": PHASE,
        "steps": step_views(r),
        "bombardment_sizes": corrections.bombardment_sizes(),
        "glossary": GLOSSARY,
    }


def _piece_setup(game: Game, piece_names: PieceNames, p: int, form: Document) -> Document:
    profile = game.rules.profiles[p]
    words = (
        form.get("quality"),
        profile.allied and "Allied",
        form.get("guns"),
        form.get("model"),
        form["type"],
    )
    kind = capitalized(in_words(" ".join(filter(None, words))))
    return {
        "name": piece_names[p],
        "tag": piece_names.tags[p],
        "side": k.SIDES[profile.side],
        "type": form["type"],
        "quality": k.QUALITIES[profile.quality],
        "kind": f"{kind} with grenades" if profile.grenades else kind,
        "base": int(profile.base),
        "counts_in": "points" if is_vehicle(game.rules, p) else "stands",
        "optional_stands": corrections.optional_stands(game, p),
        "carries": bool(profile.capacity),
        "arrives": int(profile.arrives),
        "special": list(_special_rules(profile, piece_names, form)),
    }


def _special_rules(profile: Record, piece_names: PieceNames, form: Document) -> Iterator[str]:
    if "moves_from" in form:
        yield f"It cannot move before turn {profile.moves_from}."
    if "immobile_from" in form:
        yield f"It cannot move from turn {profile.immobile_from}."
    if "loads_per_turn" in form:
        yield f"It loads {counted(profile.loads_per_turn, 'unit')} a turn."
    if profile.repairer != k.NONE:
        near = f"{piece_names[profile.repairer]} within {inches(profile.repair_within)}"
        yield f"With {near}, a d{SCORING_DIE} of {profile.repair_roll}+ repairs it."
    if profile.prize:
        yield "The enemy wins by eliminating it in melee."
    if profile.wins_by_exit:
        yield "Its side wins if it exits."
    if profile.exit_points:
        yield f"It scores {profile.exit_points} for its side if it exits, and else for the enemy."
    if (errand := profile.errand).points:
        place = f"{inches(errand.within)} of ({errand.x:g}, {errand.y:g})"
        yield f"It scores {errand.points} for ending a move within {place}."


def view(game: Game) -> Document:
    sandbox = Sandbox(game)
    g, r = sandbox.g, sandbox.r
    deciding = not game.over and g.question == k.NO_QUESTION
    able = gunners(sandbox) if deciding and g.step == k.BOMBARDMENT else []
    pieces = [piece_view(sandbox, p) for p in range(len(sandbox.piece_names))]
    for p, piece in enumerate(pieces):
        if g.step == k.BOMBARDMENT:
            piece["ready"] = p in able
        elif deciding and sandbox.profiles["side"][p] == g.side:
            piece["ready"] = not idle_because(sandbox, p)
    return {
        "turn": game.round,
        "active": k.SIDES[g.active],
        "step": k.STEPS[g.step],
        "actor": None if game.over else int(g.actor),
        "outcome": outcome(g.winner, g.ending) if game.over else None,
        "question": None if game.over else _question(game),
        "scores": {side: _score(g, r, n) for n, side in enumerate(k.SIDES)},
        "holders": [None if n == k.NONE else k.SIDES[n] for n in g.holders[: r.n_objectives]],
        "pieces": pieces,
        "areas": [
            {"area": _corners(area), "side": k.SIDES[area.side], "falling": bool(area.falling)}
            for area in g.areas[: g.n_areas]
        ],
        "cut_wire": cut_cells_of(g),
    }


def _score(g: Record, r: Record, side: int) -> Document:
    losses, tables = loss_percent(g, r, side), r.tables
    risk = 1 - chance_to_hold(r, army_breaks_on(r, losses))
    tests = f"tests from {tables.army_shares[0]}%" if tables.n_army_rows else "never breaks"
    breaking = f"{percent(risk)} to break" if risk else tests
    return {"points": points(g, r, side), "losses": losses, "risk": risk, "breaking": breaking}


def _corners(area: Record) -> list[float]:
    west, south = area.x - area.half_x, area.y - area.half_y
    return [*json_point(west, south), *json_point(area.x + area.half_x, area.y + area.half_y)]


def piece_view(sandbox: Sandbox, p: int) -> Document:
    piece = dict(zip(sandbox.pieces.dtype.names, sandbox.pieces[p].item(), strict=True))
    attached = [k.SPECIALS[n] for n, many in enumerate(piece["attached"]) for _ in range(many)]
    status = statuses(sandbox, p)
    return {
        "at": json_point(piece["x"], piece["y"]),
        "facing": round(bearing(piece["facing_x"], piece["facing_y"])),
        "place": k.PLACES[piece["place"]],
        "missed": bool(
            piece["place"] == k.ABSENT and sandbox.profiles["arrives"][p] <= sandbox.g.round
        ),
        "stands": piece["stands"],
        "carrier": None if piece["carrier"] == k.NONE else piece["carrier"],
        "defender": None if piece["defender"] == k.NONE else piece["defender"],
        "attached": attached,
        "status": status,
        "correctable": corrections.markers(k.TYPES[sandbox.profiles["type"][p]], attached, status),
    }


def _question(game: Game) -> Document | None:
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
        answers.append({"order": order, "title": capitalized(in_words(order)), "summary": summary})
    (title, text), names = QUESTIONS[g.question], PieceNames(game.setup.document)
    text = text.format(by=names[g.asker], on=names[g.victim])
    return {"title": title, "text": text, "victim": int(g.victim), "answers": answers}
