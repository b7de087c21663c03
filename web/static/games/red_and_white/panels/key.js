// The key to the table: what its terrain and its marks mean.
import { dialog, el, sentence, svg } from "../../../ui.js";
import { features } from "../board/ground.js";
import { badges, counter, STAND_LETTERS, STATUS_LETTERS } from "../board/pieces.js";
import { STANDS, STATUSES, TERRAIN } from "../wording.js";

export function swatch(kind) {
  const line = [[0, 2], [6, 2]];
  const thin = ["trench", "breastwork", "wire"].includes(kind);
  const feature = TERRAIN[kind].line
    ? { kind, line, ...(kind === "river" && { width: 2.4 }) }
    : { kind, area: thin ? [0.2, 1, 5.8, 3] : [0.2, 0.2, 5.8, 3.8] };
  const under = kind === "lane" ? [{ kind: "water", area: [0, 0, 6, 4] }] : [];
  return svg("svg.rw-swatch", { viewBox: "0 -4 6 4", "aria-hidden": "true" }, features([...under, feature], [6, 4]));
}

const KEYS = [
  ["N, Shift+N", "Next or previous piece"],
  ["Arrows", 'Aim a move or a bombardment, by 1" (with Alt, by ¼")'],
  ["T", "Aim at the next target"],
  ["Enter", "Give the order aimed"],
  ["X", "Hold this piece"],
  ["E", "End the step"],
  ["Escape", "Drop the aim, then the selection"],
  ["S, R, G", "Sight, ranges, grid"],
];

export function showKey() {
  const sample = {
    type: "infantry",
    side: "white",
    base: 8,
    stands: 6,
    facing: 90,
    attached: ["hmg"],
    status: ["shaken"],
  };
  const entry = (mark, name, meaning) => el("li", mark, el("span", el("b", name), meaning ? ` ${meaning}` : ""));
  const status = ([name, letter]) => entry(el("kbd", letter), `${STATUSES[name].title}.`, STATUSES[name].about);
  const stand = ([name, letter]) => entry(el("kbd", letter), STANDS[name]);
  const body = el(
    "div.rw-key",
    el(
      "section",
      el("h3", "A unit"),
      el(
        "ul",
        entry(
          svg("svg.rw-sample", { viewBox: "-32 -32 64 64" }, counter(sample), badges(sample)),
          "",
          "The point is its front, and the rim counts its stands. A gold rim is elite. Red is dark with a star, and White pale with a chevron.",
        ),
        Object.entries(STATUS_LETTERS).map(status),
      ),
      el("h3", "Attached stands"),
      el("ul.rw-inline", Object.entries(STAND_LETTERS).map(stand)),
    ),
    el(
      "section",
      el("h3", "Terrain"),
      el(
        "ul",
        Object.entries(TERRAIN)
          .filter(([kind]) => kind !== "clear")
          .map(([kind, { about }]) => entry(swatch(kind), `${sentence(kind)}.`, about)),
      ),
    ),
    el(
      "section",
      el("h3", "Reach"),
      el(
        "p",
        "You name the place, then the dice say how far the unit gets. It is sure to reach the innermost shape, has an even chance at the solid line, and needs its best roll for the dashed one. Hatched ground is out of its sight.",
      ),
      el("h3", "Keys"),
      el("ul", KEYS.map(([keys, meaning]) => entry(el("kbd", keys), "", meaning))),
    ),
  );
  return dialog({ title: "Key to the table", body });
}
