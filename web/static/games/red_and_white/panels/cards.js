// What the panel and its dialogs say about pieces: a unit's card, the order of battle, and the layout.
import { button, counted, dialog, el, sentence, withRuleLinks } from "../../../ui.js";
import { inches } from "../board/geometry.js";
import { thumbnail } from "../board/pieces.js";
import { SIDES, STANDS, STATUSES } from "../wording.js";

function strength(piece, pieces) {
  const { place, type, stands, base, carrier, arrives } = piece;
  if (piece.missed) return "did not come";
  if (place === "waiting" || place === "absent") return `${place === "absent" ? "perhaps " : ""}due in turn ${arrives}`;
  if (place === "eliminated" || place === "exited") return place;
  const host = carrier === null ? "" : `${type === "leader" ? "with" : "aboard"} ${pieces[carrier].name}`;
  if (type === "leader") return host || "unattached";
  return [`${stands} of ${base} ${piece.counts_in}`, host].filter(Boolean).join(", ");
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
    statuses.map(({ title, about }) => el("span.rw-tag.rw-state", { title: about }, title)),
    [...piece.attached.map((name) => STANDS[name]), ...facts].map((text) => el("span.rw-tag", text)),
  );
}

function weapons(arms) {
  const line = (band) => el("span.rw-band", `${band.hits_on}+ to ${inches(band.to)}`);
  const row = (arm) =>
    el(
      "tr",
      el("th", { scope: "row" }, arm.name, arm.ready ? null : el("small", " (not ready)")),
      el("td", arm.dice),
      el("td", el("div.rw-bands", arm.bands.map(line))),
    );
  return arms.length ? el("table.rw-arms", { "aria-label": "Weapons" }, el("tbody", arms.map(row))) : null;
}

export function card(piece, pieces, info) {
  return el(
    "section.rw-card",
    { "aria-label": "The selected piece" },
    heading(piece, pieces),
    tags(piece, info?.facts),
    weapons(info?.weapons ?? []),
    piece.special.map((rule) => el("p.rw-fact", rule)),
    info?.idle ? el("p.rw-why", withRuleLinks(info.idle)) : null,
  );
}

export function orderOfBattle(pieces, select) {
  const row = (piece) => {
    const states = piece.status.map((name) => STATUSES[name]?.title.toLowerCase()).filter(Boolean);
    const about = [strength(piece, pieces), ...states, piece.ready && "yet to act"].filter(Boolean).join(", ");
    const label = [thumbnail(piece), el("span", el("b", piece.name), " ", el("small", about))];
    return button(label, () => select(piece.id), { "data-key": `piece-${piece.id}`, "data-place": piece.place });
  };
  const army = (side) => [
    el("h3", sentence(side)),
    el("div.rw-list", pieces.filter((piece) => piece.side === side).map(row)),
  ];
  return el("details", { "data-key": "forces" }, el("summary", "Order of battle"), SIDES.flatMap(army));
}

export function briefing({ title, about, objectives, victory }, view) {
  const aim = ({ name, value }, n) =>
    el("li", `${name}: ${counted(value, "point")}, held by ${view.holders[n] ? sentence(view.holders[n]) : "neither side"}`);
  return el(
    "details",
    { "data-key": "battle", open: view.turn === 1 },
    el("summary", title),
    about ? el("p.rw-fact", about) : null,
    el("p.rw-fact", victory),
    el("ul.rw-fact", objectives.map(aim)),
  );
}

export function showLayout({ ground, pieces }, table) {
  const list = (title, lines) => [el("h3", title), el("ul", lines.map((line) => el("li", line)))];
  const body = el(
    "div.rw-layout",
    el("p", `The table is ${table[0]}" from west to east, and ${table[1]}" from south to north.`),
    list("Terrain and objectives", ground),
    list("Forces", pieces),
  );
  return dialog({ title: "Where everything stands", body });
}
