// Nudging crowded stacks apart, each staying near its own place.

const FARTHEST = 62; // in units of the map
const PASSES = 14;

/** Each box has its `anchor` on the map, and its `width`, `top` and `bottom` in pixels around it. */
export function spreadOut(boxes, unitsPerPixel) {
  const items = boxes.map(({ anchor, width, top, bottom }) => ({
    anchor,
    shift: [0, 0],
    centre: [anchor[0], anchor[1] + ((top + bottom) / 2) * unitsPerPixel],
    half: [(width / 2 + 1) * unitsPerPixel, ((bottom - top) / 2 + 0.5) * unitsPerPixel],
  }));
  const gap = (a, b, axis) => b.centre[axis] + b.shift[axis] - a.centre[axis] - a.shift[axis];
  const overlap = (a, b, axis) => a.half[axis] + b.half[axis] - Math.abs(gap(a, b, axis));
  const isNear = (a, b) => [0, 1].every((axis) => overlap(a, b, axis) > -2 * FARTHEST);
  const pairs = items.flatMap((a, index) =>
    items
      .slice(index + 1)
      .filter((b) => isNear(a, b))
      .map((b) => [a, b]),
  );
  for (let pass = 0; pass < PASSES; pass++) {
    for (const [a, b] of pairs) {
      const axis = Number(overlap(a, b, 1) < overlap(a, b, 0));
      const push = (Math.max(overlap(a, b, axis), 0) / 2) * Math.sign(gap(a, b, axis));
      a.shift[axis] = limited(a.shift[axis] - push);
      b.shift[axis] = limited(b.shift[axis] + push);
    }
  }
  return items.map(({ anchor, shift }) => anchor.map((value, axis) => Math.round(value + shift[axis])));
}

const limited = (shift) => Math.max(-FARTHEST, Math.min(FARTHEST, shift));
