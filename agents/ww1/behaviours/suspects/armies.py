"""Suspects among the starting armies of 1914."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from petrograd.agents.behaviours.interface import Suspect, join_words
from petrograd.agents.ww1.behaviours.statistics import POWERS
from petrograd.envs.core.jit.structs import Array
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.ww1 import board
from petrograd.envs.ww1.board import PLACES, kinds_of
from petrograd.envs.ww1.constants import INFANTRY, N_KINDS, N_TERRITORIES
from petrograd.envs.ww1.scenario.position import position
from petrograd.envs.ww1.scenario.starting_units import restated
from petrograd.envs.ww1.text.descriptions import kind_title


def army_suspects(setup: Setup) -> Iterator[Suspect]:
    yield from _stacks(setup)
    yield from _garrisons(setup)
    yield from _armies(setup)


def _stacks(setup: Setup) -> Iterator[Suspect]:
    """Stacks with far more of a kind than the third largest has."""
    g, r = setup.state[0], setup.rules[0]
    usual = np.maximum(2, np.sort(g.units.reshape(-1, N_KINDS), axis=0)[-3])
    for power, place in np.argwhere((g.units > usual).any(axis=2)).tolist():
        units = g.units[power, place]
        kinds = np.flatnonzero(units > usual).tolist()
        large, cut = (
            join_words([f"{n[k]} {kind_title(setup.rules[0], k, 2)}" for k in kinds])
            for n in (units, usual)
        )
        yield Suspect(
            "starting forces",
            f"the starting force of {POWERS[power]} in {PLACES[place]}",
            f"it has {large}, where the third largest stack has {cut}",
            f"with {cut}",
            _restacked(setup, power, {place: np.minimum(units, usual)}),
            float((units / usual).max()),
            int(r.side[power]),
            about=[PLACES[place]],
        )


def _garrisons(setup: Setup) -> Iterator[Suspect]:
    capitals = setup.rules[0].capital
    garrisons = setup.state[0].strength[capitals, range(len(capitals))]
    for power, capital in enumerate(capitals.tolist()):
        subject = f"the garrison of {PLACES[capital]}"
        usual = round(np.median(garrisons))
        found = _too_few(setup, power, subject, garrisons[power], usual, "the middling capital has")
        yield from (replace(suspect, about=[PLACES[capital]]) for suspect in found)


def _armies(setup: Setup) -> Iterator[Suspect]:
    """Armies that are large for their wealth, or small where an enemy can march on them."""
    g, r = setup.state[0], setup.rules[0]
    armies = g.strength[:N_TERRITORIES].sum(axis=0)
    near = (r.distance[r.capital][:, r.capital] < 10) & (r.side[:, None] != r.side)
    exposed = near.any(axis=1)
    least, most = np.sort([g.income, g.treasury], axis=0).clip(1)
    rate = np.median((armies / least)[exposed] if exposed.any() else armies / least)
    for power, army in enumerate(armies.tolist()):
        usual = max(1, round(rate * most[power]))
        if army > usual:
            held = np.flatnonzero(g.strength[:N_TERRITORIES, power]).tolist()
            cut = {t: np.ceil(g.units[power, t] * usual / army).astype(int) for t in held}
            yield Suspect(
                "starting forces",
                f"the large army of {POWERS[power]}",
                f"it starts with {army} units, where its wealth suggests {usual}",
                "with every stack cut in proportion",
                _restacked(setup, power, cut),
                army / usual * 1.2,
                int(r.side[power]),
            )
        elif exposed[power]:
            subject, usual = f"the small army of {POWERS[power]}", round(rate * least[power])
            yield from _too_few(setup, power, subject, army, usual, "its wealth suggests")


def _too_few(
    setup: Setup, power: int, subject: str, count: int, usual: int, peers: str
) -> Iterator[Suspect]:
    g, r = setup.state[0], setup.rules[0]
    capital = int(r.capital[power])
    if count < usual and g.control[capital] == power:
        units = g.units[power, capital].copy()
        units[INFANTRY] += usual - count
        yield Suspect(
            "starting forces",
            subject,
            f"it starts with {count} units, where {peers} {usual}",
            f"with the rest as infantry in {PLACES[capital]}",
            _restacked(setup, power, {capital: units}),
            float(usual / (count + 2)),
            1 - int(r.side[power]),
        )


def _restacked(setup: Setup, power: int, stacks: dict[int, Array]) -> Document:
    forces, changed = position(setup, setup.state[0])["units"], {}
    for place, units in stacks.items():
        own = {
            kinds_of(setup.rules[0])[kind]: count
            for kind, count in enumerate(units.tolist())
            if count
        }
        changed[PLACES[place]] = forces.get(PLACES[place], {}) | {board.POWERS[power]: own}
    return restated(setup.document, changed)
