// Names on the table. They keep their size on the screen, and step aside for counters and each other.
import { svg } from "../../../ui.js";
import { translate } from "./geometry.js";
import { emblem, icon } from "./icons.js";

const HEIGHT = 11; // pixels

/** Children drawn in screen pixels around a point of the table. */
export const screenSized = (at, name, ...children) =>
  svg(`g.${name}`, { transform: translate(at) }, svg("g.rw-screen", ...children));

export function pill(text, x = 0, y = 0) {
  const width = 6.6 * text.length + 9;
  return [svg("rect", { x: x - width / 2, y: y - 8, width, height: 16, rx: 8 }), svg("text", { x, y }, text)];
}

const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

const turned = (angle, r) => [r * Math.sin(angle), -r * Math.cos(angle)];

/** The room that is left on the screen. Offsets and sizes are pixels. */
class LabelSpace {
  constructor(scale, table, counters) {
    Object.assign(this, { scale, table });
    this.taken = counters.map(({ at, radius }) => this.square(at, 1.8 * radius));
  }

  boxAt([x, y], [dx, dy], width, height) {
    return { x: x * this.scale + dx, y: -y * this.scale + dy, width, height };
  }

  square(at, side) {
    return this.boxAt(at, [0, 0], side * this.scale, side * this.scale);
  }

  /** Take the first of these offsets that is free and within `margin` inches of the table. */
  claim(at, offsets, width, height, margin, avoided = []) {
    const [across, down] = this.table.map((inches) => inches * this.scale);
    const slack = 2 * margin * this.scale;
    const offset = offsets.find((place) => {
      const box = this.boxAt(at, place, width, height);
      const within =
        Math.abs(2 * box.x - across) + width <= across + slack && Math.abs(2 * box.y + down) + height <= down + slack;
      return within && ![...this.taken, ...avoided].some((other) => overlap(other, box));
    });
    if (offset) this.taken.push(this.boxAt(at, offset, width, height));
    return offset;
  }

  /** Places around a disc: below, above, beside, then aslant. */
  around(radius, width, height) {
    const r = radius * this.scale;
    const [across, down] = [r + width / 2 + 2, r + height / 2 + 1];
    const slants = [1, -1].flatMap((y) => [1, -1].map((x) => [x * (0.7 * r + width / 2), y * (0.7 * r + height / 2)]));
    return [[0, down], [0, -down], [across, 0], [-across, 0], ...slants];
  }
}

/** It keeps off other objectives' rings if it can, lest it seem to name one of them. */
function objectiveLabel(space, { name, at, value, holder }, radius, others) {
  const text = `${name} · ${value}`;
  const width = 5.3 * text.length + (holder ? 22 : 10);
  const places = space.around(radius - 0.3, width, 15).map(([x, y]) => [x, -y]);
  const rings = others.map((other) => space.square(other.at, 2 * radius));
  const [x, y] = space.claim(at, places, width, 15, 1.5, rings) ?? space.claim(at, places, width, 15, 1.5) ?? places[0];
  return screenSized(
    at,
    `rw-objective-name.rw-${holder ?? "neutral"}`,
    svg("rect", { x: x - width / 2, y: y - 7.5, width, height: 15, rx: 2 }),
    holder ? svg("g", { transform: `translate(${x - width / 2 + 9},${y})` }, icon(emblem(holder), 0.38)) : null,
    svg("text", { x: x + (holder ? 6 : 0), y }, text),
  );
}

function pieceLabel(space, { at, radius, names, side, selected }) {
  for (const text of names) {
    const width = 5.4 * text.length + 2;
    const place = space.claim(at, space.around(radius * 1.15, width, HEIGHT), width, HEIGHT, 1.7);
    if (place) {
      const name = `rw-name.rw-${side}${selected ? ".rw-chosen" : ""}`;
      return screenSized(at, name, svg("text", { x: place[0], y: place[1] }, text));
    }
  }
  return null;
}

/** A name somewhere on a ring. One that `wanders` may stand further out; the others avoid `crowds`. */
function ringLabel(space, { at, radius, text, wanders }, crowds) {
  const angles = Array.from({ length: 48 }, (_, n) => 0.4 + ((n % 2 ? 1 : -1) * Math.ceil(n / 2) * Math.PI) / 24);
  const places = (wanders ? [0, 15, 30, 45] : [0]).flatMap((out) =>
    angles.map((angle) => turned(angle, radius * space.scale + out)),
  );
  const place = space.claim(at, places, 5 * text.length, HEIGHT + 2, 0, wanders ? [] : crowds);
  return place && screenSized(at, "rw-range-name", svg("text", { x: place[0], y: place[1] }, text));
}

/** Each counter offers `names`, the longest first; it gets the first that fits, or none. */
export function drawLabels({ scale, size, counters, objectives, holding, rings }) {
  const space = new LabelSpace(scale, size, counters);
  const named = (chosen) =>
    counters.filter(({ selected }) => selected === chosen).map((counter) => pieceLabel(space, counter));
  return [
    named(true),
    objectives.map((aim) => objectiveLabel(space, aim, holding, objectives.filter((other) => other !== aim))),
    named(false),
    rings.map((ring) => ringLabel(space, ring, counters.map(({ at }) => space.square(at, 5)))),
  ];
}
