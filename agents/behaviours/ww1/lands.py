"""Suspects on the map of 1914: borders, values, capitals and who holds what."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from petrograd.agents.behaviours.terms import ODD, Suspect, Tally, largest, listed, means
from petrograd.agents.behaviours.ww1.conduct import POWERS
from petrograd.envs.core.forms import merged
from petrograd.envs.core.records import Record
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.ww1 import board
from petrograd.envs.ww1.board import BOARD_DATA, PLACES
from petrograd.envs.ww1.position import position
from petrograd.envs.ww1.terms import CONTESTED, N_TERRITORIES, NOBODY

_BUSIEST = 12  # ordinary borders to try
_USED = 500  # hundredths of a unit that cross in a game
_FEW = 6  # occupied territories; more are a war under way, not an oddity


def land_suspects(setup: Setup, tally: Tally) -> Iterator[Suspect]:
    yield from _borders(setup, tally)
    yield from _values(setup)
    yield from _capitals(setup)
    yield from _occupations(setup)


def _borders(setup: Setup, tally: Tally) -> Iterator[Suspect]:
    """Short cuts, ways straight into a capital, and the borders that most troops cross."""
    r, traffic = setup.rules[0], Counter[tuple[int, int]]()
    for (_, origin, target), count in means(tally, "moved").items():
        traffic[min(origin, target), max(origin, target)] += round(100 * count)
    links = [(a, b) for a, b in np.argwhere(np.triu(r.adjacent)).tolist()]
    busiest = largest({ab: traffic[ab] for ab in links if ab[1] < N_TERRITORIES}, _BUSIEST)
    for a, b in links:
        detour = _detour(r, a, b)
        oddness = max(1.0, (detour - 1) / 1.5)
        evidence = [f"the way round takes {detour} moves"] if detour > 2 else []
        if b < N_TERRITORIES and _are_enemies(r, a, b):
            capitals = [PLACES[t] for t in (a, b) if t in r.capital]
            oddness *= 2.0 if capitals else 1.5 if detour > 2 and traffic[a, b] > _USED else 1.0
            evidence += [f"it puts {listed(capitals)} on the front line"] * bool(capitals)
        if oddness > 1.4 or (a, b) in busiest:
            if a < N_TERRITORIES:  # a ship's route is not noted
                evidence.append(f"its traffic is {traffic[a, b] / 100:.0f} units a game")
            word = "coast" if a < N_TERRITORIES <= b else "border"
            yield Suspect(
                "borders",
                f"the {word} between {PLACES[a]} and {PLACES[b]}",
                listed(evidence),
                f"with that {word} closed",
                _closed(setup.document, word, PLACES[a], PLACES[b]),
                oddness,
            )


def _are_enemies(r: Record, a: int, b: int) -> bool:
    owners = r.owner[[a, b]]
    return NOBODY not in owners and bool(r.side[owners[0]] != r.side[owners[1]])


def _detour(r: Record, a: int, b: int) -> int:
    """Moves from one place to the other by land or sea, without their link; 0 if there are none."""
    adjacent = r.adjacent > 0
    reached = adjacent[a].copy()
    reached[[a, b]] = False
    for moves in range(2, 12):
        reached = adjacent[reached].any(axis=0)
        reached[a] = False
        if reached[b]:
            return moves
    return 0


def _closed(document: Document, word: str, *pair: str) -> Document:
    added = document.get("map", {}).get(f"add_{word}s", [])
    others = [link for link in added if set(link) != set(pair)]
    if others != added:
        return dict(merged(document, {"map": {f"add_{word}s": others}}))
    removed = document.get("map", {}).get(f"remove_{word}s", [])
    return dict(merged(document, {"map": {f"remove_{word}s": [*removed, list(pair)]}}))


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
            )


def _capitals(setup: Setup) -> Iterator[Suspect]:
    """Capitals on the front line, in a backwater, or shut in."""
    r, g = setup.rules[0], setup.state[0]
    foes = [
        sum(_are_enemies(r, t, near) for near in _neighbours(r, t)) for t in range(N_TERRITORIES)
    ]
    for power, capital in enumerate(r.capital.tolist()):
        own = [t for t in np.flatnonzero(r.owner == power).tolist() if t != capital]
        subject = f"{PLACES[capital]} as the capital of {POWERS[power]}"
        if r.adjacent[capital].sum() < 2:
            yield _opened(setup, capital, subject)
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
            document = merged(setup.document, change)
            yield Suspect("capitals", subject, evidence, remedy, document, float(oddness))


def _neighbours(r: Record, territory: int) -> list[int]:
    near: list[int] = r.lands[territory, : r.n_lands[territory]].tolist()
    return near


def _opened(setup: Setup, capital: int, subject: str) -> Suspect:
    """The capital joined to the territories that lie nearest to it on the globe."""
    r, changes = setup.rules[0], setup.document.get("map", {})
    points = [(land["lon"], land["lat"]) for land in BOARD_DATA["territories"]]
    apart = [t for t in range(N_TERRITORIES) if t != capital and not r.adjacent[capital, t]]
    apart.sort(key=lambda t: (r.impassable[t], math.dist(points[t], points[capital])))
    links = [[PLACES[capital], PLACES[t]] for t in apart[:3]]
    document = merged(
        setup.document, {"map": {"add_borders": [*changes.get("add_borders", []), *links]}}
    )
    remedy = f"with borders to {listed([far for _, far in links])}"
    return Suspect("capitals", subject, "it has one way in at most", remedy, document, 2 * ODD)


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
        document = dict(setup.document)
        document["units"] = document.get("units", {}) | {name: staying}
        document["control"] = {t: p for t, p in document.get("control", {}).items() if t != name}
        yield Suspect(
            "occupied territories",
            f"the occupation of {name}",
            "it starts contested" if holder == CONTESTED else f"{POWERS[holder]} starts with it",
            "without the invaders",
            document,
            1.5 * ODD if len(occupied) <= _FEW else 1.3,
        )
