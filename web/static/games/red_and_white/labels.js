// Names on the table. They keep their size on the screen, and step aside for counters and each other.

import { svg } from "../../kit.js";
import { translate } from "./geometry.js";
import { emblem, icon } from "./icons.js";

const HEIGHT = 13; // pixels

/** Children drawn in screen pixels around a point of the table. */
export const pinned = (at, name, ...children) =>
  svg(`g.${name}`, { transform: translate(at) }, svg("g.rw-screen", ...children));

export function pill(text, x = 0, y = 0) {
  const width = 6.6 * text.length + 9;
  return [svg("rect", { x: x - width / 2, y: y - 8, width, height: 16, rx: 8 }), svg("text", { x, y }, text)];
}

const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

class Page {
  constructor(scale, counters) {
    this.scale = scale;
    this.taken = counters.map(({ at, radius }) => this.boxAt(at, [0, 0], 1.8 * radius * scale, 1.8 * radius * scale));
  }

  boxAt([x, y], [dx, dy], width, height) {
    return { x: x * this.scale + dx, y: -y * this.scale + dy, width, height };
  }

  /** Take the first free place around a disc, and give its offset in pixels. */
  claim(at, radius, width, height, downward) {
    const [r, sign] = [radius * this.scale, downward ? 1 : -1];
    const [across, down] = [r + width / 2 + 2, sign * (r + height / 2 + 1)];
    const slants = [1, -1].flatMap((x) => [1, -1].map((y) => [x * (0.7 * r + width / 2), y * 0.85 * down]));
    const offset = [[0, down], [0, -down], [across, 0], [-across, 0], ...slants].find(
      (place) => !this.taken.some((other) => overlap(other, this.boxAt(at, place, width, height))),
    );
    if (offset) this.taken.push(this.boxAt(at, offset, width, height));
    return offset;
  }
}

function objectiveLabel(page, { name, at, value, holder }, radius) {
  const text = `${name} · ${value}`;
  const width = 6.3 * text.length + (holder ? 24 : 12);
  const [x, y] = page.claim(at, radius - 0.5, width, 17, false) ?? [0, -radius * page.scale];
  return pinned(
    at,
    `rw-objective-name.rw-${holder ?? "neutral"}`,
    svg("rect", { x: x - width / 2, y: y - 8.5, width, height: 17, rx: 2 }),
    holder ? svg("g", { transform: `translate(${x - width / 2 + 10},${y})` }, icon(emblem(holder), 0.42)) : null,
    svg("text", { x: x + (holder ? 7 : 0), y }, text),
  );
}

function pieceLabel(page, { at, radius, names, side, selected }) {
  for (const text of names) {
    const place = page.claim(at, radius * 1.12, 5.7 * text.length + 2, HEIGHT - 2, true);
    if (place) {
      const name = `rw-name.rw-${side}${selected ? ".rw-chosen" : ""}`;
      return pinned(at, name, svg("text", { x: place[0], y: place[1] }, text));
    }
  }
  return null;
}

/** Each counter offers `names`, the longest first; it gets the first that fits, or none. */
export function drawLabels(scale, counters, objectives, holding) {
  const page = new Page(scale, counters);
  const named = counters.filter(({ names }) => names.length);
  const first = named.filter(({ selected }) => selected).map((counter) => pieceLabel(page, counter));
  const aims = objectives.map((objective) => objectiveLabel(page, objective, holding));
  const rest = named.filter(({ selected }) => !selected).map((counter) => pieceLabel(page, counter));
  return [...aims, ...rest, ...first].filter(Boolean);
}
