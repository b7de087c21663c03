// The table itself: its frame, its rulers, and the terrain in the order that the scenario lists it.
import { svg } from "../../../ui.js";
import { along, box, gapTo, inside, polyline, seededRandom, translate } from "./geometry.js";
import { AREAS, openGround, ripples } from "./terrain-areas.js";

export const FRAME = 1.7; // inches
const ROAD = 2;

const stroke = (name, line, width) => svg(`path.rw-line.rw-${name}`, { d: polyline(line), "stroke-width": width });

const covers = (feature, at) =>
  feature.area ? inside(feature.area, at) : feature.kind === "river" && gapTo(feature.line, at) <= feature.width / 2;

/** The last area or river listed at a point: the one that shows. */
export const featureAt = (terrain, at) => terrain.findLast((feature) => covers(feature, at));

/** A line that ends on the table's edge is drawn on past it, and clipped. */
function overshot(line, [width, depth]) {
  const beyond = ([x, y], [px, py]) => {
    const length = Math.hypot(x - px, y - py) || 1;
    const edge = x <= 0 || y <= 0 || x >= width || y >= depth;
    return edge ? [[x + (3 * (x - px)) / length, y + (3 * (y - py)) / length]] : [];
  };
  return [...beyond(line[0], line[1]), ...line, ...beyond(line.at(-1), line.at(-2))];
}

function river({ line, width }) {
  const random = seededRandom(line.flat());
  const drift = () => (random() - 0.5) * Math.max(0, width - 1.6);
  const waves = along(line, 9 / Math.max(3, width)).map(([x, y]) => [x + drift() * 0.7, y + drift() * 0.7]);
  return [stroke("river", line, width), stroke("channel", line, width * 0.55), ripples(waves)];
}

function bridges(line, terrain, width) {
  const spans = [[]];
  const points = along(line, 0.25);
  const wet = points.map((at) => ["water", "river"].includes(featureAt(terrain, at)?.kind));
  points.forEach((at, n) => {
    if (wet.slice(Math.max(0, n - 2), n + 3).includes(true)) spans.at(-1).push(at);
    else if (spans.at(-1).length) spans.push([]);
  });
  return spans
    .filter((span) => span.length > 1)
    .flatMap((span) => [
      stroke("bridge-rail", span, width + 0.36),
      stroke("bridge", span, width),
      stroke("planks", span, width),
    ]);
}

function routes(terrain, table) {
  const lines = (kind) => terrain.filter((item) => item.kind === kind).map((item) => overshot(item.line, table));
  const coats = (kind, widths) =>
    Object.entries(widths).flatMap(([name, width]) => lines(kind).map((line) => stroke(name, line, width)));
  return [
    coats("lane", { lane: 0.12 }),
    coats("road", { verge: ROAD, road: ROAD - 0.22, ruts: 0.8, crown: 0.66 }),
    lines("road").map((line) => bridges(line, terrain, ROAD)),
    coats("railway", { ballast: 1.3 }),
    lines("railway").map((line) => bridges(line, terrain, 1.3)),
    coats("railway", { rails: 0.7, "between-rails": 0.48, sleepers: 1.05 }),
  ].flat(3);
}

/** The features alone, for the editor's buttons too. */
export function features(terrain, table) {
  const roads = terrain.filter(({ kind }) => kind === "road" || kind === "railway");
  const free = (at, margin) =>
    roads.every(({ kind, line }) => gapTo(line, at) > (kind === "road" ? ROAD / 2 : 0.6) + margin);
  const draw = (feature) =>
    feature.area ? AREAS[feature.kind](feature.area, free) : feature.width ? river(feature) : [];
  const rivers = terrain.filter(({ kind }) => kind === "river");
  return [
    ...rivers.map(({ line, width }) => stroke("bank", line, width + 0.5)),
    ...terrain.filter(({ kind }) => kind !== "wire").flatMap(draw),
    ...routes(terrain, table),
    ...terrain.filter(({ kind }) => kind === "wire").flatMap(draw), // it closes a road too
  ];
}

function lettering(name, at, text, turn = 0) {
  const transform = `${translate(at)} rotate(${turn}) scale(0.05)`;
  return svg(`text.${name}`, { transform }, String(text));
}

function frame([width, depth], home) {
  const marks = (length, step) => Array.from({ length: Math.floor(length / step) + 1 }, (_, n) => n * step);
  const tick = (n) => (n % 6 ? 0.22 : 0.45);
  const ticks = [
    ...marks(width, 1).map((x) => `M${x},0v${tick(x)}M${x},${-depth}v${-tick(x)}`),
    ...marks(depth, 1).map((y) => `M0,${-y}h${-tick(y)}M${width},${-y}h${tick(y)}`),
  ];
  const homes = {
    north: [[width / 2, depth + FRAME + 0.55], 0],
    south: [[width / 2, -FRAME - 0.55], 0],
    west: [[-FRAME - 0.55, depth / 2], -90],
    east: [[width + FRAME + 0.55, depth / 2], 90],
  };
  const homeEdge = ([side, edge]) => {
    const [at, turn] = homes[edge];
    return svg(
      `g.rw-home.rw-${side}`,
      svg("rect", { x: -6, y: -0.6, width: 12, height: 1.2, rx: 0.2, transform: `${translate(at)} rotate(${turn})` }),
      lettering("rw-home-name", at, `${side} home edge · ${edge}`, turn),
    );
  };
  return [
    svg("rect.rw-frame", { ...box([0, 0, width, depth], -FRAME), rx: 0.4 }),
    svg("path.rw-ticks", { d: ticks.join("") }),
    ...marks(width, 6).flatMap((x) => [-1.05, depth + 1.05].map((y) => lettering("rw-ruler", [x, y], x))),
    ...marks(depth, 6).flatMap((y) => [-1.05, width + 1.05].map((x) => lettering("rw-ruler", [x, y], y))),
    ...Object.entries(home).map(homeEdge),
  ];
}

function definitions(area) {
  const patch = (colour, n) =>
    svg(
      "radialGradient",
      { id: `rw-patch-${n}` },
      svg("stop", { offset: 0, "stop-color": colour, "stop-opacity": 0.5 }),
      svg("stop", { offset: 1, "stop-color": colour, "stop-opacity": 0 }),
    );
  const hatch = (name, size, turn) =>
    svg(
      "pattern",
      { id: name, width: size, height: size, patternUnits: "userSpaceOnUse", patternTransform: `rotate(${turn})` },
      svg(`rect.${name}-ground`, { width: size, height: size }),
      svg(`rect.${name}-line`, { width: size / 5, height: size }),
    );
  return svg(
    "defs",
    svg("clipPath", { id: "rw-cloth" }, svg("rect", box(area))),
    ["#b4bd86", "#e0d6a4"].map(patch),
    hatch("rw-unseen", 0.6, 45),
    hatch("rw-shelled", 0.7, -45),
  );
}

export function drawGround({ table, terrain, home }) {
  const area = [0, 0, ...table];
  const lines = (length, draw) => Array.from({ length: Math.ceil(length / 6) }, (_, n) => draw(6 * n)).join("");
  const grid = lines(table[0], (x) => `M${x},0V${-table[1]}`) + lines(table[1], (y) => `M0,${-y}H${table[0]}`);
  return [
    definitions(area),
    ...frame(table, home),
    svg(
      "g",
      { "clip-path": "url(#rw-cloth)" },
      svg("rect.rw-cloth", box(area)),
      openGround(table),
      features(terrain, table),
      svg("path.rw-grid", { d: grid }),
    ),
    svg("rect.rw-rim", box(area)),
  ];
}
