// A piece as a counter, drawn 20 units to the inch: a unit is its disc of 1" radius.
import { svg } from "../../../ui.js";
import { round } from "./geometry.js";
import { emblem, icon } from "./icons.js";

// The letters on a counter's badges, the most urgent first.
export const STATUS_LETTERS = {
  falling_back: "«", pinned: "P", shaken: "!", inactive: "z", immobile: "×", spent: "B",
  silenced: "S", limbered: "L", unlimbering: "U", packed: "K", dismounted: "D",
};
export const STAND_LETTERS = { hmg: "M", tchanka: "T", "light gun": "G", observer: "O", cheka: "C", priest: "†", barge: "b" };
const ALARMS = ["falling_back", "pinned", "shaken", "inactive", "immobile"];

function polar(degrees, radius) {
  const angle = (degrees * Math.PI) / 180;
  return `${round(radius * Math.sin(angle))},${round(-radius * Math.cos(angle))}`;
}

/** The rim has a segment for each stand, hollow once it is lost. */
function rim(stands, base) {
  const arc = (n) =>
    `M${polar((360 * n) / base + 5, 17.3)}A17.3,17.3 0 ${base === 1 ? 1 : 0} 1 ${polar((360 * (n + 1)) / base - 5, 17.3)}`;
  const arcs = Array.from({ length: base }, (_, n) => arc(n));
  return [
    svg("path.rw-stands-lost", { d: arcs.slice(stands).join("") }),
    svg("path.rw-stands", { d: arcs.slice(0, stands).join("") }),
  ];
}

function badge(name, degrees, letter, square = false) {
  const shape = square ? svg("rect", { x: -6, y: -6, width: 12, height: 12, rx: 2 }) : svg("circle", { r: 7.4 });
  return svg(`g.rw-badge.${name}`, { transform: `translate(${polar(degrees, 21)})` }, shape, svg("text", letter));
}

export function badges({ status = [], attached = [], stands, base }) {
  const marked = Object.keys(STATUS_LETTERS).filter((name) => status.includes(name));
  const letters = [...new Set(attached)].map((name) => STAND_LETTERS[name]).filter(Boolean);
  return svg(
    "g",
    ...letters.map((letter, n) => badge("rw-special", 235 - 34 * n, letter, true)),
    ...marked
      .slice(0, 3)
      .map((name, n) => badge(ALARMS.includes(name) ? "rw-alarm" : "rw-posture", 42 + 36 * n, STATUS_LETTERS[name])),
    stands < base ? badge("rw-count", 148, String(stands)) : null,
  );
}

/** `piece` has a type and a side, and may have base, stands, facing and quality. */
export function counter(piece) {
  const { type, side, base = 1, stands = base, facing, quality } = piece;
  if (type === "leader") {
    const shape = "M0,-15L14,0L0,15L-14,0Z";
    return svg(
      `g.rw-counter.rw-${side}`,
      svg("path.rw-drop", { d: shape, transform: "translate(1.5,2)" }),
      svg("path.rw-face", { d: shape }),
      icon(emblem(side), 0.58),
    );
  }
  return svg(
    `g.rw-counter.rw-${side}.rw-${quality ?? "regular"}`,
    svg("circle.rw-drop", { r: 20.5, cx: 1.8, cy: 2.4 }),
    facing === undefined
      ? null
      : svg("path.rw-nose", { d: "M-8.5,-18L0,-28L8.5,-18Z", transform: `rotate(${facing})` }),
    svg("circle.rw-face", { r: 20 }),
    rim(stands, base),
    icon(type, 0.94),
  );
}

/** A counter to stand beside words. */
export function thumbnail(piece) {
  const plain = { ...piece, facing: undefined };
  const viewBox = piece.type === "leader" ? "-19 -19 38 38" : "-25 -25 50 50";
  return svg("svg.rw-thumb", { viewBox, "aria-hidden": "true" }, counter(plain));
}
