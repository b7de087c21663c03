"""Suspects on the map of 1914: values, capitals and who holds what."""

from collections.abc import Iterator

import numpy as np

from petrograd.agents.behaviours.interface import ODD, Suspect
from petrograd.agents.ww1.behaviours.statistics import POWERS
from petrograd.agents.ww1.behaviours.suspects.borders import are_enemies
from petrograd.envs.core.jit.structs import Record
from petrograd.envs.core.names import merged
from petrograd.envs.core.spec import Setup
from petrograd.envs.ww1 import board
from petrograd.envs.ww1.board import PLACES
from petrograd.envs.ww1.constants import CONTESTED, N_TERRITORIES, NOBODY
from petrograd.envs.ww1.scenario.position import position
from petrograd.envs.ww1.scenario.starting_units import restated

_FEW = 6  # occupied territories; more are a war under way, not an oddity


def territory_suspects(setup: Setup) -> Iterator[Suspect]:
    yield from _values(setup)
    yield from _incomes(setup)
    yield from _capitals(setup)
    yield from _occupations(setup)


def _values(setup: Setup) -> Iterator[Suspect]:
    """A capital's peers are capitals, or whole powers if it is all that its own power has."""
    r, income = setup.rules[0], setup.state[0].income
    others = np.delete(r.value, r.capital)
    for territory, value in enumerate(r.value.tolist()):
        owner = int(r.owner[territory])
        if territory not in r.capital:
            usual, peers = max(1, round(np.quantile(others, 0.75))), "few others pay more than"
            oddness = value / max(1.0, np.quantile(others, 0.95))
        else:
            alone = (r.owner == owner).sum() == 1
            usual = max(1, round(np.median(income if alone else r.value[r.capital])))
            peers = f"the middling {'power has' if alone else 'capital pays'}"
            oddness = max(value / usual, usual / (value + 2))
        if oddness > 1.25:
            yield Suspect(
                "territory values",
                f"the value of {PLACES[territory]}",
                f"it pays {value} IPCs a turn, where {peers} {usual}",
                f"with a value of {usual}",
                merged(setup.document, {"map": {"values": {PLACES[territory]: usual}}}),
                float(oddness),
                about=[PLACES[territory]],
            )


def _incomes(setup: Setup) -> Iterator[Suspect]:
    """A power whose land pays far more, or far less, than both its treasury and other powers'."""
    r, treasuries = setup.rules[0], setup.state[0].treasury.clip(1)
    incomes = [max(1, int(r.value[r.owner == power].sum())) for power in range(len(POWERS))]
    for power, income in enumerate(incomes):
        low, high = sorted((int(treasuries[power]), round(np.median(incomes))))
        if (oddness := max(income / high, low / income)) > 1.25:
            own = np.flatnonzero(r.owner == power)
            shares = r.value[own] + 0.01  # so that worthless land shares alike
            values = np.diff(
                (shares.cumsum() / shares.sum() * treasuries[power]).round(), prepend=0
            )
            change = {PLACES[t]: int(value) for t, value in zip(own.tolist(), values, strict=True)}
            yield Suspect(
                "territory values",
                f"the income of {POWERS[power]}",
                f"its land pays {r.value[own].sum()} IPCs a turn, where it starts with "
                f"{treasuries[power]} and the middling power earns {np.median(incomes):.0f}",
                f"with values that add up to {treasuries[power]}",
                merged(setup.document, {"map": {"values": change}}),
                oddness,
                int(r.side[power]) ^ (income < low),
            )


def _capitals(setup: Setup) -> Iterator[Suspect]:
    """Capitals on the front line, or in a backwater."""
    r, g = setup.rules[0], setup.state[0]
    foes = [
        sum(are_enemies(r, t, near) for near in _neighbours(r, t)) for t in range(N_TERRITORIES)
    ]
    for power, capital in enumerate(r.capital.tolist()):
        own = [t for t in np.flatnonzero(r.owner == power).tolist() if t != capital]
        subject = f"{PLACES[capital]} as the capital of {POWERS[power]}"
        safe = [t for t in own if not foes[t] and g.control[t] == power]
        if not safe:
            continue
        best = max(safe, key=lambda t: (r.value[t], g.strength[t, power]))
        poorer = r.value[best] / max(1, r.value[capital])
        oddness = min(poorer, g.strength[best, power] / max(1, g.strength[capital, power]))
        evidence = f"{PLACES[best]} is richer and better held"
        if foes[capital]:
            oddness, evidence = 1 + foes[capital] / 2, "it borders the enemy"
        if oddness > 1.25:
            change = {"map": {"capitals": {board.POWERS[power]: PLACES[best]}}}
            remedy = f"with the capital in {PLACES[best]}"
            document, oddness = merged(setup.document, change), float(oddness)
            about = [PLACES[capital]]
            yield Suspect("capitals", subject, evidence, remedy, document, oddness, about=about)


def _neighbours(r: Record, territory: int) -> list[int]:
    near: list[int] = r.lands[territory, : r.n_lands[territory]].tolist()
    return near


def _occupations(setup: Setup) -> Iterator[Suspect]:
    """Land that starts in other hands than its owner's."""
    r, g = setup.rules[0], setup.state[0]
    occupied = np.flatnonzero(g.control != r.owner).tolist()
    forces = position(setup, g)["units"]
    for territory in sorted(occupied, key=lambda t: -r.value[t] - g.strength[t].sum())[:_FEW]:
        name, owner, holder = PLACES[territory], r.owner[territory], g.control[territory]
        staying = {
            power: units
            for power, units in forces.get(name, {}).items()
            if owner != NOBODY and r.side[board.POWERS.index(power)] == r.side[owner]
        }
        document = restated(setup.document, {name: staying})
        document["control"] = {t: p for t, p in document.get("control", {}).items() if t != name}
        yield Suspect(
            "occupied territories",
            f"the occupation of {name}",
            "it starts contested" if holder == CONTESTED else f"{POWERS[holder]} starts with it",
            "without the invaders",
            document,
            1.5 * ODD if len(occupied) <= _FEW else 1.3,
            about=[name],
        )
