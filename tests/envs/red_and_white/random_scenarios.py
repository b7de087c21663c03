"""Random legal scenarios, with every kind of terrain and of unit."""

import random

from petrograd.envs import InputError, new_game
from petrograd.envs.red_and_white import constants as k

AREAS = ("hill", "woods", "buildings", "trench", "breastwork", "wire", "water")


def random_scenario(seed, units=10):
    chance = random.Random(seed)
    width, depth = chance.randint(24, 96), chance.randint(24, 72)

    def point():
        # Whole numbers put units on the borders of cells, where mistakes hide.
        pick = chance.choice((chance.randint, chance.uniform))
        return [pick(0, width), pick(0, depth)]

    def area():
        x, y = chance.uniform(0, width - 2), chance.randint(0, depth - 2)
        return [x, y, min(width, x + chance.randint(1, 14)), min(depth, y + chance.randint(1, 10))]

    def line():
        middle = [chance.uniform(4, width - 4), chance.uniform(4, depth - 4)]
        if chance.random() < 0.5:
            return [[0, chance.randint(0, depth)], middle, [width, chance.randint(0, depth)]]
        return [[chance.randint(0, width), 0], middle, [chance.randint(0, width), depth]]

    lines = {"railway": line(), "river": line()}
    terrain = [{"kind": chance.choice(AREAS), "area": area()} for _ in range(chance.randint(0, 14))]
    terrain += [{"kind": "road", "line": line()} for _ in range(chance.randint(1, 3))]
    terrain += [{"kind": "railway", "line": lines["railway"]}]
    terrain += [{"kind": "river", "line": lines["river"], "width": chance.uniform(1.5, 5)}]
    edges = chance.sample(("north", "east", "south", "west"), 2)
    scenario = {
        "table": [width, depth],
        "turns": chance.randint(4, 12),
        "home": dict(zip(k.SIDES, edges, strict=True)),
        "terrain": terrain,
        "objectives": {
            f"Point {n}": {"at": point(), "value": chance.randint(1, 3)}
            for n in range(chance.randint(0, 8))
        },
        "exits": [{"at": lines["railway"][0]}, {"at": lines["river"][-1]}],
        "red": {},
        "white": {},
    }
    for side in k.SIDES:
        for n in range(units + 2):
            kind = "leader" if n < 2 else chance.choice(("infantry", "cavalry", *k.TYPES[:-1]))
            piece = _piece(chance, side, kind)
            route = lines.get("railway" if "train" in kind else "river")
            piece["at"] = _along(chance, route) if kind in k.TYPES[7:11] else point()
            scenario[side][f"{side} {kind} {n}"] = piece
            if kind in ("steamer", "truck", "plain train"):
                rider = _piece(chance, side, "infantry") | {"aboard": f"{side} {kind} {n}"}
                rider.pop("arrives", None)
                scenario[side][f"{side} rider {n}"] = rider
    return _without_misplaced(scenario) or random_scenario(seed + 10_000, units)


def _along(chance, line):
    (x1, y1), (x2, y2) = chance.choice((line[:2], line[1:]))
    share = chance.uniform(0.01, 0.99)
    return [x1 + share * (x2 - x1), y1 + share * (y2 - y1)]


def _piece(chance, side, kind):
    piece = {"type": kind, "quality": chance.choice(k.QUALITIES), "allied": chance.random() < 0.3}
    stands = {
        "infantry": ["hmg", "light gun", "observer", "cheka" if side == "red" else "priest"],
        "cavalry": ["tchanka", "observer"],
    }
    if kind in stands:
        piece["attached"] = [stand for stand in stands[kind] if chance.random() < 0.35]
        piece["grenades"] = chance.random() < 0.3
    if kind == "battery":
        piece["guns"] = chance.choice(("light", "field", "medium", "heavy"))
        piece["limbered"] = chance.random() < 0.3
    if kind == "steamer":
        piece["barges"] = chance.randint(0, 3)
    if chance.random() < 0.15:
        piece["arrives"] = chance.randint(1, 4)
    if kind == "leader":
        del piece["quality"]
    elif chance.random() < 0.1:
        piece["exit_points"] = 2
    return piece


def _without_misplaced(scenario):
    """Drop the pieces that the loader finds on impassable ground or on top of another."""
    while True:
        try:
            new_game("red-and-white", scenario, seed=0)
        except InputError as error:
            if "a side has from 1" in str(error):
                return None
            if "(rule T3)" not in str(error) and "(rule M15)" not in str(error):
                raise
            side, name = str(error).split(":")[0].split(".")
            pieces = scenario[side].items()
            scenario[side] = {n: p for n, p in pieces if name not in (n, p.get("aboard"))}
        else:
            return scenario
