// What stands in each place: its name and value, a plate of units for each power, and tags.
import { sum, svg } from "../../../ui.js";
import { addUnits, initial, inWords, KINDS, POWERS, size } from "../wording.js";
import { pin } from "./ground.js";
import { shape, symbolWidth } from "./icons.js";
import { spreadOut } from "./spacing.js";

// In pixels on the screen.
const ROW = 16;
const LINE = 11;
const TAB = 12;
const DIGIT = 6.4;
const LETTER = 5.3;

export function drawStacks(setup) {
  const capitals = new Set(Object.values(setup.powers).map(({ capital }) => capital));
  const blocks = new Map();
  for (const [name, { anchor }] of Object.entries(setup.map.places)) {
    blocks.set(name, pin(anchor, { class: "ww-block", role: "button", tabindex: -1, "data-place": name }));
  }
  const [drawn, boxes] = [new Map(), new Map()];
  let unitsPerPixel = null; // or null, when the map is too small for spacing to help

  function space(scale = unitsPerPixel) {
    unitsPerPixel = scale;
    const all = [...boxes.values()];
    const spots = scale ? spreadOut(all, scale) : all.map(({ anchor }) => anchor);
    [...boxes.keys()].forEach((name, index) => {
      const transform = `translate(${spots[index].join(" ")})`;
      if (blocks.get(name).getAttribute("transform") !== transform)
        blocks.get(name).setAttribute("transform", transform);
    });
  }

  /** `ready` has the places whose pieces can be picked up; `tags` a word or two for some places. */
  function update(view, ready, tags) {
    for (const [name, block] of blocks) {
      const status = setup.places[name].sea ? "sea" : view.status[name];
      const content = {
        name,
        status,
        value: setup.places[name].value,
        capital: capitals.has(name),
        holder: status === "aligned" ? setup.places[name].aligned : status === "held" ? view.control[name] : null,
        plates: platesIn(setup, view, name, ready.has(name)),
        tag: tags.get(name),
        widest: Math.max(74, Math.min(128, setup.map.places[name].room * 0.72)),
      };
      const key = JSON.stringify(content);
      if (drawn.get(name) === key) continue;
      drawn.set(name, key);
      const { parts, box } = laidOut(content);
      boxes.set(name, { ...box, anchor: setup.map.places[name].anchor });
      block.firstChild.replaceChildren(...parts);
      block.setAttribute("aria-label", ariaLabel(content));
    }
    space();
  }

  return { root: svg("g", [...blocks.values()]), update, space, block: (name) => blocks.get(name) };
}

function platesIn(setup, view, name, ready) {
  const plate = (power, units, kind = "") => ({
    power,
    units,
    kind,
    side: setup.powers[power].side,
    ready: ready && power === view.power && kind !== "landing",
  });
  const first = (power) => Number(power === view.control[name]);
  const forces = Object.entries(view.units[name] ?? {}).sort(([a], [b]) => first(b) - first(a));
  const plates = forces.map(([power, units]) => plate(power, units));
  if (view.arriving[name]) plates.push(plate(view.power, view.arriving[name], "landing"));
  const ships = view.ships.filter(({ zone }) => zone === name);
  for (const each of plates) each.damaged = ships.some((ship) => ship.power === each.power && ship.damaged);
  const aboard = {};
  for (const { power, kind, to } of ships.flatMap(({ cargo }) => cargo)) {
    if (!to) addUnits((aboard[power] ??= {}), { [kind]: 1 });
  }
  return [...plates, ...Object.entries(aboard).map(([power, units]) => plate(power, units, "cargo"))];
}

function ariaLabel({ name, status, holder, plates, tag }) {
  const state =
    { sea: "", held: `controlled by ${POWERS[holder]}`, aligned: `aligned with ${POWERS[holder]}` }[status] ?? status;
  const forces = plates.map(({ power, units, kind }) =>
    [POWERS[power], kind, inWords(units)].filter(Boolean).join(" "),
  );
  return [name, state, ...forces, tag?.text].filter(Boolean).join("; ");
}

/** The parts of a block, and the box that they fill. A passing tag is left out of the box. */
function laidOut(content) {
  const { holder, status, tag, plates, widest } = content;
  const lines = wrapped(content.name);
  const rows = plates.map((plate) => ({ plate, cells: cellsOf(plate, widest) }));
  const height = lines.length * LINE + 2 + sum(rows.map(({ cells }) => cells.height + 1.5));
  const top = -Math.max(height, LINE + ROW) / 2;
  const [near, far] = [svg("g.ww-near"), svg("g.ww-far")];
  const parts = [title(content, lines, top), near, far];
  let width = Math.max(...lines.map((line) => line.length)) * LETTER + 10;
  let y = top + lines.length * LINE + 2;
  if (holder && !plates.length) {
    parts.push(marker(holder, status, 0, y + 7));
    y += ROW - 2;
  } else if (holder && plates[0].power !== holder) {
    near.append(marker(holder, status, -width / 2 - 8, top + 5));
    width += 20;
  }
  rows.forEach(({ plate, cells }, index) => {
    near.append(fullPlate(plate, cells, y));
    y += cells.height + 1.5;
    far.append(totalPlate(plate, (index - rows.length / 2) * (ROW + 1)));
  });
  if (status === "closed" || status === "shared") {
    near.append(label({ text: status, kind: "treaty" }, y));
    y += 14;
  }
  if (tag) parts.push(label(tag, y));
  width = Math.max(width, ...rows.map(({ cells }) => cells.width));
  return { parts, box: { width, top, bottom: y + (tag?.kind === "fought" ? 14 : 0) } };
}

function wrapped(name) {
  const gaps = [...name.matchAll(/ /g)].map(({ index }) => index);
  if (name.length < 13 || !gaps.length) return [name];
  const cut = gaps.sort((a, b) => Math.abs(a - name.length / 2) - Math.abs(b - name.length / 2))[0];
  return [name.slice(0, cut), name.slice(cut + 1)];
}

function title({ status, value, capital }, lines, top) {
  const span = (line, index) =>
    svg("tspan", { x: 0, y: top + (index + 1) * LINE - 2 }, capital && !index ? `★${line}` : line);
  const worth = value > 0 && svg("tspan.ww-value", { dx: 2.5 }, String(value));
  return svg(`text.ww-name.ww-name-${capital ? "capital" : status}`, lines.map(span), worth);
}

const marker = (power, status, x, y) =>
  svg(
    `g.ww-marker.ww-${power}.ww-marker-${status}`,
    { transform: `translate(${x} ${y})` },
    svg("circle", { r: 6 }),
    svg("text", { y: 3 }, initial(power)),
  );

/** Where each kind goes on a plate, which takes a second row rather than grow too wide. */
function cellsOf({ units, damaged }, widest) {
  const cells = Object.entries(units).map(([kind, count]) => {
    const text = `${count}${damaged && KINDS[kind].takes_damage ? "*" : ""}`;
    return { kind, text, width: symbolWidth(kind) + text.length * DIGIT + 4 };
  });
  const length = (row) => row.reduce((total, { width }) => total + width, TAB + 2);
  const cut = cells.length > 2 && length(cells) > widest ? Math.ceil(cells.length / 2) : cells.length;
  const rows = [cells.slice(0, cut), cells.slice(cut)].filter((row) => row.length);
  rows.forEach((row, line) =>
    row.forEach((cell, n) => Object.assign(cell, { x: length(row.slice(0, n)), y: line * (ROW - 2) })),
  );
  return { cells, width: Math.max(...rows.map(length)), height: ROW + (rows.length - 1) * (ROW - 2) };
}

function frame({ power, side, kind, ready }, width, height, top, ...children) {
  const rx = side === "allies" ? 6 : 1;
  return svg(
    `g.ww-plate.ww-${power}${kind && ".ww-afloat"}${ready ? ".ww-ready" : ""}`,
    { transform: `translate(${-width / 2} ${top})` },
    ready && svg("rect.ww-halo", { x: -2, y: -2, width: width + 4, height: height + 4, rx: rx + 2 }),
    svg("rect.ww-face", { width, height, rx }),
    svg("text.ww-initial", { x: TAB / 2 + 0.7, y: height / 2 + 3.2 }, initial(power)),
    svg("path.ww-rule", { d: `M${TAB} 2V${height - 2}` }),
    children,
  );
}

function fullPlate(plate, { cells, width, height }, top) {
  const cell = ({ kind, text, x, y }) => [
    shape(kind, x, y + 2),
    svg("text.ww-count", { x: x + symbolWidth(kind) + 1.2, y: y + 12.2 }, text),
  ];
  return frame(plate, width, height, top, cells.flatMap(cell));
}

function totalPlate(plate, top) {
  const text = String(size(plate.units));
  return frame(plate, TAB + 7 + text.length * DIGIT, ROW, top, svg("text.ww-count", { x: TAB + 3, y: 12.2 }, text));
}

function label({ text, kind }, top) {
  const symbol = { battle: "swords", ship: "transport", fought: "swords" }[kind];
  const indent = symbol ? symbolWidth(symbol) * 0.8 + 3 : 0;
  const width = text.length * 5.6 + 9 + indent;
  return svg(
    `g.ww-tag.ww-tag-${kind}`,
    { transform: `translate(${-width / 2} ${top + 0.5})` },
    svg("rect", { width, height: 13.5, rx: 2 }),
    symbol && svg("g", { transform: "translate(4 2) scale(.8)" }, shape(symbol)),
    svg("text", { x: (width + indent) / 2, y: 10.2 }, text),
  );
}
