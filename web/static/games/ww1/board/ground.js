// The map itself: land and sea, who holds what, the front, and which places are picked out.
import { svg } from "../../../ui.js";
import { shape } from "./icons.js";

const pattern = (id, side, turn, ...marks) =>
  svg(
    "pattern",
    { id, width: side, height: side, patternUnits: "userSpaceOnUse", patternTransform: `rotate(${turn})` },
    marks,
  );

function patterns() {
  return svg(
    "defs",
    pattern("ww-contested", 30, 45, svg("rect", { width: 11, height: 30, fill: "#8f2a20", opacity: 0.33 })),
    pattern(
      "ww-closed",
      30,
      45,
      svg("path", { d: "M15 0V30M0 15H30", stroke: "#3a2a20", "stroke-width": 2.5, opacity: 0.35 }),
    ),
    pattern("ww-shared", 28, 45, svg("circle", { cx: 14, cy: 14, r: 5.5, fill: "#6b4226", opacity: 0.45 })),
    pattern(
      "ww-waste",
      46,
      20,
      svg("path", { d: "M6 8h3M29 17h3M14 33h3M38 40h3", stroke: "#9a8657", "stroke-width": 3 }),
    ),
  );
}

export function drawGround(setup) {
  const { map, places } = setup;
  const names = Object.keys(places);
  const atSea = (name) => Boolean(places[name].sea);
  const joined = (test) =>
    map.borders
      .filter(({ between }) => test(...between))
      .map(({ path }) => path)
      .join("");
  const line = (kind, test) => svg(`path.ww-line.ww-${kind}`, { d: joined(test) });
  const isCoast = (a, b) => atSea(a) !== atSea(b);
  const inland = (a, b) => !atSea(a) && !atSea(b);
  const foreign = (a, b) => inland(a, b) && (!places[a].owner || places[a].owner !== places[b].owner);
  const outline = (name, kind) => svg(`path.${kind}`, { d: map.places[name].path });

  const shapes = new Map(names.map((name) => [name, outline(name, atSea(name) ? "ww-sea" : "ww-land")]));
  for (const [name, path] of shapes) path.dataset.place = name;
  const [textures, picked] = [svg("g.ww-inert"), svg("g.ww-inert")];
  const front = svg("path.ww-line.ww-front");
  const hover = svg("path.ww-hover.ww-inert");
  const root = svg(
    "g",
    patterns(),
    names.filter(atSea).map((name) => shapes.get(name)),
    line("shoal", isCoast),
    line("shallows", isCoast),
    line("zones", (a, b) => atSea(a) && atSea(b)),
    names.filter((name) => !atSea(name)).map((name) => shapes.get(name)),
    textures,
    line("provinces", inland),
    line("frontiers", foreign),
    line("coast", isCoast),
    front,
    changedBorders(setup),
    picked,
    hover,
    svg("rect.ww-frame", { width: map.width, height: map.height }),
    bases(setup),
  );

  let drawn = "";
  function update(view) {
    const holdings = JSON.stringify([view.control, view.status]);
    if (holdings === drawn) return;
    drawn = holdings;
    const covers = [];
    for (const name of names.filter((name) => !atSea(name))) {
      const status = view.status[name];
      shapes.get(name).setAttribute("class", `ww-land ww-${tintOf(setup, view, name)} ww-is-${status}`);
      if (["contested", "closed", "shared", "impassable"].includes(status))
        covers.push(outline(name, `ww-cover-${status}`));
    }
    textures.replaceChildren(...covers);
    const camp = (name) => (view.status[name] === "held" ? setup.powers[view.control[name]].side : view.status[name]);
    const warring = [...Object.keys(setup.sides), "contested"];
    const faces = (a, b) => camp(a) !== camp(b) && warring.includes(camp(a)) && warring.includes(camp(b));
    front.setAttribute("d", joined((a, b) => inland(a, b) && faces(a, b)));
  }

  return {
    root,
    update,
    hover: (name) => hover.setAttribute("d", name ? map.places[name].path : ""),
    /** Outline places: a list of [name, kind]. */
    pick: (picks) => picked.replaceChildren(...picks.map(([name, kind]) => outline(name, `ww-pick-${kind}`))),
  };
}

function tintOf(setup, view, name) {
  const status = view.status[name];
  if (status === "aligned") return setup.places[name].aligned;
  return (["contested", "shared"].includes(status) ? setup.places[name].owner : view.control[name]) ?? "nobody";
}

const borderOf = (map, a, b) => map.borders.find(({ between }) => between.includes(a) && between.includes(b));

/** A small thing that keeps its size on the screen. */
export const pin = ([x, y], attributes, ...children) =>
  svg("g", { transform: `translate(${x} ${y})`, ...attributes }, svg("g.ww-sized", children));

function bases({ map, bases, canal }) {
  const spot = (land, zone) => borderOf(map, land, zone)?.middle ?? halfway(map, land, zone);
  const lock = borderOf(map, ...canal.zones);
  return svg(
    "g.ww-inert",
    bases.map(([land, zone]) =>
      pin(
        spot(land, zone),
        { class: "ww-base" },
        svg("circle", { r: 6 }),
        svg("g", { transform: "scale(.72)" }, shape("anchor", -6, -6)),
      ),
    ),
    lock &&
      pin(
        lock.middle,
        { class: "ww-canal" },
        svg("path", { d: "M-5-2H5M-5 2H5" }),
        svg("text", { x: -18, y: 3 }, "Suez"),
      ),
  );
}

const halfway = (map, a, b) => map.places[a].anchor.map((value, axis) => (value + map.places[b].anchor[axis]) / 2);

/** A scenario's own map: a barred line where a border is gone, and a bridge where one is added. */
function changedBorders({ map, places }) {
  const passable = (name) => !places[name].impassable;
  const removed = map.borders.filter(
    ({ between: [a, b] }) => passable(a) && passable(b) && !places[a].near.includes(b),
  );
  const bridges = Object.entries(places).flatMap(([a, { near }]) =>
    near.filter((b) => a < b && !borderOf(map, a, b)).map((b) => [a, b]),
  );
  const sign = (point, text) =>
    pin(point, { class: "ww-sign" }, svg("circle", { r: 5 }), svg("text", { y: 3.5 }, text));
  return svg(
    "g.ww-inert",
    removed.map(({ path, middle }) => [svg("path.ww-line.ww-removed", { d: path }), sign(middle, "×")]),
    bridges.map(([a, b]) => [
      svg("path.ww-line.ww-bridge", { d: `M${map.places[a].anchor}L${map.places[b].anchor}` }),
      sign(halfway(map, a, b), "+"),
    ]),
  );
}
