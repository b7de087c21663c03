// A silhouette for each type of piece, in a box from -13 to 13: solid shapes, then strokes.
import { svg } from "../../../ui.js";

const wheel = (x, y, r) => `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
const HULL = "M-13,3H13L9,9H-11Z";

const ICONS = {
  infantry: [
    `${wheel(-1, -9.5, 2.9)}M-5.4,-9.6H4.4V-8.4H-5.4ZM-4.4,-6H2L3.6,4.5H-6ZM-7.6,-5.4H-4V0H-7.6Z`,
    "M-3,4L-6.4,12M1,4L4,11.6H6M-2,3L10.5,-9.5M0,-4L4,-2.6",
  ],
  cavalry: [
    "M-8.5,11C-9.5,1 -6,-7 0,-9L1.2,-13L4,-8.6C7,-6.5 9,-2.5 11.5,1.4L9,4.4L4.6,1.2C3.4,1.6 2,1.2 1,0C1,4 5.5,6 6,11Z",
    "",
  ],
  "mg company": [
    `M-10,-5H-1V0H-10ZM1,-4.6H11V-0.4H1ZM-1.2,-10H1L2,2H-0.4Z${wheel(0.5, 5.5, 1.4)}`,
    `${wheel(0.5, 5.5, 4.2)}M-3,3L-11,9M11,-2.5H13`,
  ],
  mortar: ["M-8,6L4,-11.5L8.6,-8.4L-3.6,8.6ZM-11,7.6H1V10.6H-11Z", "M3.5,-3L8,9.6M5.5,9.6H10.5"],
  battery: [
    `M-7,-3.6L12,-10.4L13,-7.6L-5.4,1Z${wheel(0, 4, 1.7)}`,
    `${wheel(0, 4, 6.2)}M0,-2V10M-5.3,1L5.3,7M-5.3,7L5.3,1M-5,4L-12.5,9.6`,
  ],
  tank: [
    "M-13,4L-6,-5H10.5Q13.6,-4.4 12.6,-1.4L5.6,7H-11Q-13.6,6.6 -13,4ZM-4,-1.6V3.6H2.4V-1.6ZM1,-8H7V-5H1Z",
    "M-1,1H1.5",
  ],
  "armoured car": [
    `M-12,-3H4L7,0H12V4.6H-12ZM-9.6,-9H-1V-3H-9.6Z${wheel(-7, 6.4, 3.2)}${wheel(7.4, 6.4, 3.2)}`,
    "M-1,-6.4H6",
  ],
  "armoured train": [
    `M-13,5V-1L-10,-4H8L13,5ZM-7,-4V-7Q-3,-11 1,-7V-4Z${[-9, -3, 3, 9].map((x) => wheel(x, 7.4, 2.2)).join("")}`,
    "M0,-7L10,-9",
  ],
  "plain train": [
    `M-12,-9H-3V-3H10V5H-12ZM-9.6,-7V-3H-5.4V-7ZM4,-10H9L8,-3H5Z${wheel(-7, 7, 3.4)}${wheel(1.5, 8, 2.4)}${wheel(7.5, 8, 2.4)}`,
    "M10,4L12.6,8",
  ],
  gunboat: [`${HULL}M-8,-2H0V3H-8ZM-6,-9H-2.6V-2H-6ZM2,3V0Q5,-3.4 8,0V3Z`, "M6,-1L12.4,-5"],
  steamer: [`${HULL}M-9,-2H8V3H-9ZM-1,-9H3V-2H-1Z${wheel(-3.4, -11, 1.8)}${wheel(-7.6, -10.4, 1.3)}`, ""],
  truck: [`M-12,-7H1V4.6H-12ZM2.4,-5H7L9,-1H12.4V4.6H2.4Z${wheel(-6.6, 6.4, 3)}${wheel(7.6, 6.4, 3)}`, ""],
  wagon: ["M-11,-1Q-12,-9 -7,-9H3Q8,-9 7,-1ZM-11,0.4H7V3H-11Z", `${wheel(-6.4, 6.4, 3)}${wheel(3, 6.4, 3)}M7,2L13,4`],
  star: ["M0,-13L3.1,-4.2L12.4,-4L5,1.6L7.6,10.5L0,5.2L-7.6,10.5L-5,1.6L-12.4,-4L-3.1,-4.2Z", ""],
  chevron: ["M-12,-7H-5L0,2L5,-7H12L0,13Z", ""],
};

/** Red's emblem is a star and White's the Volunteer Army's chevron. */
export const emblem = (side) => (side === "red" ? "star" : "chevron");

export function icon(name, scale = 1) {
  const [solid, strokes] = ICONS[name];
  return svg(
    "g.rw-icon",
    { transform: `scale(${scale})` },
    svg("path.rw-solid", { d: solid }),
    strokes ? svg("path.rw-strokes", { d: strokes }) : null,
  );
}
