// The scenario being edited: the file's own keys, changed in place, so that none is lost.
// A thing in it is found by {section, key}: a list's index, or a name.

import { recall, remember, sentence } from "../../kit.js";

const STORED = "red-and-white.draft";
const UNDOS = 200;
export const SIDES = ["red", "white"];

const plain = (name) =>
  String(name)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
export const sameName = (a, b) => a !== undefined && plain(a) === plain(b);
export const typeName = (type) => sentence(type.replace("mg", "MG"));

export function lastDraft() {
  try {
    const scenario = JSON.parse(recall(STORED));
    return ["table", "home", "terrain", "objectives", "exits", ...SIDES].every((key) => scenario[key])
      ? scenario
      : null;
  } catch {
    return null;
  }
}

/** Set keys. One that is undefined, null, false or an empty list goes back to its default. */
export function assign(item, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if ((value ?? false) === false || (Array.isArray(value) && !value.length)) delete item[key];
    else item[key] = value;
  }
}

export class Draft {
  constructor(scenario, onchange) {
    Object.assign(this, { scenario, onchange, past: [], future: [] });
  }

  /** `edit` changes a copy, or gives a new scenario. */
  change(edit) {
    const copy = structuredClone(this.scenario);
    const next = edit(copy) ?? copy;
    if (JSON.stringify(next) !== JSON.stringify(this.scenario)) {
      this.past = [...this.past.slice(-UNDOS), this.scenario];
      this.future = [];
    }
    this.become(next);
  }

  undo() {
    if (!this.past.length) return;
    this.future.push(this.scenario);
    this.become(this.past.pop());
  }

  redo() {
    if (!this.future.length) return;
    this.past.push(this.scenario);
    this.become(this.future.pop());
  }

  become(scenario) {
    this.scenario = scenario;
    remember(STORED, JSON.stringify(scenario));
    this.onchange();
  }

  item(place) {
    const section = place && this.scenario[place.section];
    return section && Object.hasOwn(section, place.key) ? section[place.key] : undefined;
  }

  isTaken(name) {
    return [...SIDES, "objectives"].some((section) =>
      Object.keys(this.scenario[section]).some((other) => sameName(other, name)),
    );
  }

  freshName(stem) {
    let n = 1;
    while (this.isTaken(`${stem} ${n}`)) n += 1;
    return `${stem} ${n}`;
  }
}

/** Each place where one piece names another, as [holder, key, the piece]. */
function mentions(scenario, name) {
  return SIDES.flatMap((side) => Object.values(scenario[side])).flatMap((piece) =>
    [
      [piece, "aboard"],
      [piece, "attached_to"],
      [piece.repair, "by"],
      [piece.charge, "defender"],
    ]
      .filter(([holder, key]) => sameName(holder?.[key], name))
      .map(([holder, key]) => [holder, key, piece]),
  );
}

export function rename(scenario, { section, key }, name) {
  for (const [holder, field] of mentions(scenario, key)) holder[field] = name;
  const entries = Object.entries(scenario[section]);
  scenario[section] = Object.fromEntries(entries.map(([old, item]) => [old === key ? name : old, item]));
}

export function hostOf(scenario, side, piece) {
  return Object.keys(scenario[side]).find((name) => sameName(piece.aboard ?? piece.attached_to, name));
}

/** Where a piece stands, or where whatever carries it does. */
export function positionOf(scenario, side, piece, depth = 0) {
  const host = depth < 3 && hostOf(scenario, side, piece);
  return piece.at ?? (host ? positionOf(scenario, side, scenario[side][host], depth + 1) : [0, 0]);
}

export function remove(scenario, { section, key }) {
  if (Array.isArray(scenario[section])) {
    scenario[section].splice(key, 1);
    return;
  }
  for (const [holder, field, piece] of mentions(scenario, key)) {
    if (holder === piece) assign(piece, { at: positionOf(scenario, section, piece), [field]: undefined });
    else delete piece[field === "by" ? "repair" : "charge"];
  }
  delete scenario[section][key];
}

/** Swap a thing with its neighbour in its list, and give its new key. */
export function reorder(scenario, { section, key }, way) {
  const entries = Object.entries(scenario[section]);
  const from = entries.findIndex(([other]) => other === String(key));
  if (!entries[from + way]) return key;
  [entries[from], entries[from + way]] = [entries[from + way], entries[from]];
  const list = Array.isArray(scenario[section]);
  scenario[section] = list ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  return list ? from + way : key;
}

/** The thing that one of the engine's objections is about, such as "terrain.3: ..." or "red.Guards: ...". */
export function culprit(scenario, objection) {
  const [, section, rest] = objection?.match(/^(red|white|objectives|terrain|exits)\.(.*)/s) ?? [];
  if (!section) return null;
  if (Array.isArray(scenario[section])) return { section, key: parseInt(rest, 10) - 1 };
  const names = Object.keys(scenario[section]).filter(
    (name) => rest.startsWith(`${name}:`) || rest.startsWith(`${name}.`),
  );
  return names.length ? { section, key: names.reduce((a, b) => (a.length > b.length ? a : b)) } : null;
}
