// What the panel and its dialogs say about pieces: a unit's card, the order of battle, and the key.

import { button, dialog, el, svg } from "../../kit.js";
import { capital, inches } from "./geometry.js";
import { features } from "./terrain.js";
import { badges, counter, STANDS, STATUSES, thumbnail } from "./tokens.js";

const VEHICLE = /tank|car$|train|boat|steamer|truck|wagon/;

export const TERRAIN = {
  hill: "Blocks sight. From or to a hill, only other hills block.",
  woods: 'Rough, soft cover, blocks sight. Sight from or to woods ends at 12".',
  buildings: "Rough, hard cover, blocks sight.",
  trench: "Rough, hard cover.",
  breastwork: "Rough, hard cover.",
  wire: "Rough for foot and tanks, and closed to the rest. Tanks clear it.",
  water: "Ships only.",
  clear: "Open ground, laid over other terrain.",
  road: "More dice for those who follow it. It bridges water.",
  railway: "For trains.",
  river: "Water, which ships can follow.",
  lane: "The line that ships follow.",
};
export const LINES = ["road", "railway", "river", "lane"];

export function swatch(kind) {
  const line = [
    [0, 2],
    [6, 2],
  ];
  const thin = ["trench", "breastwork", "wire"].includes(kind);
  const feature = LINES.includes(kind)
    ? { kind, line, ...(kind === "river" && { width: 2.4 }) }
    : { kind, area: thin ? [0.2, 1, 5.8, 3] : [0.2, 0.2, 5.8, 3.8] };
  const under = kind === "lane" ? [{ kind: "water", area: [0, 0, 6, 4] }] : [];
  return svg("svg.rw-swatch", { viewBox: "0 -4 6 4", "aria-hidden": "true" }, features([...under, feature], [6, 4]));
}

function strength(piece, pieces) {
  const { place, type, stands, base, carrier, arrives } = piece;
  if (piece.missed) return "did not come";
  if (place === "waiting" || place === "absent") return `${place === "absent" ? "perhaps " : ""}due in turn ${arrives}`;
  if (place === "eliminated" || place === "exited") return place;
  const host = carrier === null ? "" : `${type === "leader" ? "with" : "aboard"} ${pieces[carrier].name}`;
  if (type === "leader") return host || "unattached";
  return [`${stands} of ${base} ${VEHICLE.test(type) ? "points" : "stands"}`, host].filter(Boolean).join(", ");
}

export function heading(piece, pieces) {
  return el(
    "div.rw-heading",
    thumbnail(piece),
    el("div", el("h3", piece.name, " ", el("small", piece.tag)), el("p", `${piece.kind}, ${strength(piece, pieces)}`)),
  );
}

export function tags(piece, facts = []) {
  const statuses = piece.status.filter((name) => STATUSES[name]).map((name) => STATUSES[name]);
  return el(
    "div.rw-tags",
    statuses.map(([, name, meaning]) => el("span.rw-tag.rw-state", { title: meaning }, name)),
    [...piece.attached.map((name) => STANDS[name][1]), ...facts].map((text) => el("span.rw-tag", text)),
  );
}

function weapons(arms) {
  const row = (arm) =>
    el(
      "tr",
      el("th", { scope: "row" }, arm.name, arm.ready ? null : el("small", " (not ready)")),
      el("td", `${arm.stands} × ${arm.dice}d10`),
      el("td", `${arm.short_hit}+ to ${inches(arm.short)}`),
      el("td", arm.long > arm.short ? `${arm.long_hit}+ to ${inches(arm.long)}` : ""),
    );
  return arms.length ? el("table.rw-arms", { "aria-label": "Weapons" }, el("tbody", arms.map(row))) : null;
}

export function card(piece, pieces, info) {
  return el(
    "section.rw-card",
    { "aria-label": "The selected piece" },
    heading(piece, pieces),
    tags(piece, info?.facts),
    weapons(info?.arms ?? []),
    piece.special.map((rule) => el("p.rw-fact", rule)),
    info?.idle ? el("p.rw-why", info.idle) : null,
  );
}

export function orderOfBattle(pieces, select) {
  const row = (piece) => {
    const states = piece.status.map((name) => STATUSES[name]?.[1].toLowerCase()).filter(Boolean);
    const about = [strength(piece, pieces), ...states, piece.ready && "yet to act"].filter(Boolean).join(", ");
    const label = [thumbnail(piece), el("span", el("b", piece.name), " ", el("small", about))];
    return button(label, () => select(piece.id), { "data-key": `piece-${piece.id}`, "data-place": piece.place });
  };
  const army = (side) => [
    el("h3", capital(side)),
    el("div.rw-list", pieces.filter((piece) => piece.side === side).map(row)),
  ];
  return el("details", { "data-key": "forces" }, el("summary", "Order of battle"), ["red", "white"].flatMap(army));
}

export function briefing({ title, about, objectives, turns }, view) {
  const aim = ({ name, value }, n) =>
    el(
      "li",
      `${name}: ${value} ${value === 1 ? "point" : "points"}, held by ${view.holders[n] ? capital(view.holders[n]) : "neither side"}`,
    );
  return el(
    "details",
    { "data-key": "battle", open: view.turn === 1 },
    el("summary", title),
    about ? el("p.rw-fact", about) : null,
    el(
      "p.rw-fact",
      `Break the enemy's army, or lead on points after turn ${turns}. Infantry or cavalry takes an objective by ending a phase inside its ring, with no enemy there.`,
    ),
    el("ul.rw-fact", objectives.map(aim)),
  );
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
  const lettered = (table) =>
    Object.values(table)
      .filter(([letter]) => letter)
      .map(([letter, name, meaning]) => entry(el("kbd", letter), meaning ? `${name}.` : name, meaning));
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
        lettered(STATUSES),
      ),
      el("h3", "Attached stands"),
      el("ul.rw-inline", lettered(STANDS)),
    ),
    el(
      "section",
      el("h3", "Terrain"),
      el(
        "ul",
        Object.entries(TERRAIN)
          .filter(([kind]) => kind !== "clear")
          .map(([kind, meaning]) => entry(swatch(kind), `${capital(kind)}.`, meaning)),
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
      el(
        "ul",
        KEYS.map(([keys, meaning]) => entry(el("kbd", keys), "", meaning)),
      ),
    ),
  );
  return dialog({ title: "Key to the table", body, actions: [{ label: "Close", value: true }] });
}

export function showLayout({ ground, pieces }, table) {
  const list = (title, lines) => [
    el("h3", title),
    el(
      "ul",
      lines.map((line) => el("li", line)),
    ),
  ];
  const body = el(
    "div.rw-layout",
    el("p", `The table is ${table[0]}" from west to east, and ${table[1]}" from south to north.`),
    list("Terrain and objectives", ground),
    list("Forces", pieces),
  );
  return dialog({ title: "Where everything stands", body, actions: [{ label: "Close", value: true }] });
}
