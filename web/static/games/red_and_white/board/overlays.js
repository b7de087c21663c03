// What is drawn over the table: sight, range, reach, an order in the making, and what has just happened.
import { sentence, svg } from "../../../ui.js";
import { bearing, box, centre, distance, inches, polygon, polyline, towards, translate } from "./geometry.js";
import { pill, screenSized } from "./labels.js";

const circle = (name, [x, y], r) => svg(`circle.${name}`, { cx: x, cy: -y, r });
const line = (name, points) => svg(`path.rw-trace.${name}`, { d: polyline(points) });
const BURST = "M0,-9L2,-3L8,-6L4,0L9,4L3,3L2,9L-1,4L-7,7L-4,1L-9,-3L-3,-3Z";

function arrow(name, points) {
  const [before, tip] = points.slice(-2);
  if (!tip || distance(points[0], tip) < 0.05) return null;
  const head = svg("path", { d: "M0,-2L5.5,10L0,7.5L-5.5,10Z", transform: `rotate(${bearing(before, tip)})` });
  return svg(`g.${name}`, line("rw-casing", points), line("rw-shaft", points), screenSized(tip, "rw-head", head));
}

/** A line between two counters, from rim to rim. A leader may stand on the unit that it is to join. */
const rimToRim = ([from, to = from]) =>
  distance(from, to) > 2.4 ? [towards(from, to, 1.05), towards(to, from, 1.15)] : [from, to];

/** `runs` are the cells out of sight, as [x, first y, last y + 1]. */
export const sight = (runs = []) =>
  svg("path.rw-out-of-sight", { d: runs.map(([x, from, to]) => `M${x},${-from}h1V${-to}h-1Z`).join("") });

/** The range bands of each weapon, as rings. A unit that is moving shows only the longest. */
export function weaponRings(at, arms, moving) {
  return arms.flatMap((arm) => {
    const longestFirst = arm.bands.toReversed().slice(0, moving ? 1 : undefined);
    const bands = new Map(longestFirst.map((band) => [band.to, `${band.hits_on}+`]));
    if (!moving && arm.least) bands.set(arm.least, "at the least");
    return [...bands].map(([radius, needs]) => ({
      at,
      radius,
      text: `${arm.name} ${inches(radius)}: ${needs}`,
      idle: !arm.ready,
    }));
  });
}

export const commandRing = (at, radius) => [{ at, radius, text: `Leads units within ${inches(radius)}` }];

export const rings = (list) =>
  list.map(({ at, radius, idle }) => circle(`rw-range${idle ? ".rw-unready" : ""}`, at, radius));

/** How far a sure move, an even chance and the best roll go; roads; and where a passenger may land. */
export function reach({ reach: rims = [], roads = [], landings = [] }) {
  return [
    rims.map((rim, n) => svg(`path.rw-reach.rw-reach-${n}`, { d: polygon(rim) })).reverse(),
    roads.map(({ level, line: points }) => svg(`path.rw-by-road.rw-by-road-${level}`, { d: polyline(points) })),
    landings.map((at) => circle("rw-landing", at, 0.13)),
  ];
}

export const areas = (list) =>
  list.map(({ area, falling }) => svg(`rect.rw-area${falling ? ".rw-falling" : ""}`, box(area)));

export const areaNames = (list) =>
  list.map(({ area, side, falling }) => ({
    at: centre(area),
    radius: (area[3] - area[1]) / 2 + 0.7,
    text: falling ? `Bombarded by ${sentence(side)}` : "To be bombarded",
    wanders: true,
  }));

export const cutWire = (cells) => cells.map(([x, y]) => svg("rect.rw-gap", box([x, y, x + 1, y + 1], -0.03)));

/** The names by which the checklist knows the terrain. */
export const landmarks = (list) =>
  list.map(({ name, area }) => ({
    at: centre(area),
    radius: Math.min(area[3] - area[1], area[2] - area[0]) / 2,
    text: name,
    wanders: true,
  }));

/** The chance of each legal shot or charge, on its target. */
export function odds(offers, pieces) {
  const best = offers.filter((offer) => offer.order && offer.label && offer.kind !== "attach" && offer.target !== undefined);
  return best
    .filter((offer, n) => best.findIndex(({ target }) => target === offer.target) === n)
    .map(({ target, label }) => {
      const [x, y] = pieces[target].at;
      return [circle("rw-target", [x, y], 1.35), screenSized([x, y + 1.35], "rw-odds", pill(label, 0, -3))];
    });
}

export function offer(chosen, pieces) {
  if (!chosen) return [];
  const { path, stops = [], sees = [], area, refusal, kind, target } = chosen;
  const name = refusal ? "rw-refused" : ["shoot", "shell", "charge"].includes(kind) ? "rw-hostile" : "rw-planned";
  if (area) return [svg(`rect.rw-area.${name}`, box(area))];
  if (!path) return [];
  const [worst, middling, best] = stops;
  return [
    sees.map((enemy) => line("rw-sightline", rimToRim([path.at(-1), pieces[enemy].at]))),
    target === undefined ? circle(`rw-ghost.${name}`, path.at(-1), 1) : null,
    arrow(name, target === undefined ? path : rimToRim(path)),
    middling && distance(middling, path.at(-1)) > 0.3 ? circle("rw-likely", middling, 1) : null,
    [worst, best].filter(Boolean).map((at) => screenSized(at, "rw-stop", svg("circle", { r: 3 }))),
  ];
}

export function hint({ at }, from) {
  return [circle("rw-hint-ring", at ?? from, 1.6), at ? arrow("rw-hinted", rimToRim([from, at])) : null];
}

function mark({ kind, from, at }, side) {
  if (kind === "dud") return screenSized(at, "rw-area-name", pill("No effect"));
  if (kind === "shot" || kind === "shell" || kind === "melee") {
    const [start, end] = rimToRim([from, at]);
    const where = kind === "melee" ? towards(from, at, distance(from, at) / 2) : end;
    return [line(`rw-${kind}.rw-${side}`, [start, end]), screenSized(where, "rw-burst", svg("path", { d: BURST }))];
  }
  const end = distance(from, at) > 1.6 ? towards(at, from, 1.15) : at;
  return [circle(`rw-origin.rw-${side}`, from, 0.22), arrow(`rw-trail.rw-${side}.rw-${kind}`, [from, end])];
}

/** Trails and shots since the player's last order. Those of the latest step stand out. */
export function marks(steps, pieces) {
  return steps.map((step, n) =>
    svg(
      n === steps.length - 1 ? "g.rw-fresh" : "g.rw-earlier",
      step.filter(({ kind }) => kind !== "loss").flatMap((each) => mark(each, pieces[each.piece]?.side)),
    ),
  );
}

/** Crossed swords between each charger and the unit that it is to fight. */
export const melees = (pieces) =>
  pieces
    .filter(({ defender }) => defender !== null)
    .map(({ at, defender }) => {
      const swords = svg("path", { d: "M-4,4L4,-4M-4,-4L4,4M-4,1L-1,4M4,1L1,4" });
      return screenSized(centre([...at, ...pieces[defender].at]), "rw-swords", svg("circle", { r: 7.5 }), swords);
    });

/** What each unit has lost in those steps. */
export function losses(steps, pieces) {
  const tally = new Map();
  for (const { kind, piece, stands } of steps.flat()) {
    if (kind === "loss") tally.set(piece, (tally.get(piece) ?? 0) + (stands ?? 0));
  }
  return [...tally].map(([p, stands]) => {
    const { at, place, name } = pieces[p];
    if (place !== "eliminated") return screenSized([at[0] - 0.9, at[1] + 0.5], "rw-loss", pill(`−${stands}`, -4));
    const cross = svg("path.rw-wreck", { d: "M-.6,-.6L.6,.6M-.6,.6L.6,-.6", transform: translate(at) });
    return [cross, screenSized([at[0], at[1] - 0.8], "rw-loss", pill(`${name} lost`, 0, 8))];
  });
}
