"""Shots, charges and bombardments, as the page offers them."""

import math

from petrograd.envs.core.spec import Document
from petrograd.envs.core.wording import capitalized
from petrograd.envs.red_and_white import constants as k
from petrograd.envs.red_and_white.analysis import odds
from petrograd.envs.red_and_white.analysis.moves import charge_forecast
from petrograd.envs.red_and_white.analysis.sandbox import Order, Point, Sandbox
from petrograd.envs.red_and_white.rules.bombardment import COMES_DOWN_ON
from petrograd.envs.red_and_white.text.position import counted
from petrograd.web.red_and_white.moves import SHELLED
from petrograd.web.red_and_white.offers import offer_of, offer_on
from petrograd.web.red_and_white.wording import in_words, inches, json_point, percent

_SUMMED_DIE = f"D{odds.SUMMED_DIE}"


def shots_at(sandbox: Sandbox, u: int, t: int) -> list[Document]:
    """Each legal way to fire at a target, or else the refusal that says most."""
    direct, indirect = (_shot(sandbox, u, t, indirect) for indirect in (False, True))
    legal = [offer for offer in (direct, indirect) if "order" in offer]
    return sorted(legal, key=lambda offer: -offer["mean"]) or [direct]


def _shot(sandbox: Sandbox, u: int, t: int, indirect: bool) -> Document:
    title = f"Fire {'indirectly ' * indirect}at {sandbox.piece_names[t]}"
    offer = offer_on(sandbox, k.SHELL if indirect else k.SHOOT, u, t, title)
    if "refusal" in offer:
        return offer | {"facts": [f"It is {inches(math.dist(sandbox.at(u), sandbox.at(t)))} away."]}
    (chance, mean, volleys, passes), facts = (
        odds.shot_odds(sandbox.g, sandbox.r, u, t, indirect),
        offer["facts"],
    )
    faces = sandbox.r.tables.dice.fire
    for weapon, _, dice, hit, save, contact, _ in volleys:
        if indirect:
            facts.append(f"Each stand makes contact on {contact} or less, or is silenced.")
        saved = "target immune" if save == faces else f"saved on 1-{save}" if save else "no save"
        name = capitalized(in_words(sandbox.weapon_name(weapon)))
        facts.append(f"{name}: {dice}d{faces} hitting on {hit}+, {saved}.")
    if passes is not None:
        facts.append(f"Shaken: it fires only if it passes a morale test ({percent(passes)}).")
    summary = f"{percent(chance)} for a loss, {mean:.1f} on average, at {inches(volleys[0].inches)}"
    return offer | {"chance": chance, "mean": mean, "label": percent(chance), "summary": summary}


def charge(sandbox: Sandbox, u: int, t: int) -> Document:
    offer = offer_on(sandbox, k.CHARGE, u, t, f"Charge {sandbox.piece_names[t]}")
    if "refusal" in offer:
        return offer
    run, facts = charge_forecast(sandbox, Order(kind=k.CHARGE, unit=u, target=t)), offer["facts"]
    label, stops = percent(run.chance), [json_point(*stop) for stop in run.stops]
    offer |= {"chance": run.chance, "label": label, "stops": stops}
    facts.append(
        f"It rolls {run.dice}{_SUMMED_DIE} to close. If it falls short, there is no melee."
    )
    if run.melee is None:
        return offer | {"summary": "It cannot make contact: something is in the way"}
    if run.defender != t:
        facts.append(
            f"{sandbox.piece_names[run.defender]} is in the way, and would be the defender."
        )
    if run.meets_bombardment:
        facts.append(SHELLED)
    wins, attack, defence, flanked, wire = run.melee
    how = ", in flank or rear" * flanked + ", through wire" * wire
    die = f"D{sandbox.r.tables.dice.melee}"
    dice = f"{die} {attack:+} against {die} {defence:+}"
    facts.append(f"Melee{how}: {dice}, before any defensive fire.")
    return offer | {"wins": wins, "summary": f"{label} to reach, then {percent(wins)} to win"}


def bombardment_dice(sandbox: Sandbox, units: list[int]) -> tuple[float, str]:
    """The chance that these guns bring a bombardment down, and their dice in words."""
    chance, dice, bonus = odds.bombardment_odds(sandbox.g, sandbox.r, units)
    roll = f"{dice}{_SUMMED_DIE}{f' {bonus:+}' if bonus else ''}"
    return chance, f"{counted(dice, 'section')}: {roll}, needing {COMES_DOWN_ON}."


def bombardment(sandbox: Sandbox, units: list[int], at: Point, north_south: bool) -> Document:
    order, area = odds.bombardment_order(sandbox, units, at, north_south)
    offer = offer_of(sandbox, order, "Bombard this area") | {"area": area}
    if "refusal" in offer:
        return offer
    chance, dice = bombardment_dice(sandbox, units)
    summary = f"{percent(chance)} to come down"
    return offer | {"chance": chance, "label": percent(chance), "facts": [dice], "summary": summary}
