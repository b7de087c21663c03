// The scenario being edited: the file's own keys, changed in place, so that none is lost.
// A thing in it is found by {section, key}: a list's index, or a name.
import { SIDES } from "../wording.js";
import { withoutOrigins } from "./history.js";

const plain = (name) =>
  String(name)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
export const sameName = (a, b) => a !== undefined && plain(a) === plain(b);

/** Set keys. One that is undefined, null, false or an empty list goes back to its default. */
export function assign(item, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if ((value ?? false) === false || (Array.isArray(value) && !value.length)) delete item[key];
    else item[key] = value;
  }
}

export class Draft {
  constructor(history, onchange) {
    Object.assign(this, { history, onchange });
  }

  get scenario() {
    return this.history.now.scenario;
  }

  /** The scenario as the engine is to read it. */
  get document() {
    return withoutOrigins(this.scenario).scenario;
  }

  /** `edit` changes a copy. */
  change(edit) {
    const copy = structuredClone(this.scenario);
    edit(copy);
    if (JSON.stringify(copy) !== JSON.stringify(this.scenario)) this.history.edit(copy);
    this.onchange();
  }

  open(version) {
    this.history.add(version);
    this.onchange();
  }

  /** Undo is -1, and redo 1. */
  step(way) {
    if (this.history.has(way)) this.history.step(way);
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
    [[piece, "aboard"], [piece, "attached_to"], [piece.repair, "by"], [piece.charge, "defender"]]
      .filter(([holder, key]) => sameName(holder?.[key], name))
      .map(([holder, key]) => [holder, key, piece]),
  );
}

export function rename(scenario, { section, key }, name) {
  for (const [holder, field] of mentions(scenario, key)) holder[field] = name;
  const entries = Object.entries(scenario[section]);
  scenario[section] = Object.fromEntries(entries.map(([old, item]) => [old === key ? name : old, item]));
}

export function carrierOf(scenario, side, piece) {
  return Object.keys(scenario[side]).find((name) => sameName(piece.aboard ?? piece.attached_to, name));
}

/** Where a piece stands, or where whatever carries it does. */
export function positionOf(scenario, side, piece, depth = 0) {
  const host = depth < 3 && carrierOf(scenario, side, piece);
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
