// The editor's forms: one for the battle, and one for each kind of thing on the table.

import { button, el } from "../../kit.js";
import { LINES, TERRAIN } from "./cards.js";
import { assign, hostOf, positionOf, remove, rename, reorder, sameName, SIDES, typeName } from "./draft.js";
import * as fields from "./fields.js";
import { capital, centre } from "./geometry.js";
import { STANDS } from "./tokens.js";

const EDGES = ["north", "east", "south", "west"];
const SWITCHES = { allied: "Allied", grenades: "Grenades", dismounted: "Dismounted", limbered: "Limbered", packed: "Packed" };
const UNDER_WAY = ["turn", "phase", "step", "bombardments", "cut_wire", "command_lost", "unlimbering", "silenced", "place", "charge"];

const titled = (values, title = capital) => values.map((value) => [value, title(value)]);
const toggled = (list = [], item, on) => (on ? [...list, item] : list.filter((other) => other !== item));

function alsoKept(item) {
  const keys = [...UNDER_WAY, "tables"].filter((key) => key in item);
  if (item.status?.some((status) => status !== "immobile")) keys.push("status");
  return keys.length ? el("p.rw-fact", `Also kept as in the file: ${keys.join(", ")}.`) : null;
}

export function battleForm({ draft, words: { limits } }) {
  const { scenario } = draft;
  const set = (changes) => draft.change((copy) => assign(copy, changes));
  const size = (label, axis, max) =>
    fields.number(label, scenario.table[axis], (value) => set({ table: scenario.table.with(axis, value) }), { min: 6, max });
  const home = (side) =>
    fields.choice(`${capital(side)}'s home edge`, scenario.home[side], titled(EDGES), (edge) => set({ home: { ...scenario.home, [side]: edge } }));
  return [
    fields.text("Title", scenario.title, (title) => set({ title }), { maxlength: 200 }),
    fields.text("The situation", scenario.about, (about) => set({ about: about || undefined }), { long: true, maxlength: 2000, rows: 3 }),
    fields.row(size("Width", 0, limits.width), size("Depth", 1, limits.depth),
      fields.number("Turns", scenario.turns, (turns) => set({ turns }), { min: 1, max: limits.turns })),
    fields.row(SIDES.map(home)),
    alsoKept(scenario),
  ];
}

function nameField(editor, place) {
  const change = (text) => {
    const name = text.trim();
    const taken = editor.draft.isTaken(name) && !sameName(name, place.key);
    if (taken || !/\p{L}/u.test(name)) {
      editor.host.say(taken ? `The name ${name} is in use.` : "A name needs a letter.", "refusal");
      return editor.render();
    }
    editor.selected = { ...place, key: name };
    return editor.draft.change((copy) => rename(copy, place, name));
  };
  return fields.text("Name", place.key, change, { maxlength: editor.words.limits.name });
}

function terrainForm(editor, feature, set) {
  const { kind, area, line, width } = feature;
  const kinds = Object.keys(TERRAIN).filter((other) => LINES.includes(other) === Boolean(line));
  const edge = (label, n) => fields.number(label, area[n], (value) => set({ area: area.with(n, value) }), { step: "any" });
  const bend = (at, n) => {
    const next = line[n + 1] ?? line[n - 1];
    const added = line.toSpliced(Math.min(n + 1, line.length - 1), 0, centre([...at, ...next]));
    return fields.row(
      fields.point(at, (moved) => set({ line: line.with(n, moved) }), [`Point ${n + 1} east`, `Point ${n + 1} north`]),
      button("+", () => set({ line: added }), { "aria-label": `Add a bend by point ${n + 1}`, disabled: line.length >= editor.words.limits.points }),
      button("−", () => set({ line: line.toSpliced(n, 1) }), { "aria-label": `Remove point ${n + 1}`, disabled: line.length < 3 }),
    );
  };
  return [
    fields.row(
      fields.choice("Kind", kind, titled(kinds), (other) => set({ kind: other, width: other === "river" ? 3 : undefined })),
      kind === "river" && fields.number("Width", width, (value) => set({ width: value }), { min: 1.5, step: "any" }),
    ),
    el("p.rw-fact", TERRAIN[kind]),
    area ? fields.row(["West", "South", "East", "North"].map(edge)) : line.map(bend),
  ];
}

function objectiveForm(editor, objective, set, place) {
  return [
    nameField(editor, place),
    fields.row(fields.point(objective.at, (at) => set({ at }))),
    fields.row(
      fields.number("Points", objective.value ?? 1, (value) => set({ value }), { min: 1, max: 100 }),
      fields.choice("Held by", objective.held_by ?? null, fields.HOLDERS, (side) => set({ held_by: side })),
    ),
  ];
}

function exitForm({ words }, exit, set) {
  const type = (kind) =>
    fields.flag(typeName(kind), exit.types?.includes(kind), (on) => set({ types: toggled(exit.types, kind, on) }));
  return [
    fields.row(fields.point(exit.at, (at) => set({ at })),
      fields.choice("For", exit.side ?? null, [[null, "Both sides"], ...titled(SIDES)], (side) => set({ side }))),
    el("p.rw-fact", "Only for these types; with none ticked, for all:"),
    fields.flags(Object.keys(words.types).filter((kind) => kind !== "leader").map(type)),
  ];
}

/** The changes that make a piece another type, without the keys which that type cannot have. */
function retyped({ only_for: onlyFor, joins }, piece, type, at) {
  const barred = Object.keys(onlyFor).filter((key) => !onlyFor[key].includes(type));
  const attached = piece.attached?.filter((stand) => joins[stand]?.includes(type));
  const grounded = barred.some((key) => ["aboard", "attached_to"].includes(key) && piece[key]);
  return { type, attached, stands: undefined, ...Object.fromEntries(barred.map((key) => [key, undefined])), ...(grounded && { at }) };
}

function pieceForm(editor, piece, set, place) {
  const { words, draft: { scenario } } = editor;
  const side = place.section;
  const leader = piece.type === "leader";
  const may = (key) => words.only_for[key]?.includes(piece.type) ?? !leader;
  const friends = Object.keys(scenario[side]).filter((name) => name !== place.key && scenario[side][name].type !== "leader");
  const hosts = friends.filter((name) => leader || words.carriers.includes(scenario[side][name].type));
  const at = positionOf(scenario, side, piece);
  const rides = leader ? "attached_to" : "aboard";
  const ride = (name) =>
    set(name ? { [rides]: name, at: undefined, arrives: undefined, arrives_on: undefined } : { [rides]: undefined, at: [at[0], Math.abs(at[1] - 2)] });
  const stand = (name) =>
    fields.flag(STANDS[name][1], piece.attached?.includes(name), (on) => set({ attached: toggled(piece.attached, name, on) }));
  const stands = Object.keys(words.joins).filter((name) => words.joins[name].includes(piece.type) && name !== (side === "red" ? "priest" : "cheka"));
  return [
    fields.row(nameField(editor, place),
      fields.choice("Type", piece.type, titled(Object.keys(words.types), typeName), (type) => set(retyped(words, piece, type, at)))),
    fields.row(
      piece.at ? fields.point(piece.at, (moved) => set({ at: moved })) : [],
      may(rides) && hosts.length > 0 &&
        fields.choice(leader ? "With" : "Aboard", hostOf(scenario, side, piece) ?? null, [[null, "Nothing"], ...titled(hosts, String)], ride),
    ),
    !leader && fields.row(
      fields.choice("Quality", piece.quality ?? "regular", titled(words.qualities), (quality) => set({ quality })),
      fields.facing(piece.facing ?? null, (facing) => set({ facing }), [[null, "From home"]]),
      may("guns") && fields.choice("Guns", piece.guns ?? null, [[null, "Usual"], ...titled(words.guns)], (guns) => set({ guns })),
      may("barges") && fields.number("Barges", piece.barges ?? 0, (barges) => set({ barges }), { max: 3 }),
    ),
    fields.flags(stands.map(stand), Object.entries(SWITCHES).filter(([key]) => may(key))
      .map(([key, label]) => fields.flag(label, piece[key], (on) => set({ [key]: on })))),
    el("details", { "data-key": "special" }, el("summary", "Arrival and special rules"),
      el("div.rw-form", arrival(piece, set, words.limits), leader ? null : specialRules(editor, piece, set, friends, at))),
    alsoKept(piece),
  ];
}

function arrival({ at, arrives, arrives_on: faces }, set, limits) {
  const face = (label, n) =>
    fields.number(label, faces?.[n], (value) => set({ arrives_on: value && (faces ?? [1, 6]).with(n, value) }), { min: 1, max: 6, optional: true });
  const turn = (value) => set({ arrives: value, arrives_on: value && faces });
  return at && fields.row(
    fields.number("Arrives in turn", arrives, turn, { min: 1, max: limits.turns, optional: true }),
    arrives ? [face("On a D6 from", 0), face("Up to", 1)] : [],
  );
}

function specialRules({ words }, piece, set, friends, at) {
  const { repair, errand } = piece;
  const optional = (label, key, limits) => fields.number(label, piece[key], (value) => set({ [key]: value }), { optional: true, ...limits });
  const part = (key, label, field, usual, limits) =>
    fields.number(label, piece[key][field] ?? usual, (value) => set({ [key]: { ...piece[key], [field]: value } }), limits);
  const repairer = friends.find((name) => sameName(repair?.by, name)) ?? null;
  return [
    fields.row(optional("Moves from turn", "moves_from", { min: 1 }), optional("Still from turn", "immobile_from", { min: 1 })),
    fields.row(optional("Stands left", "stands", { min: 1 }), optional("Exit points", "exit_points"),
      words.carriers.includes(piece.type) && optional("Loads a turn", "loads_per_turn")),
    fields.flags(
      fields.flag("A prize", piece.prize, (prize) => set({ prize })),
      fields.flag("Wins by exit", piece.wins_by_exit, (on) => set({ wins_by_exit: on })),
      fields.flag("Broken down", piece.status?.includes("immobile"), (on) => set({ status: toggled(piece.status, "immobile", on) })),
      fields.flag("Has an errand", errand, (on) => set({ errand: on && { at, points: 1 } })),
    ),
    (repair || piece.status?.includes("immobile")) && fields.row(
      fields.choice("Repaired by", repairer, [[null, "Nobody"], ...titled(friends, String)], (by) => set({ repair: by && { ...repair, by } })),
      repair ? [part("repair", "From", "within", 4, { step: "any" }), part("repair", "On a d10 of", "roll", 6, { min: 1, max: 10 })] : [],
    ),
    errand && fields.row(
      fields.point(errand.at, (moved) => set({ errand: { ...errand, at: moved } }), ["Errand east", "Errand north"]),
      part("errand", "Within", "within", 4, { step: "any" }),
      part("errand", "Worth", "points", 1, { min: 1 }),
    ),
  ];
}

const FORMS = { terrain: terrainForm, objectives: objectiveForm, exits: exitForm, red: pieceForm, white: pieceForm };

export function titleOf({ section, key }, item) {
  return section === "terrain" ? `${capital(item.kind)} (${key + 1})` : section === "exits" ? `Exit ${key + 1}` : key;
}

export function inspector(editor) {
  const { draft, selected: place } = editor;
  const set = (changes) => draft.change((copy) => assign(copy[place.section][place.key], changes));
  const move = (way) => () =>
    draft.change((copy) => {
      editor.selected = { ...place, key: reorder(copy, place, way) };
    });
  const [earlier, later] = place.section === "terrain" ? ["Lay under", "Lay over"] : ["List earlier", "List later"];
  return [
    FORMS[place.section](editor, draft.item(place), set, place),
    el("div.rw-actions", button(earlier, move(-1), { "data-key": "earlier" }), button(later, move(1), { "data-key": "later" }),
      button("Delete", () => discard(editor), { kind: "danger" })),
  ];
}

export function discard(editor) {
  const place = editor.selected;
  editor.selected = null;
  if (place) editor.draft.change((copy) => remove(copy, place));
}
