// How each kind of area looks. `free(point, margin)` says whether a tree or a house may stand there.
import { svg } from "../../../ui.js";
import { along, box, centre, polygon, polyline, round, seededRandom, translate, xy } from "./geometry.js";

const path = (name, d) => svg(`path.rw-${name}`, { d });
const plot = (name, area, rx = 0.3) => svg(`rect.rw-${name}`, { ...box(area), rx });
const disc = ([x, y], r) =>
  `M${xy([x - r, y])}a${round(r)},${round(r)} 0 1 0 ${round(2 * r)},0` +
  `a${round(r)},${round(r)} 0 1 0 ${round(-2 * r)},0`;

/** The middles of a grid of about this pitch over an area, each shaken a little. */
function lattice([west, south, east, north], pitch, shake, random) {
  const columns = Math.max(1, Math.round((east - west) / pitch));
  const rows = Math.max(1, Math.round((north - south) / pitch));
  return Array.from({ length: columns * rows }, (_, n) => [
    west + (((n % columns) + 0.5 + (random() - 0.5) * shake) * (east - west)) / columns,
    north - ((Math.floor(n / columns) + 0.5 + (random() - 0.5) * shake) * (north - south)) / rows,
  ]);
}

/** Lines down an area's longer side, about `pitch` apart, and the direction across them. */
function lanes([west, south, east, north], pitch) {
  const wide = east - west >= north - south;
  const breadth = wide ? north - south : east - west;
  const count = Math.max(1, Math.round(breadth / pitch));
  const lines = Array.from({ length: count }, (_, n) => {
    const offset = ((n + 0.5) * breadth) / count;
    return wide
      ? [[west + 0.3, south + offset], [east - 0.3, south + offset]]
      : [[west + offset, south + 0.3], [west + offset, north - 0.3]];
  });
  return { lines, across: wide ? [0, 1] : [1, 0], breadth: breadth / count };
}

const shifted = ([x, y], [dx, dy], by) => [x + dx * by, y + dy * by];

function woods(area, free) {
  const random = seededRandom(area);
  const trees = lattice(area, 1.25, 0.7, random)
    .map((at) => ({ at, r: 0.5 + random() * 0.26, tone: Math.floor(random() * 3) }))
    .filter(({ at }) => free(at, 0.4));
  const crowns = (chosen, shift, scale) =>
    chosen.map(({ at, r }) => disc(shifted(at, [1, -1], shift * r), r * scale)).join("");
  return [
    plot("woods", area, 0.6),
    path("tree-shadow", crowns(trees, 0.28, 1)),
    ...[0, 1, 2].flatMap((tone) => {
      const alike = trees.filter((tree) => tree.tone === tone);
      return [path(`tree-${tone}`, crowns(alike, 0, 1)), path("tree-light", crowns(alike, -0.24, 0.5))];
    }),
  ];
}

function house(at, random, room) {
  const long = Math.min(room, 1.25 + random() * 0.45) / 2;
  const wide = long * (0.58 + random() * 0.12);
  const turn = (random() < 0.4 ? 90 : 0) + (random() - 0.5) * 10;
  const roof = { x: -long, y: -wide, width: 2 * long, height: 2 * wide };
  const ridge = long - wide * 0.7;
  return [
    svg("rect.rw-house-shadow", { ...roof, transform: `${translate(shifted(at, [1, -1], 0.16))} rotate(${turn})` }),
    svg(
      "g",
      { transform: `${translate(at)} rotate(${turn})` },
      svg(`rect.rw-roof-${Math.floor(random() * 3)}`, roof),
      path("roof-shade", `M${-long},${wide}L${-ridge},0H${ridge}L${long},${-wide}V${wide}Z`),
      path("ridge", `M${-long},${-wide}L${-ridge},0H${ridge}L${long},${wide}`),
    ),
  ];
}

function buildings(area, free) {
  const random = seededRandom(area);
  const room = Math.min(area[2] - area[0], area[3] - area[1], 1.9) - 0.2;
  const sites = lattice(area, 1.9, 0.16, random).filter((at) => free(at, 0.55));
  return [plot("yard", area, 0.1), ...sites.flatMap((at) => house(at, random, Math.max(0.3, room)))];
}

/** A contour: squarish at the foot, so that the hill fills its rectangle, and rounder higher up. */
function contour(area, share, random) {
  const [x, y] = centre(area);
  const [a, b] = [(area[2] - area[0]) / 2, (area[3] - area[1]) / 2];
  const [power, phase] = [2 / (2 + 3 * share ** 3), random() * 6];
  const bent = (value) => Math.sign(value) * Math.abs(value) ** power;
  return Array.from({ length: 72 }, (_, n) => {
    const angle = (n * Math.PI) / 36;
    const size = share * (1 + 0.05 * Math.sin(3 * angle + phase) + 0.02 * Math.sin(5 * angle));
    return [x + a * size * bent(Math.cos(angle)), y + b * size * bent(Math.sin(angle))];
  });
}

function hill(area) {
  const random = seededRandom(area);
  const terraces = [0.84, 0.6, 0.34].map((share) => contour(area, share, random));
  return [
    plot("hill", area, 0.9),
    ...terraces.flatMap((ring, n) => [
      path("slope", polygon(ring.map((at) => shifted(at, [1, -1], 0.14)))),
      path(`terrace-${n}`, polygon(ring)),
    ]),
  ];
}

function trench(area) {
  const { lines, across, breadth } = lanes(area, 2.4);
  const traverses = (line) =>
    along(line, 1.1).flatMap((at, n) => {
      const swing = Math.min(0.32, breadth / 5) * (n % 2 ? 1 : -1);
      return [shifted(at, across, swing), shifted(at, across, -swing)];
    });
  const d = lines.map((line) => polyline(traverses(line).slice(1, -1))).join("");
  return [plot("earth", area), path("parapet", d), path("ditch", d)];
}

function breastwork(area, free) {
  const { lines, across } = lanes(area, 2.4);
  const bags = lines.flatMap((line) =>
    [-0.3, 0, 0.3].flatMap((row) =>
      along(line, 0.58)
        .map((at) => shifted(shifted(at, across, row), [across[1], across[0]], row ? 0 : 0.29))
        .slice(0, row ? undefined : -1),
    ),
  );
  const [half, thick] = across[0] ? [0.15, 0.28] : [0.28, 0.15];
  const bag = ([x, y]) => svg("rect.rw-sandbag", { ...box([x - half, y - thick, x + half, y + thick]), rx: 0.13 });
  return [plot("earth", area), ...bags.filter((at) => free(at, -0.2)).map(bag)];
}

function wire(area) {
  const { lines } = lanes(area, 1);
  const coils = lines.flatMap((line) => along(line, 0.36)).map((at) => disc(at, 0.3));
  const stakes = lines.flatMap((line) => along(line, 1.5)).map((at) => `M${xy(at)}m-.36,-.36l.72,.72m0,-.72l-.72,.72`);
  return [plot("wire-strip", area, 0), path("coil", coils.join("")), path("stake", stakes.join(""))];
}

export const ripples = (points) => path("ripple", points.map((at) => `M${xy(at)}m-.5,0q.25,-.22 .5,0t.5,0`).join(""));

const water = (area) => [plot("water", area, 0), ripples(lattice(area, 3, 0.6, seededRandom(area)))];
const clear = (area) => [plot("clearing", area, 0.4)];

export const AREAS = { hill, woods, buildings, trench, breastwork, wire, water, clear };

/** Faint fields and tufts, so that open ground is not blank. They mean nothing in play. */
export function openGround(table) {
  const area = [0, 0, ...table];
  const random = seededRandom(table);
  const patches = lattice(area, 11, 0.9, random).map(([x, y], n) => {
    const [a, b] = [3 + random() * 5, 2.5 + random() * 4];
    return svg("ellipse", { cx: x, cy: -y, rx: a * 1.5, ry: b * 1.5, fill: `url(#rw-patch-${n % 2})` });
  });
  const tufts = lattice(area, 3.2, 0.9, random).filter(() => random() < 0.55);
  return [...patches, path("tuft", tufts.map((at) => `M${xy(at)}m-.1,0l-.1,-.2m.2,.2v-.28m.1,.28l.1,-.2`).join(""))];
}
