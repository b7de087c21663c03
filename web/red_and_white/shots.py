"""The exact chances of a shot and of a bombardment, from the dice that the engine would roll."""

import math

import numpy as np

from petrograd.envs.core.jit.structs import Array
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.rules.bombardment import COMES_DOWN_ON, HALF_WIDTH
from petrograd.envs.red_and_white.rules.fire import IMMUNE
from petrograd.web.red_and_white import measures
from petrograd.web.red_and_white.bench import Bench, Json, Order, totals
from petrograd.web.red_and_white.wording import Point, count, inches, percent, sentence, spelt, spot


def shots_at(bench: Bench, u: int, t: int) -> list[Json]:
    """Each legal way to fire at a target, or else the refusal that says most."""
    direct, indirect = (_shot(bench, u, t, kind) for kind in (k.SHOOT, k.SHELL))
    legal = [plan for plan in (direct, indirect) if "order" in plan]
    return sorted(legal, key=lambda plan: -plan["mean"]) or [direct]


def _shot(bench: Bench, u: int, t: int, kind: int) -> Json:
    title = f"Fire {'indirectly ' * (kind == k.SHELL)}at {bench.piece_names[t]}"
    plan = bench.plan(Order(kind=kind, unit=u, target=t), title)
    plan |= {"target": t, "path": [spot(*bench.at(u)), spot(*bench.at(t))]}
    if "refusal" in plan:
        apart = math.dist(bench.at(u), bench.at(t))
        return plan | {"facts": [f"It is {inches(apart)} away."]}
    hits, facts, distance = _hits(bench, u, t, kind == k.SHELL)
    if bench.pieces[u].shaken:
        steady = measures.standing(bench.g, bench.r, u, *bench.at(u))[0] / 10
        hits = hits * steady
        facts.append(f"Shaken: it fires only if it passes a morale test ({percent(steady)}).")
    chance, mean = float(hits[1:].sum()), float(hits @ np.arange(len(hits)))
    summary = f"{percent(chance)} for a loss, {mean:.1f} on average, at {inches(distance)}"
    return plan | {"chance": chance, "mean": mean, "label": percent(chance), "summary": summary,
                   "facts": facts}  # fmt: skip


def _hits(bench: Bench, u: int, t: int, indirect: bool) -> tuple[Array, list[str], float]:
    """The chance of each number of unsaved hits, the dice in words, and the range."""
    hits, facts = np.ones(1), []
    for arm in range(k.N_ARMS):
        distance, stands, dice, hit, save, contact = measures.volley(
            bench.g, bench.r, u, t, arm, indirect
        )
        if not dice:
            continue
        each = min(10, max(0, 11 - hit)) / 10 * (1 - save / 10)
        if indirect:
            stand = _binomial(dice // stands, each) * contact / 10
            stand[0] += 1 - contact / 10
            for _ in range(stands):
                hits = np.convolve(hits, stand)
            facts.append(f"Each stand makes contact on {contact} or less, or is silenced.")
        else:
            hits = np.convolve(hits, _binomial(dice, each))
        weapon = spelt(k.WEAPONS[measures.armament(bench.g, bench.r, u, arm)[0]])
        saved = "target immune" if save >= IMMUNE else f"saved on 1-{save}" if save else "no save"
        facts.append(f"{sentence(weapon)}: {dice}d10 hitting on {hit}+, {saved}.")
    return hits, facts, distance


def _binomial(dice: int, each: float) -> Array:
    return np.array(
        [math.comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in range(dice + 1)]
    )


def gunners(bench: Bench) -> list[int]:
    """The units that could join a bombardment now."""
    units = bench.units(int(bench.g.side))
    return [u for u in units if not measures.gunnery(bench.g, bench.r, u, 0)[0]]


def barrage(bench: Bench, units: list[int]) -> tuple[float, str]:
    """The chance that these guns bring a bombardment down, and their dice in words."""
    figures = [measures.gunnery(bench.g, bench.r, u, 0)[1:3] for u in units]
    dice, bonus = sum(n for n, _ in figures), sum(n * each for n, each in figures)
    chance = float(totals(dice)[max(0, COMES_DOWN_ON - bonus) :].sum())
    roll = f"{dice}D6{f' {bonus:+}' if bonus else ''}"
    return chance, f"{count(dice, 'section')}: {roll}, needing {COMES_DOWN_ON}."


def bombardment(bench: Bench, units: list[int], at: Point, north_south: bool) -> Json:
    first = int(bench.r.units_from[bench.g.side])
    joined = sum(1 << (u - first) for u in set(units))
    order = Order(*at, k.BOMBARD, units[0], north_south=north_south, guns=joined)
    half = measures.gunnery(bench.g, bench.r, units[0], joined)[3]
    half_x, half_y = (HALF_WIDTH, half) if north_south else (half, HALF_WIDTH)
    area = [at[0] - half_x, at[1] - half_y, at[0] + half_x, at[1] + half_y]
    plan = bench.plan(order, "Bombard this area") | {"area": area}
    if "refusal" in plan:
        return plan
    chance, dice = barrage(bench, units)
    return plan | {"chance": chance, "label": percent(chance), "facts": [dice],
                   "summary": f"{percent(chance)} to come down"}  # fmt: skip
