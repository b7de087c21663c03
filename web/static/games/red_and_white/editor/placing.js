// The editor's pointer: placing new things on the table, and moving and reshaping those on it.
import { clamp, sentence, svg } from "../../../ui.js";
import { box, distance, gapTo, inside, nearestOn, polyline, round, spanning, xy } from "../board/geometry.js";
import { screenSized } from "../board/labels.js";
import { SIDES, TERRAIN, typeName } from "../wording.js";
import { assign, positionOf } from "./draft.js";

const SIZES = { trench: [10, 2], breastwork: [8, 2], wire: [10, 1], buildings: [6, 4] }; // of an area that is only clicked
export const NEW_RIVER = 3; // inches wide
const GRIP = 14; // pixels

const cornersOf = ([west, south, east, north]) => [[west, south], [east, south], [east, north], [west, north]];
const handlesOf = (feature) => feature.line ?? cornersOf(feature.area);
const holds = (feature, at) =>
  feature.area ? inside(feature.area, at) : gapTo(feature.line, at) <= (feature.width ?? 2) / 2;

/** Move a thing, as far as the table lets it go. */
export function shift(scenario, { section, key }, by) {
  const item = scenario[section][key];
  const points = item.area || item.line ? handlesOf(item) : [item.at].filter(Boolean);
  if (!points.length) return;
  const allowed = by.map((step, axis) => {
    const values = points.map((point) => point[axis]);
    const least = -Math.min(...values);
    return clamp(step, least, Math.max(least, scenario.table[axis] - Math.max(...values)));
  });
  const moved = points.map(([x, y]) => [round(x + allowed[0]), round(y + allowed[1])]);
  assign(item, item.area ? { area: [...moved[0], ...moved[2]] } : item.line ? { line: moved } : { at: moved[0] });
}

export function outline(scenario, place, name, handles = false) {
  const item = scenario[place.section][place.key];
  if (place.section !== "terrain") {
    const [x, y] = SIDES.includes(place.section) ? positionOf(scenario, place.section, item) : item.at;
    return svg(`circle.${name}`, { cx: x, cy: -y, r: 1.6 });
  }
  const handle = (at) => screenSized(at, "rw-handle", svg("rect", { x: -5, y: -5, width: 10, height: 10 }));
  const shape = item.area ? svg(`rect.${name}`, box(item.area)) : svg(`path.${name}`, { d: polyline(item.line) });
  return [shape, handles ? handlesOf(item).map(handle) : null];
}

export class Placing {
  constructor(editor) {
    this.editor = editor;
    this.points = []; // of a line in the making
  }

  get scenario() {
    return this.editor.draft.scenario;
  }

  snap(at, step = 1) {
    return this.editor.table.within(at.map((value) => round(value, step)));
  }

  /** A train or a ship put down near its line goes onto it. */
  snapToLine(type, point) {
    const at = this.snap(point, 0.5);
    const lines = this.scenario.terrain.filter(({ kind }) => this.editor.vocabulary.routes_for[type]?.includes(kind));
    const [near] = lines.map(({ line }) => nearestOn(line, at)).sort((a, b) => distance(a, at) - distance(b, at));
    return near && distance(near, at) <= 3 ? near.map((value) => round(value)) : at;
  }

  /** The piece, exit or objective at a point. */
  markerAt(at) {
    const piece = this.editor.table.pieceAt(at);
    if (piece) return { section: piece.side, key: piece.name };
    const exit = this.scenario.exits.findIndex((way) => distance(way.at, at) < 1.3);
    const aim = Object.entries(this.scenario.objectives).find(([, objective]) => distance(objective.at, at) < 1.5);
    return exit >= 0 ? { section: "exits", key: exit } : aim && { section: "objectives", key: aim[0] };
  }

  featureAt(at) {
    const key = this.scenario.terrain.findLastIndex((feature) => holds(feature, at));
    return key < 0 ? null : { section: "terrain", key };
  }

  hover(at) {
    const { table, readout } = this.editor;
    readout.textContent = at ? this.snap(at, 0.5).join(", ") : "";
    const line = [...this.points, ...(at && this.points.length ? [this.snap(at)] : [])];
    const dots = this.points.map((point) => screenSized(point, "rw-handle", svg("circle", { r: 4 })));
    table.draw("preview", line.length > 0 && svg("path.rw-outline", { d: `M${line.map(xy).join("L")}` }), dots);
  }

  click(at) {
    const { tool } = this.editor;
    const marker = this.markerAt(at);
    if (tool.section === "terrain") return TERRAIN[tool.kind].line ? this.extend(this.snap(at)) : this.placeNew(at);
    const onPiece = SIDES.includes(marker?.section);
    if (!tool.section || (tool.section === "pieces" && onPiece))
      return this.editor.select(marker ?? this.featureAt(at));
    return this.placeNew(at);
  }

  /** A second click on a line's last point ends it. */
  extend(at) {
    const again = this.points.length > 0 && distance(this.points.at(-1), at) === 0;
    if (!again) this.points.push(at);
    if (again || this.points.length === this.editor.vocabulary.limits.points) return this.finish();
    this.hover(at);
    return this.editor.render();
  }

  finish() {
    const line = this.points;
    this.abandon();
    if (line.length > 1) this.addFeature({ line });
  }

  abandon() {
    this.points = [];
    this.hover(null);
    this.editor.render();
  }

  addFeature(shape) {
    const { kind } = this.editor.tool;
    this.editor.add("terrain", this.scenario.terrain.length, { kind, ...shape, ...(kind === "river" && { width: NEW_RIVER }) });
  }

  /** Lay the chosen thing at a point, in its usual size. */
  placeNew(at) {
    const { tool, draft, side } = this.editor;
    const [x, y] = this.snap(at);
    if (tool.section === "pieces") {
      const name = draft.freshName(`${sentence(side)} ${typeName(tool.kind)}`);
      this.editor.add(side, name, { type: tool.kind, at: this.snapToLine(tool.kind, at) });
    } else if (tool.section === "objectives")
      this.editor.add("objectives", draft.freshName("Objective"), { at: [x, y] });
    else if (tool.section === "exits") this.editor.add("exits", this.scenario.exits.length, { at: [x, y] });
    else if (TERRAIN[tool.kind].line)
      this.addFeature({
        line: [[0, y], [this.scenario.table[0], y]],
      });
    else {
      const [width, depth] = SIZES[tool.kind] ?? [8, 6];
      const corner = this.snap(
        [x - width / 2, y - depth / 2].map((value, axis) => Math.min(value, this.scenario.table[axis] - 1)),
      );
      this.addFeature({ area: [...corner, ...this.snap([corner[0] + width, corner[1] + depth])] });
    }
  }

  grab(start) {
    const { tool, selected, draft, table } = this.editor;
    if (tool.section === "terrain") return TERRAIN[tool.kind].line ? null : this.drawing(this.snap(start));
    const feature = selected?.section === "terrain" && draft.item(selected);
    const handle = feature ? handlesOf(feature).findIndex((at) => distance(at, start) * table.scale < GRIP) : -1;
    if (handle >= 0)
      return this.dragging(selected, (scenario, at) => this.reshape(scenario.terrain[selected.key], handle, at));
    const marker = this.markerAt(start);
    if (marker) return this.dragging(marker, (scenario, at) => this.carry(scenario[marker.section][marker.key], at));
    const slide = (scenario, at) =>
      shift(scenario, selected, at.map((value, axis) => Math.round(value - start[axis])));
    return feature && holds(feature, start) ? this.dragging(selected, slide) : null;
  }

  carry(item, at) {
    assign(item, { at: this.snapToLine(item.type, at), aboard: undefined, attached_to: undefined });
  }

  reshape(feature, handle, at) {
    if (feature.line) feature.line[handle] = this.snap(at);
    else feature.area = this.sized(cornersOf(feature.area)[(handle + 2) % 4], at);
  }

  /** The area from a corner to a point, at least an inch each way. */
  sized(corner, at) {
    const far = this.snap(at).map((value, axis) => {
      if (value !== corner[axis]) return value;
      return value + (value + 1 <= this.scenario.table[axis] ? 1 : -1);
    });
    return spanning(corner, far);
  }

  drawing(corner) {
    const { table, readout } = this.editor;
    return {
      move: (at) => {
        const area = this.sized(corner, at);
        readout.textContent = `${area[2] - area[0]}" by ${area[3] - area[1]}"`;
        table.draw("preview", svg("rect.rw-outline", box(area)));
      },
      drop: (at) => {
        this.abandon();
        this.addFeature({ area: this.sized(corner, at) });
      },
      cancel: () => this.abandon(),
    };
  }

  /** Show `edit` on a copy while the pointer moves, and make it when it is let go. */
  dragging(place, edit) {
    const { editor } = this;
    return {
      move: (at) => {
        const copy = structuredClone(this.scenario);
        edit(copy, at);
        editor.selected = place;
        editor.readout.textContent = this.snap(at, 0.5).join(", ");
        editor.draw(copy);
      },
      drop: (at) => editor.draft.change((scenario) => edit(scenario, at)),
      cancel: () => editor.render(),
    };
  }
}
