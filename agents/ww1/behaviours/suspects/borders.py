"""Suspects among the borders of 1914: those that are there, and those that seem to be missing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from scipy.sparse.csgraph import connected_components

from petrograd.agents.behaviours.interface import ODD, Suspect, join_words
from petrograd.agents.behaviours.stats import PlayStats, largest, means
from petrograd.envs.core.jit.structs import Array, Record
from petrograd.envs.core.names import merged
from petrograd.envs.core.spec import Document, Setup
from petrograd.envs.ww1.board import BOARD_DATA, PLACES
from petrograd.envs.ww1.constants import N_TERRITORIES, NOBODY

Link = tuple[int, int]

_BUSIEST = 12  # ordinary borders to try
_USED = 500  # hundredths of a unit that cross in a game
_NO_WAY = 20  # moves


def border_suspects(setup: Setup, stats: PlayStats) -> Iterator[Suspect]:
    yield from _borders(setup, stats)
    yield from _walls(setup)


def _borders(setup: Setup, stats: PlayStats) -> Iterator[Suspect]:
    """Short cuts, ways straight into a capital, and the borders that most troops cross."""
    r, traffic = setup.rules[0], Counter[tuple[int, int]]()
    for (_, origin, target), count in means(stats, "moved").items():
        traffic[min(origin, target), max(origin, target)] += round(100 * count)
    links = [(a, b) for a, b in np.argwhere(np.triu(r.adjacent)).tolist()]
    busiest = largest({ab: traffic[ab] for ab in links if ab[1] < N_TERRITORIES}, _BUSIEST)
    for a, b in links:
        detour = _detour(r, a, b)
        oddness = max(1.0, (detour - 1) / 1.5)
        evidence = [f"the way round takes {detour} moves"] if detour > 2 else []
        if b < N_TERRITORIES and are_enemies(r, a, b):
            capitals = [PLACES[t] for t in (a, b) if t in r.capital]
            oddness *= 2.0 if capitals else 1.5 if detour > 2 and traffic[a, b] > _USED else 1.0
            evidence += [f"it puts {join_words(capitals)} on the front line"] * bool(capitals)
        if b < N_TERRITORIES and _is_only_road(r, a, b):
            oddness = max(oddness, 1.5 * ODD)
            evidence.append("no other land joins the capitals on either side of it")
        if oddness > 1.4 or (a, b) in busiest:
            if a < N_TERRITORIES:  # a ship's route is not noted
                evidence.append(f"its traffic is {traffic[a, b] / 100:.0f} units a game")
            word = "coast" if a < N_TERRITORIES <= b else "border"
            yield Suspect(
                "borders",
                f"the {word} between {PLACES[a]} and {PLACES[b]}",
                join_words(evidence),
                f"with that {word} closed",
                _relinked(setup.document, word, [(a, b)], opened=False),
                oddness,
                about=[PLACES[a], PLACES[b]],
            )


def are_enemies(r: Record, a: int, b: int) -> bool:
    owners = r.owner[[a, b]]
    return NOBODY not in owners and bool(r.side[owners[0]] != r.side[owners[1]])


def _is_only_road(r: Record, a: int, b: int) -> bool:
    """Whether some capitals are joined by land through this border alone."""
    land = r.adjacent[:N_TERRITORIES, :N_TERRITORIES] > 0
    land[a, b] = land[b, a] = False
    if (land[a] & land[b]).any():
        return False
    _, masses = connected_components(land)
    return bool(masses[a] != masses[b] and np.isin(masses[[a, b]], masses[r.capital]).all())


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


def _walls(setup: Setup) -> Iterator[Suspect]:
    """Neighbours on the globe with no border. Gaps that lie side by side are opened together."""
    r, walls = setup.rules[0], list[list[Link]]()
    for gap in _gaps(r):
        near = r.adjacent[list(gap)].any(axis=0)
        near[list(gap)] = True
        touching = [wall for wall in walls if near[np.ravel(wall)].any()]
        walls = [wall for wall in walls if wall not in touching]
        walls.append(sorted([gap, *(link for wall in touching for link in wall)]))
    for wall in walls:
        pairs = ", ".join(f"{PLACES[a]} to {PLACES[b]}" for a, b in wall)
        backwater = r.value[np.ravel(wall)].max() < np.median(r.value[r.value > 0])
        moves = max(int(r.distance[link]) for link in wall)
        way = (
            f"the way round takes up to {moves} moves" if moves < _NO_WAY else "no way leads round"
        )
        yield Suspect(
            "borders",
            f"the missing border ({pairs})",
            f"those places lie side by side, and {way}",
            "with that open",
            _relinked(setup.document, "border", wall, opened=True),
            1.0 if backwater else min(2 * ODD, ODD * moves / 3),
            about=[PLACES[place] for link in wall for place in link],
        )


def _gaps(r: Record) -> list[Link]:
    """Two coasts may have the sea between them, so they count only if a capital is cut off."""
    inland = r.n_seas[:N_TERRITORIES] == 0
    inland[r.capital] |= r.n_lands[r.capital] == 0
    apart = r.distance[:N_TERRITORIES, :N_TERRITORIES] > 2
    passable = r.impassable == 0
    gaps = _side_by_side() & apart & (inland | inland[:, None]) & passable & passable[:, None]
    return [(a, b) for a, b in np.argwhere(np.triu(gaps)).tolist()]


@cache
def _side_by_side() -> Array:
    """Gabriel's graph of the territories: pairs with no other place between them on the globe."""
    places = BOARD_DATA["territories"] + BOARD_DATA["sea_zones"]
    lon, lat = np.radians([(place["lon"], place["lat"]) for place in places]).T
    points = np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
    squares = ((points[:N_TERRITORIES, None] - points) ** 2).sum(axis=2)
    pairs: Array = (squares[:, None] + squares).min(axis=2) >= squares[:, :N_TERRITORIES]
    return pairs


def _relinked(document: Document, word: str, links: Sequence[Link], opened: bool) -> Document:
    """A scenario may not both add and remove a link, so its own change is struck out instead."""
    description, undoing = (f"{verb}_{word}s" for verb in ("add", "remove")[:: 1 if opened else -1])
    done, undone = (document.get("map", {}).get(key, []) for key in (description, undoing))
    for pair in ([PLACES[a], PLACES[b]] for a, b in links):
        others = [link for link in undone if set(link) != set(pair)]
        done, undone = done if others != undone else [*done, pair], others
    return dict(merged(document, {"map": {description: done, undoing: undone}}))
