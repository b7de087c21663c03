// The editor's forms: one for the battle, and one for each kind of thing on the table.
import { el, sentence } from "../../../ui.js";
import { centre } from "../board/geometry.js";
import * as fields from "../panels/fields.js";
import { SIDES, TERRAIN, typeName } from "../wording.js";
import { assign, remove, reorder } from "./draft.js";
import { alsoKept, nameField, titled, toggled } from "./form-parts.js";
import { pieceForm } from "./piece-form.js";
import { NEW_RIVER } from "./placing.js";

const EDGES = ["north", "east", "south", "west"];

export function battleForm({ draft, vocabulary: { limits, editions } }) {
  const { scenario } = draft;
  const set = (changes) => draft.change((copy) => assign(copy, changes));
  const size = (label, axis, max) =>
    fields.number(label, scenario.table[axis], (value) => set({ table: scenario.table.with(axis, value) }), {
      min: limits.least_table,
      max,
    });
  const home = (side) =>
    fields.choice(`${sentence(side)}'s home edge`, scenario.home[side], titled(EDGES), (edge) =>
      set({ home: { ...scenario.home, [side]: edge } }),
    );
  return [
    fields.text("Title", scenario.title, (title) => set({ title }), { maxlength: 200 }),
    fields.text("The situation", scenario.about, (about) => set({ about: about || undefined }), {
      long: true,
      maxlength: 2000,
      rows: 3,
    }),
    fields.row(
      size("Width", 0, limits.width),
      size("Depth", 1, limits.depth),
      fields.number("Turns", scenario.turns, (turns) => set({ turns }), { min: 1, max: limits.turns }),
    ),
    fields.row(SIDES.map(home)),
    fields.choice("Edition of the house rules", String(scenario.edition ?? 1), Object.entries(editions), (edition) =>
      set({ edition: Number(edition) }),
    ),
    alsoKept(scenario),
  ];
}

function terrainForm(editor, feature, set) {
  const { kind, area, line, width } = feature;
  const kinds = Object.keys(TERRAIN).filter((other) => TERRAIN[other].line === Boolean(line));
  const widths = { min: editor.vocabulary.limits.least_river, max: editor.vocabulary.limits.width, step: "any" };
  const edge = (label, n) =>
    fields.number(label, area[n], (value) => set({ area: area.with(n, value) }), fields.INCHES);
  const bend = (at, n) => {
    const next = line[n + 1] ?? line[n - 1];
    const added = line.toSpliced(Math.min(n + 1, line.length - 1), 0, centre([...at, ...next]));
    return fields.row(
      fields.point(at, (moved) => set({ line: line.with(n, moved) }), [`Point ${n + 1} east`, `Point ${n + 1} north`]),
      fields.action("+", () => set({ line: added }), {
        "data-key": `add ${n}`,
        "aria-label": `Add a bend by point ${n + 1}`,
        disabled: line.length >= editor.vocabulary.limits.points,
      }),
      fields.action("−", () => set({ line: line.toSpliced(n, 1) }), {
        "data-key": `remove ${n}`,
        "aria-label": `Remove point ${n + 1}`,
        disabled: line.length < 3,
      }),
    );
  };
  return [
    fields.row(
      fields.choice("Kind", kind, titled(kinds), (other) =>
        set({ kind: other, width: other === "river" ? NEW_RIVER : undefined }),
      ),
      kind === "river" && fields.number("Width", width, (value) => set({ width: value }), widths),
    ),
    el("p.rw-fact", TERRAIN[kind].about),
    area ? fields.row(["West", "South", "East", "North"].map(edge)) : line.map(bend),
  ];
}

function objectiveForm(editor, objective, set, place) {
  const most = editor.vocabulary.limits.score;
  return [
    nameField(editor, place),
    fields.row(fields.point(objective.at, (at) => set({ at }))),
    fields.row(
      fields.number("Points", objective.value ?? editor.vocabulary.defaults.objective.value, (value) => set({ value }), { min: 1, max: most }),
      fields.choice("Held by", objective.held_by ?? null, fields.HOLDERS, (side) => set({ held_by: side })),
    ),
  ];
}

function exitForm({ vocabulary }, exit, set) {
  const type = (kind) =>
    fields.flag(typeName(kind), exit.types?.includes(kind), (on) => set({ types: toggled(exit.types, kind, on) }));
  return [
    fields.row(
      fields.point(exit.at, (at) => set({ at })),
      fields.choice("For", exit.side ?? null, [[null, "Both sides"], ...titled(SIDES)], (side) => set({ side })),
    ),
    el("p.rw-fact", "Only for these types; with none ticked, for all:"),
    fields.flags(
      Object.keys(vocabulary.types)
        .filter((kind) => kind !== "leader")
        .map(type),
    ),
  ];
}

const FORMS = { terrain: terrainForm, objectives: objectiveForm, exits: exitForm, red: pieceForm, white: pieceForm };

export function titleOf({ section, key }, item) {
  return section === "terrain" ? `${sentence(item.kind)} (${key + 1})` : section === "exits" ? `Exit ${key + 1}` : key;
}

export function thingForm(editor) {
  const { draft, selected: place } = editor;
  const set = (changes) => draft.change((copy) => assign(copy[place.section][place.key], changes));
  const move = (way) => () =>
    draft.change((copy) => {
      editor.selected = { ...place, key: reorder(copy, place, way) };
    });
  const [earlier, later] = place.section === "terrain" ? ["Lay under", "Lay over"] : ["List earlier", "List later"];
  return [
    FORMS[place.section](editor, draft.item(place), set, place),
    el(
      "div.rw-actions",
      fields.action(earlier, move(-1), { "data-key": "earlier" }),
      fields.action(later, move(1), { "data-key": "later" }),
      fields.action("Delete", () => discard(editor), { kind: "danger", "data-key": "delete" }),
    ),
  ];
}

export function discard(editor) {
  const place = editor.selected;
  editor.selected = null;
  if (place) editor.draft.change((copy) => remove(copy, place));
}
