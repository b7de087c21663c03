// The silhouettes of the units, and the small badges made of them.
import { el, svg } from "../../../ui.js";
import { ARMY, initial, KINDS, NAVY, POWERS, unitCount } from "../wording.js";

// Each is 12 high: its width, and its outline.
const SYMBOLS = {
  infantry: [
    8,
    "M1.6 2.7Q1.6 .3 3.4 .3T5.2 2.7L6 3H4.7Q4.6 3.9 4 4.2L5.4 4.7 6.5 6V.4L7.2 1.6V9H6.4V7.4L5.2 6.6V12H3.8L3.4 8.8 2.9 12H1.4V8H.6V5.2L2.7 4.2Q2.2 3.9 2.1 3H.8z",
  ],
  artillery: [
    14,
    "M3.6 4.9 13.2 .8 13.9 2.4 9.2 4.7 4.5 7zM6 8 .2 11V12H1.8L7 9.3zM7.3 5.2A3.4 3.4 0 1 0 7.3 12 3.4 3.4 0 1 0 7.3 5.2zM7.3 6.5A2.1 2.1 0 1 1 7.3 10.7 2.1 2.1 0 1 1 7.3 6.5zM6.4 7.7V9.5H8.2V7.7z",
  ],
  tank: [
    15,
    "M.2 8.8Q0 7.6 1.2 7L4.6 4.2 8.4 3.7V2.2H11V3.4L13.4 3.1Q15.3 3.3 14.7 5.3L11.6 10.4Q11.2 11 10.2 11H2Q.5 10.8 .2 8.8zM5.2 6V9H8.6V7.9H11.6V7H8.6V6z",
  ],
  fighter: [
    13,
    "M5.6 1.3H4.2V.6H8.8V1.3H7.4V2.6H12.3Q13.3 4 12.3 5.5H7.4L7.1 9.4 9.2 10.1V11.6H3.8V10.1L5.9 9.4 5.6 5.5H.7Q-.3 4 .7 2.6H5.6z",
  ],
  submarine: [17, "M0 7.8 2 7H6.6V4.4H8V1.4H9.8V2.2H8.8V4.4H9.8L10.4 7H16.8Q16.6 10.2 12.6 10.2H4L1.6 9.2 .3 10.2z"],
  transport: [
    17,
    "M0 6.4H2.8V7.6H3.6V1.6H4.6V7.6H6.4V5.4H7.6V2.6H9.6V5.4H10.8V7.6H12.4V1.6H13.4V7.6H14.2V6H17L15.2 11.2H1.8z",
  ],
  cruiser: [17, "M0 8.6H3.6L3 4.4H5L5.6 8.6H7L6.4 4.4H8.4L9 8.6H10.6V2H11.6V7H13V8.2H17L15.4 10.8H1.2z"],
  battleship: [
    22,
    "M0 7.6H3.6V6L.2 4.6.6 3.6 4 4.8H6.6V6H7.8V3H9.8V0H12.2V3H14.2V6H15.4V4.8H18L21.4 3.6 21.8 4.6 18.4 6V7.6H22L20.6 12H1.4z",
  ],
  anchor: [
    12,
    "M5.3 3.4A1.8 1.8 0 1 1 6.7 3.4V4.2H8.8V5.4H6.7V10.1Q9 9.8 9.6 8.2L8.6 7.8 11.4 6.2 11.6 9.2 10.8 8.7Q9.6 11.2 6 12 2.4 11.2 1.2 8.7L.4 9.2 .6 6.2 3.4 7.8 2.4 8.2Q3 9.8 5.3 10.1V5.4H3.2V4.2H5.3z",
  ],
  swords: [
    12,
    "M.3 .3 2.4 .7 9 7.6 10.2 6.6 11 7.4 10 8.8 11.9 10.8 10.8 11.9 8.8 10 7.4 11 6.6 10.2 7.6 9 .7 2.4zM11.7 .3 11.3 2.4 4.4 9 5.4 10.2 4.6 11 3.2 10 1.2 11.9 .1 10.8 2 8.8 1 7.4 1.8 6.6 3 7.6 9.6 .7z",
  ],
  star: [12, "M6 0 7.5 4.2H12L8.4 6.9 9.7 11.3 6 8.7 2.3 11.3 3.6 6.9 0 4.2H4.5z"],
};

// A scenario's own kind has the silhouette of the kind that it is like, and its initials.
const outline = (name) => SYMBOLS[KINDS[name]?.like ?? name];
const initials = (name) => ((KINDS[name]?.like ?? name) === name ? "" : name.split(/[ _-]/, 2).map(initial).join(""));
export const symbolWidth = (name) => outline(name)[0] + initials(name).length * 5.5;

/** A symbol for a drawing, with its top left corner at x, y. */
export const shape = (name, x = 0, y = 0) =>
  svg(
    "g.ww-symbol",
    { transform: `translate(${x} ${y})` },
    svg("path", { d: outline(name)[1] }),
    initials(name) && svg("text.ww-initials", { x: outline(name)[0], y: 6 }, initials(name)),
  );

/** A symbol for a line of text. */
export function icon(name) {
  const width = symbolWidth(name);
  return svg(
    "svg.ww-icon",
    { viewBox: `0 0 ${width} 12`, width: width * 1.25, height: 15, "aria-hidden": "true" },
    shape(name),
  );
}

export const flag = (power) =>
  el(`span.ww-flag.ww-${power}`, { title: POWERS[power], "aria-hidden": "true" }, initial(power));

export const placeChip = (name, met) =>
  el(`span.ww-chip${met ? ".ww-met" : ""}`, { "data-about": name }, met ? `✓ ${name}` : name);

export function force(units) {
  const item = ([kind, count]) =>
    el(
      "span",
      { role: "img", title: unitCount(count, kind), "aria-label": unitCount(count, kind) },
      icon(kind),
      String(count),
    );
  const items = [...ARMY, ...NAVY].filter((kind) => units[kind]).map((kind) => item([kind, units[kind]]));
  return el("span.ww-force", items.length ? items : "none");
}
