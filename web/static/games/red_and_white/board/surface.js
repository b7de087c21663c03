// The table on the screen, for the board and the editor alike: layers, counters, and the pointer.
import { clamp, el, panZoom, svg } from "../../../ui.js";
import { distance, translate, xy } from "./geometry.js";
import { drawGround, FRAME } from "./ground.js";
import { drawLabels, pill, screenSized } from "./labels.js";
import { badges, counter } from "./pieces.js";

const LAYERS = [
  "ground",
  "wire",
  "sight",
  "goals",
  "reach",
  "areas",
  "marks",
  "pieces",
  "badges",
  "labels",
  "odds",
  "preview",
];
const CLIPPED = ["sight", "reach", "areas"];
const DRAG_FROM = 6; // pixels
const NARROW = 600; // pixels
const EXIT_LABEL = 24; // pixels above its point

/** Names grow a little as the player zooms in. */
const lettering = (scale) => clamp(scale / 18, 1, 1.3);

/** Where each piece is drawn. Leaders and passengers ride at the edge of what carries them. */
function counterPositions(pieces) {
  const seats = new Map();
  const seat = (piece) => {
    if (seats.has(piece)) return seats.get(piece);
    const host = pieces.find(({ id }) => id === piece.carrier);
    const leader = piece.type === "leader";
    let place = { at: piece.at, size: 1 };
    seats.set(piece, place); // a draft may make a piece ride in itself
    if (host) {
      const { at, size } = seat(host);
      const riders = pieces.filter(({ carrier, type }) => carrier === host.id && type !== "leader");
      const n = riders.indexOf(piece);
      const [dx, dy] = leader ? [-0.85, 0.85] : [-0.55 + 1.15 * (n % 3), -1.5 - 1.15 * Math.floor(n / 3)];
      place = { at: [at[0] + dx * size, at[1] + dy * size], size: size * (leader ? 0.75 : 0.55) };
    }
    seats.set(piece, place);
    return place;
  };
  return pieces.map((piece) => {
    const { at, size } = seat(piece);
    return { ...piece, at, size, radius: size * (piece.type === "leader" ? 0.7 : 1) };
  });
}

export class Table {
  /** `pointer` has hover(at), click(at, event), and grab(at), which gives {move, drop, cancel} or null. */
  constructor(label, pointer) {
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, svg(`g.rw-layer-${name}`)]));
    for (const name of CLIPPED) this.layers[name].setAttribute("clip-path", "url(#rw-cloth)");
    this.label = label;
    this.element = el("div.rw-table");
    this.controls = el("div.rw-zoom");
    this.nodes = new Map();
    this.counters = [];
    this.objectives = [];
    this.exits = [];
    this.rings = []; // ranges and areas to name, each {at, radius, text}
    this.onview = () => {};
    this.listen(pointer);
    this.watcher = new ResizeObserver(() => this.rescale());
    this.watcher.observe(this.element);
  }

  setGround(scenario) {
    this.draw("ground", drawGround(scenario));
    const homes = Object.values(scenario.home);
    if (String([scenario.table, homes]) === this.shape) return;
    Object.assign(this, { size: scenario.table, shape: String([scenario.table, homes]) });
    const [width, depth] = this.size;
    const margin = (...edges) => FRAME + (edges.some((edge) => homes.includes(edge)) ? 1.4 : 0.4);
    const [x, y] = [margin("west", "east"), margin("south", "north")];
    const bounds = { x: -x, y: -depth - y, width: width + 2 * x, height: depth + 2 * y };
    this.svg = svg("svg", { role: "application", tabindex: 0, "aria-label": this.label }, Object.values(this.layers));
    this.element.querySelector(":scope > svg")?.remove();
    this.element.prepend(this.svg);
    this.scale = 0;
    this.view = panZoom(this.svg, bounds, { maxZoom: 6, onchange: () => this.rescale() });
    this.controls.replaceChildren(this.view.controls);
    this.rescale();
  }

  /** On a phone the whole table would be too small to play on, so it opens at the screen's width. */
  fillNarrowScreen() {
    const [width, depth] = this.size;
    if (this.element.clientWidth < NARROW) this.view.show({ x: -1, y: -depth / 2, width: Math.min(width, 48) + 2, height: 1 });
  }

  draw(layer, ...children) {
    this.layers[layer].replaceChildren(...children.flat(Infinity).filter(Boolean));
  }

  rescale() {
    const scale = this.svg?.getScreenCTM()?.a;
    if (scale && scale !== this.scale) {
      this.scale = scale;
      this.svg.style.setProperty("--px", 1 / scale);
      this.svg.style.setProperty("--badge", clamp(19 / scale, 0.9, 1.45));
      this.layers.labels.style.setProperty("--px", lettering(scale) / scale);
      this.relabel();
    }
    this.onview();
  }

  relabel() {
    if (this.scale) this.draw("labels", drawLabels({ ...this, scale: this.scale / lettering(this.scale) }));
  }

  setGoals(objectives, exits, holding) {
    Object.assign(this, { objectives, exits, holding });
    const objective = ({ at, holder }) =>
      svg(
        `g.rw-objective.rw-${holder ?? "neutral"}`,
        { transform: translate(at) },
        svg("circle.rw-zone", { r: holding }),
        svg("path.rw-flag", { d: "M-.25,.7V-.7L.65,-.35L-.25,0" }),
      );
    const exit = ({ at }) => screenSized(at, "rw-exit", svg("circle", { r: 4 }), pill("Exit", 0, -EXIT_LABEL));
    this.draw("goals", objectives.map(objective), exits.map(exit));
  }

  /** Each piece has an id, `names` for its label and `classes`. They slide for `pace` ms. */
  setPieces(pieces, pace = 0) {
    this.counters = counterPositions(pieces);
    this.element.style.setProperty("--pace", `${pace}ms`);
    for (const [id, nodes] of this.nodes) {
      if (pieces.some((piece) => piece.id === id)) continue;
      for (const node of nodes) node.remove();
      this.nodes.delete(id);
    }
    for (const piece of this.counters) this.setPiece(piece);
    const small = this.counters.filter(({ radius }) => radius < 1).sort((a, b) => b.radius - a.radius);
    const top = small.map(({ id }) => this.nodes.get(id)[0]);
    const last = [...this.layers.pieces.children].slice(-top.length);
    if (top.some((node, n) => node !== last[n])) this.layers.pieces.append(...top);
    this.relabel();
  }

  setPiece({ id, at, size, classes, ...piece }) {
    // Badges have a layer of their own, so that no neighbour hides them.
    const { pieces, badges: above } = this.layers;
    if (!this.nodes.has(id)) this.nodes.set(id, [pieces.appendChild(svg("g")), above.appendChild(svg("g.rw-piece"))]);
    const [node, markers] = this.nodes.get(id);
    node.setAttribute("class", ["rw-piece", ...classes.filter(Boolean)].join(" "));
    node.dataset.name = piece.name;
    node.style.transform = `translate(${xy(at).replace(",", "px,")}px) scale(${size / 20})`;
    markers.style.transform = node.style.transform;
    const signature = JSON.stringify(piece);
    if (node.signature === signature) return;
    node.signature = signature;
    node.replaceChildren(svg("circle.rw-halo", { r: piece.type === "leader" ? 19 : 26 }), counter(piece));
    markers.replaceChildren(badges(piece));
  }

  /** The counter under a point. A fingertip gets some slack, and small counters lie on top. */
  pieceAt(at) {
    const slack = 12 / this.scale;
    const miss = (piece) => distance(piece.at, at) / Math.max(piece.radius * 1.1, slack);
    return this.counters.filter((piece) => miss(piece) <= 1).sort((a, b) => miss(a) - miss(b))[0];
  }

  /** The numbers of the exits whose point or label is under a point. */
  exitsAt(point) {
    const on = ({ at }) => {
      const [across, up] = point.map((value, axis) => (value - at[axis]) * this.scale);
      return distance(at, point) <= 1 || (Math.abs(across) <= 20 && up >= -12 && up <= EXIT_LABEL + 10);
    };
    return this.exits.flatMap((exit, n) => (on(exit) ? [n] : []));
  }

  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [x, -y];
  }

  /** A point of the table, in pixels from the corner of its element. */
  pixelsOf([x, y]) {
    const point = new DOMPoint(x, -y).matrixTransform(this.svg.getScreenCTM());
    const { left, top } = this.element.getBoundingClientRect();
    return [point.x - left, point.y - top];
  }

  within = ([x, y]) => [clamp(x, 0, this.size[0]), clamp(y, 0, this.size[1])];

  /** Pan to a point if the player has zoomed in elsewhere. */
  reveal(at) {
    const [x, y] = this.pixelsOf(at);
    const { clientWidth: across, clientHeight: down } = this.element;
    if (!this.scale || (x > 8 && y > 8 && x < across - 8 && y < down - 8)) return;
    const [width, height] = [across / this.scale, down / this.scale];
    this.view.show({ x: at[0] - width / 2, y: -at[1] - height / 2, width, height });
  }

  listen(pointer) {
    const onTable = (event) => this.svg?.contains(event.target);
    this.element.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch" && !event.buttons) pointer.hover(onTable(event) ? this.pointOf(event) : null);
    });
    this.element.addEventListener("pointerleave", () => this.drag || pointer.hover(null));
    this.element.addEventListener("click", (event) => {
      if (onTable(event) && !this.dragged) pointer.click(this.pointOf(event), event);
    });
    const grab = (event) => {
      if (!event.isPrimary) return this.endDrag();
      this.dragged = false;
      const drag = onTable(event) && event.button === 0 && pointer.grab(this.pointOf(event));
      if (!drag) return undefined;
      event.grabbed = true; // the view is not to follow this pointer, unless a second joins it
      return this.follow(event, drag);
    };
    this.element.addEventListener("pointerdown", grab, { capture: true });
  }

  follow(start, drag) {
    const listening = new AbortController();
    const on = (name, handler) => window.addEventListener(name, handler, { signal: listening.signal });
    this.drag = { ...drag, listening };
    on("pointermove", (event) => {
      this.dragged ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > DRAG_FROM;
      if (this.dragged) drag.move(this.pointOf(event));
    });
    on("pointerup", (event) => {
      const { left, right, top, bottom } = this.element.getBoundingClientRect();
      const over = left <= event.clientX && event.clientX <= right && top <= event.clientY && event.clientY <= bottom;
      this.endDrag(over ? this.pointOf(event) : null);
    });
    on("pointercancel", () => this.endDrag());
    on("keydown", (event) => event.key === "Escape" && this.endDrag());
  }

  endDrag(at = null) {
    const { drag } = this;
    this.drag = null;
    drag?.listening.abort();
    if (drag && this.dragged) at ? drag.drop(at) : drag.cancel();
  }

  destroy() {
    this.endDrag();
    this.watcher.disconnect();
  }
}
