// A point is [x, y] in inches, east and north. SVG's y runs down, so a point is drawn at (x, -y).
import { clamp } from "../../../ui.js";

export const round = (value, step = 0.01) => Number((Math.round(value / step) * step).toFixed(2));
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const xy = ([x, y]) => `${round(x)},${round(-y)}`;
export const polyline = (points) => `M${points.map(xy).join("L")}`;
export const polygon = (points) => `${polyline(points)}Z`;
export const translate = (at) => `translate(${xy(at)})`;
export const centre = ([west, south, east, north]) => [(west + east) / 2, (south + north) / 2];
export const inches = (value) => `${round(value, 0.1)}"`;

/** The attributes of the <rect> for [west, south, east, north], drawn in by `inset`. */
export function box([west, south, east, north], inset = 0) {
  const width = Math.max(0, east - west - 2 * inset);
  const height = Math.max(0, north - south - 2 * inset);
  return { x: west + inset, y: -north + inset, width, height };
}

export const inside = ([west, south, east, north], [x, y]) => west <= x && x <= east && south <= y && y <= north;

export const spanning = (a, b) => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.max(a[0], b[0]),
  Math.max(a[1], b[1]),
];

/** The point `far` inches from `a` on the way to `b`. */
export function towards(a, b, far) {
  const share = far / (distance(a, b) || 1);
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

/** Degrees clockwise from north. */
export const bearing = (a, b) => (Math.atan2(b[0] - a[0], b[1] - a[1]) * 180) / Math.PI;

export function nearestOn(line, point) {
  const feet = line.slice(1).map((b, n) => {
    const a = line[n];
    const length = distance(a, b) || 1;
    const along = ((point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])) / length;
    return towards(a, b, clamp(along, 0, length));
  });
  return feet.reduce((a, b) => (distance(a, point) <= distance(b, point) ? a : b));
}

export const gapTo = (line, point) => distance(nearestOn(line, point), point);

/** Points along a polyline, about `step` apart. */
export function along(line, step) {
  const points = line.slice(1).flatMap((b, n) => {
    const length = distance(line[n], b);
    const count = Math.max(1, Math.round(length / step));
    return Array.from({ length: count }, (_, i) => towards(line[n], b, (length * i) / count));
  });
  return [...points, line.at(-1)];
}

/** Chance for scenery: the same numbers always scatter the same trees. */
export function seededRandom(numbers) {
  let state = numbers.reduce((sum, n) => (sum * 131 + Math.round(n * 10)) % 2147483646, 7) + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
