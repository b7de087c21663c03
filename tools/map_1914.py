"""Draw envs/ww1/data/map.json from map_1914.toml and Natural Earth's public-domain outlines.

    npm pack world-atlas@2.0.2 && tar xzf world-atlas-2.0.2.tgz
    python tools/map_1914.py package/countries-50m.json

The places are painted on a grid of pixels, so they neither overlap nor leave gaps. Each border
is then traced once, for both of its sides.
"""

import json
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

import numpy as np
import shapely
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.interpolate import RBFInterpolator

DATA = Path(__file__).parents[1] / "envs" / "ww1" / "data"
PLAN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
BOARD = json.loads((DATA / "board.json").read_text(encoding="utf-8"))
NAMES = ["", *(place["name"] for place in BOARD["territories"] + BOARD["sea_zones"])]
FIRST_SEA = 1 + len(BOARD["territories"])
LINKS = {
    frozenset(map(NAMES.index, pair))
    for kind in ("land_links", "impassable_borders", "sea_links", "coasts")
    for pair in BOARD[kind]
}
WIDTH, HEIGHT = PLAN["size"]
UNITS = 2  # of the finished map, to a pixel
SMALLEST_ISLAND, SMALLEST_EXCLAVE, LONGEST_CORNER = 130, 900, 22  # in pixels

_LANDMARKS = np.array(PLAN["landmarks"], float)
_spline = RBFInterpolator(_LANDMARKS[:, :2] * (0.75, 1), _LANDMARKS[:, 2:])


def project(points: np.ndarray) -> np.ndarray:
    lenses = np.array(PLAN["lenses"])
    flat = _spline(np.vstack([lenses[:, :2], points]) * (0.75, 1))
    for index, (radius, strength) in enumerate(lenses[:, 2:]):
        away = flat - flat[index]
        flat += away * strength * np.exp(-(away**2).sum(1, keepdims=True) / (2 * radius**2))
    return flat[len(lenses) :]


def points_of(text: str) -> np.ndarray:
    return np.array([point.split() for point in text.split(",")], float)


def meander(outline: np.ndarray) -> np.ndarray:
    """Make a ruled outline wander like a river or a ridge."""
    points = shapely.get_coordinates(shapely.segmentize(shapely.Polygon(outline), 2))
    random, shift = np.random.default_rng(1914), np.zeros_like(points)
    for wavelength in np.geomspace(14, 130, 28):
        heading, phase = random.uniform(0, 2 * np.pi, (2, 2))
        along = points @ np.array([np.cos(heading), np.sin(heading)])
        shift += np.sin(2 * np.pi * along / wavelength + phase) * wavelength * 0.016
    return points + shift


def country_outlines(atlas: dict) -> dict[str, list[np.ndarray]]:
    """The outer rings of a TopoJSON file's countries, cut to the board."""
    scale, origin = atlas["transform"]["scale"], atlas["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + origin for arc in atlas["arcs"]]
    outlines = defaultdict(list)
    for country in atlas["objects"]["countries"]["geometries"]:
        for rings in country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]]:
            ring = np.vstack([arcs[n] if n >= 0 else arcs[~n][::-1] for n in rings[0]])
            ring[:, 0] = np.unwrap(ring[:, 0], period=360)
            if ring[:, 0].max() < -100 or ring[:, 0].min() < -200:
                ring[:, 0] += 360
            whole = shapely.Polygon(ring).buffer(0) & shapely.box(-100, -40, 100, 74)
            for part in shapely.get_parts(shapely.segmentize(whole, 1)):
                if part.area:
                    outlines[country["properties"]["name"]].append(np.array(part.exterior.coords))
    return outlines


def inside(outline: np.ndarray) -> np.ndarray:
    mask = Image.new("1", (WIDTH, HEIGHT))
    ImageDraw.Draw(mask).polygon(outline.ravel().tolist(), fill=1)
    return np.asarray(mask)


def paint_land(atlas: dict) -> np.ndarray:
    picture, outlines = Image.new("L", (WIDTH, HEIGHT)), country_outlines(atlas)
    pen = ImageDraw.Draw(picture)
    for territory, countries in PLAN["countries"].items():
        for outline in (ring for country in countries for ring in outlines.pop(country)):
            pen.polygon(project(outline).ravel().tolist(), fill=NAMES.index(territory))
    grid = np.array(picture)
    for territory, givers, outline in PLAN["painting"]["land"]:
        taken = inside(meander(project(points_of(outline))))
        was = grid[taken]
        given = np.isin(was, [NAMES.index(giver) for giver in givers.split(", ")])
        grid[taken] = np.where(given, NAMES.index(territory), was)
    # Fjords and spits that are too fine to draw go.
    land = ndimage.uniform_filter((grid > 0).astype(np.float32), 5) > 0.45
    picture = Image.fromarray(spread(grid) * land)
    for width, course in PLAN["straits"]:
        line = project(points_of(course)).ravel().tolist()
        ImageDraw.Draw(picture).line(line, fill=0, width=width, joint="curve")
    grid = np.array(picture)
    return grid * ~specks(grid > 0, SMALLEST_ISLAND)


def spread(grid: np.ndarray) -> np.ndarray:
    """Give each blank pixel to the nearest place."""
    nearest = ndimage.distance_transform_edt(grid == 0, return_distances=False, return_indices=True)
    return grid[tuple(nearest)]


def specks(mask: np.ndarray, smallest: int) -> np.ndarray:
    parts, _ = ndimage.label(mask)
    return (np.bincount(parts.ravel()) < smallest)[parts] & mask


def paint_sea(land: np.ndarray) -> np.ndarray:
    (ocean, _), *zones = PLAN["painting"]["sea"]
    picture = Image.new("L", (WIDTH, HEIGHT), NAMES.index(ocean))
    for zone, outline in zones:
        corners = project(points_of(outline)).ravel().tolist()
        ImageDraw.Draw(picture).polygon(corners, fill=NAMES.index(zone))
    grid = np.where(land > 0, land, np.asarray(picture))
    islands = specks(land > 0, SMALLEST_EXCLAVE)
    for place, box in enumerate(ndimage.find_objects(grid), 1):
        stray = specks(grid[box] == place, SMALLEST_EXCLAVE * (1 if place < FIRST_SEA else 4))
        grid[box][stray & ~islands[box]] = 0
    return spread(grid)


def trace(grid: np.ndarray) -> list[tuple[tuple[int, int], np.ndarray]]:
    """Every stretch of border, with the two places that it parts. Place 0 is off the board."""
    framed, edges = np.pad(grid, 1), defaultdict(list)
    for before, after, (dx, dy) in (
        (framed[1:-1, :-1], framed[1:-1, 1:], (0, 1)),
        (framed[:-1, 1:-1], framed[1:, 1:-1], (1, 0)),
    ):
        for y, x in np.argwhere(before != after).tolist():
            pair = sorted((int(before[y, x]), int(after[y, x])))
            edges[tuple(pair)].append([(x, y), (x + dx, y + dy)])
    return [
        (pair, shapely.get_coordinates(line))
        for pair, steps in sorted(edges.items())
        for line in shapely.get_parts(shapely.line_merge(shapely.multilinestrings(steps)))
    ]


def smooth(pair: tuple[int, int], line: np.ndarray) -> np.ndarray:
    if pair[0] == 0 or pair[0] >= FIRST_SEA:
        return shapely.get_coordinates(
            shapely.LineString(line).simplify(0.9 if pair[0] == 0 else 2)
        )
    soft = ndimage.gaussian_filter1d(line, 2, axis=0, mode="nearest")
    soft[[0, -1]] = line[[0, -1]]
    return shapely.get_coordinates(shapely.LineString(soft).simplify(0.4))


def pinch_corners(borders: list) -> list:
    """T7: shrink to a point each contact that the board does not have."""
    kept, moved = [], {}
    for pair, line in borders:
        if pair[0] == 0 or frozenset(pair) in LINKS:
            kept.append((pair, line))
            continue
        if np.ptp(line, axis=0).max() > LONGEST_CORNER:
            print(f"{NAMES[pair[0]]} touches {NAMES[pair[1]]}: {line[0]} to {line[-1]}")
        moved[tuple(line[0])] = moved[tuple(line[-1])] = line[len(line) // 2]
    lines = [(pair, smooth(pair, line)) for pair, line in kept]
    for _, line in lines:
        for end in (line, line[::-1]):
            end[0] = moved.get(tuple(end[0]), end[0])
    return [(pair, np.round(line * UNITS)) for pair, line in lines]


def path_of(line: np.ndarray) -> str:
    steps = " ".join(f"{x} {y}" for x, y in np.diff(line, axis=0).astype(int) if x or y)
    return f"M{line[0, 0]:.0f} {line[0, 1]:.0f}l{steps}".replace(" -", "-")


def assemble(grid: np.ndarray, lines: list[np.ndarray]) -> dict[str, shapely.Geometry]:
    """The areas that the borders enclose, gathered by place."""
    network = shapely.union_all([shapely.LineString(line) for line in lines], grid_size=1)
    faces = defaultdict(list)
    for face in shapely.get_parts(shapely.polygonize([network])):
        x, y = shapely.maximum_inscribed_circle(face, 2).coords[0]
        faces[grid[int(y / UNITS), int(x / UNITS)]].append(face)
    return {NAMES[place]: shapely.union_all(faces[place]) for place in sorted(faces)}


def describe(name: str, shape: shapely.Geometry) -> dict:
    rings = shapely.get_rings(shapely.get_parts(shape))
    if name in PLAN["anchors"]:
        anchor = project(points_of(PLAN["anchors"][name]))[0] * UNITS
    else:  # stacks are wider than they are tall
        narrowed = shapely.transform(shape, lambda points: points / (1.5, 1))
        anchor = np.array(shapely.maximum_inscribed_circle(narrowed, 2).coords[0]) * (1.5, 1)
    return {
        "anchor": anchor.round().astype(int).tolist(),
        "room": round(shape.boundary.distance(shapely.Point(anchor))),
        "path": "".join(path_of(shapely.get_coordinates(ring)) + "z" for ring in rings),
    }


def describe_border(pair: tuple[int, int], lines: list[np.ndarray], anchors: np.ndarray) -> dict:
    """`middle` is for a sign, such as a naval base's: near the middle, and clear of the stacks."""
    longest = max(map(shapely.LineString, lines), key=shapely.length)
    shares = sorted(np.linspace(0.1, 0.9, 17), key=lambda share: abs(share - 0.5))
    spots = shapely.get_coordinates(longest.interpolate(shares, normalized=True))
    clearance = np.abs((spots[:, None] - anchors) / (170, 85)).max(axis=2).min(axis=1)
    return {
        "between": [NAMES[place] for place in pair],
        "middle": spots[np.minimum(clearance, 1).argmax()].round().astype(int).tolist(),
        "path": "".join(map(path_of, lines)),
    }


def view_of(corners: str) -> list[int]:
    first, second = (project(points_of(corners)) * UNITS).round().astype(int)
    return [*first.tolist(), *(second - first).tolist()]


def main(atlas: Path) -> None:
    grid = paint_sea(paint_land(json.loads(atlas.read_text(encoding="utf-8"))))
    borders, between = pinch_corners(trace(grid)), defaultdict(list)
    for pair, line in borders:
        between[pair].append(line)
    shapes = assemble(grid, [line for _, line in borders])
    for link in LINKS - set(map(frozenset, between)):
        print(" does not touch ".join(NAMES[place] for place in link))
    places = {name: describe(name, shape) for name, shape in shapes.items()}
    anchors = np.array([place["anchor"] for place in places.values()])
    drawn = {
        "format": "petrograd-1914-map",
        "version": 1,
        "width": WIDTH * UNITS,
        "height": HEIGHT * UNITS,
        "views": {name: view_of(corners) for name, corners in PLAN["views"].items()},
        "places": places,
        "borders": [
            describe_border(*border, anchors) for border in between.items() if border[0][0]
        ],
    }
    text = json.dumps(drawn, separators=(",", ":")).replace("},", "},\n")
    (DATA / "map.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
