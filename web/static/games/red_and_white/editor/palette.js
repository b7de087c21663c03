// The editor's palette of things to lay, and its list of those laid.
import { el, sentence, svg } from "../../../ui.js";
import { thumbnail } from "../board/pieces.js";
import { action } from "../panels/fields.js";
import { swatch } from "../panels/key.js";
import { SIDES, TERRAIN, typeName } from "../wording.js";
import { titleOf } from "./forms.js";

const glyph = (d) => svg("svg.rw-glyph", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));

export function palette(editor) {
  const { tool, side, vocabulary } = editor;
  const pick = (label, picture, section, kind) =>
    action([picture, el("span", label)], () => editor.choose({ section, kind }), {
      "aria-pressed": tool.section === section && tool.kind === kind,
      "data-key": label,
      title: TERRAIN[kind]?.about,
    });
  const army = (name) =>
    action(sentence(name), () => editor.choose(tool, name), {
      "aria-pressed": side === name,
      "data-key": name,
      "aria-label": `${sentence(name)} forces`,
    });
  return [
    el(
      "div.rw-grid-of-tools",
      pick("Select", glyph("M7,3V19L11,15L14,21L16,20L13.5,14H19Z")),
      pick("Objective", glyph("M7,22V3L19,7.5L7,12"), "objectives", "objective"),
      pick("Exit", glyph("M13,4H4V20H13M9,12H21L17,8M21,12L17,16"), "exits", "exit"),
    ),
    el("h3", "Terrain"),
    el("div.rw-grid-of-tools", Object.keys(TERRAIN).map((kind) => pick(sentence(kind), swatch(kind), "terrain", kind))),
    el("div.rw-armies", el("h3", "Forces"), SIDES.map(army)),
    el(
      "div.rw-grid-of-tools",
      Object.keys(vocabulary.types).map((type) => pick(typeName(type), thumbnail({ type, side }), "pieces", type)),
    ),
  ];
}

/** How to use the chosen tool, with a way to do without a pointer. */
export function guide({ tool, placing, draft }) {
  if (!tool.section)
    return el(
      "p.rw-guide",
      "Pick terrain or a unit on the left, and lay it on the table. Click a thing to change it, and drag to move it.",
    );
  const line = TERRAIN[tool.kind]?.line;
  const how = line
    ? "Click each point along it, and the last one twice."
    : tool.section === "terrain"
      ? "Drag from corner to corner, or click."
      : "Click the table.";
  const act = placing.points.length
    ? action("Finish the line", () => placing.finish(), { kind: "primary" })
    : action("Add in the middle", () => placing.placeNew(draft.scenario.table.map((size) => size / 2)), {
        "data-key": "add",
      });
  return el("div.rw-tool-guide", el("p", el("b", `${typeName(tool.kind)}. `), how), act);
}

export function contents(editor) {
  const { scenario } = editor.draft;
  const list = (title, ...sections) => {
    const rows = sections.flatMap((section) =>
      Object.entries(scenario[section]).map(([name, item]) => {
        const place = { section, key: Array.isArray(scenario[section]) ? Number(name) : name };
        const picture = item.type ? thumbnail({ type: item.type, side: section }) : null;
        return action([picture, el("span", titleOf(place, item))], () => editor.select(place), {
          "data-key": `${section}.${name}`,
        });
      }),
    );
    return el("details", { "data-key": title }, el("summary", `${title} (${rows.length})`), el("div.rw-list", rows));
  };
  return el(
    "div.rw-more",
    list("Red", "red"),
    list("White", "white"),
    list("Terrain", "terrain"),
    list("Objectives and exits", "objectives", "exits"),
  );
}
