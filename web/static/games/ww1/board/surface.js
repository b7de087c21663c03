// The map on the stage: its layers, the camera, and picking places by pointer or keyboard.
import { panZoom, svg } from "../../../ui.js";
import { size } from "../wording.js";
import { drawGround } from "./ground.js";
import { arrow } from "./overlays.js";
import { drawStacks } from "./pieces.js";

const READABLE = 0.29; // pixels to a unit of the map, at which the stacks have their nominal size
const DISTANT = 0.62; // of that, below which they show only their totals
const NARROW = 600; // pixels
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function drawSurface(setup, { onpick, onpoint }) {
  const { map } = setup;
  const settled = performance.now() + 1000; // by when the stage has its size
  const [ground, stacks] = [drawGround(setup), drawStacks(setup)];
  const [arrows, plannedMove] = [svg("g.ww-inert"), svg("g.ww-inert")];
  const root = svg("svg.ww-map", { role: "group", "aria-label": "The map" }, ground.root, arrows, plannedMove, stacks.root);
  const camera = panZoom(root, { x: 0, y: 0, width: map.width, height: map.height }, { onchange: resize });
  const placeOf = (event) => event.target.closest("[data-place]")?.dataset.place;
  let [cursor, zoom, restyling] = [null, null, null];

  function resize(scale) {
    if (scale === zoom) return;
    // Restyling every stack is slow, so during a pinch or a roll of the wheel it waits.
    clearTimeout(restyling);
    const gradual = zoom && Math.abs(Math.log(scale / zoom)) < 0.3 && performance.now() > settled;
    zoom = scale;
    if (gradual) restyling = setTimeout(restyle, 120, scale);
    else restyle(scale);
  }

  /** Stacks shrink and grow more slowly than the map. From afar, they show only their totals. */
  function restyle(scale) {
    const size = (scale / READABLE) ** (scale < READABLE ? 0.55 : 0.4) / scale;
    const distant = scale < READABLE * DISTANT;
    stacks.space(distant ? null : size);
    root.style.setProperty("--ww-size", size.toFixed(2));
    root.style.setProperty("--ww-pixel", `${(1 / scale).toFixed(2)}px`);
    root.classList.toggle("ww-distant", distant);
  }

  function show(name) {
    const [x, y, width, height] = map.views[name] ?? [0, 0, map.width, map.height];
    camera.show({ x, y, width, height });
  }

  function isInside([x, y], box, margin) {
    return (
      x > box.x + margin && x < box.x + box.width - margin && y > box.y + margin && y < box.y + box.height - margin
    );
  }

  /** Moves the view only if a place is out of it, and back over Europe if that will do. */
  function reveal(name, margin = 90) {
    const { anchor } = map.places[name];
    const { width, height } = root.viewBox.baseVal;
    if (isInside(anchor, root.viewBox.baseVal, margin)) return;
    const [left, top, across, down] = map.views.Europe;
    const around = ([x, y]) => ({ x: x - width / 2, y: y - height / 2, width, height });
    const home = around([left + across / 2, top + down / 2]);
    camera.show(isInside(anchor, home, 90) ? home : around(anchor));
  }

  /** Closes in on these places, if the whole of Europe would show them smaller. */
  function frame(names, margin) {
    const [xs, ys] = [0, 1].map((axis) => names.map((name) => map.places[name].anchor[axis]));
    const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
    const [width, height] = [Math.max(...xs) + margin - x, Math.max(...ys) + margin - y];
    if (names.length && width < map.views.Europe[2] && height < map.views.Europe[3]) camera.show({ x, y, width, height });
  }

  /** On a phone, the stacks are mere totals until the view closes in. */
  function focus(name) {
    if (root.clientWidth < NARROW && zoom < READABLE * DISTANT) frame([name], root.clientWidth / READABLE / 1.5);
    else reveal(name, 30);
  }

  function isLowerLeft(name) {
    const [{ x, y, height }, [u, v] = []] = [root.viewBox.baseVal, map.places[name]?.anchor];
    return (u - x) * zoom < 350 && (y + height - v) * zoom < 340;
  }

  function setCursor(name) {
    stacks.block(cursor)?.setAttribute("tabindex", -1);
    stacks.block((cursor = name)).setAttribute("tabindex", 0);
  }

  function neighbour([right, down]) {
    const [x, y] = map.places[cursor].anchor;
    const effort = (name) => {
      const [u, v] = [map.places[name].anchor[0] - x, map.places[name].anchor[1] - y];
      const ahead = u * right + v * down;
      return ahead > 0 ? ahead + 2 * Math.abs(u * down - v * right) : Infinity;
    };
    return Object.keys(map.places).reduce((best, name) => (effort(name) < effort(best) ? name : best), cursor);
  }

  root.addEventListener("click", (event) => placeOf(event) && onpick(placeOf(event)));
  root.addEventListener("pointerover", (event) => onpoint(placeOf(event)));
  root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && onpoint(null));
  root.addEventListener("focusin", (event) => {
    if (!placeOf(event)) return;
    setCursor(placeOf(event));
    onpoint(cursor);
    if (event.target.matches(":focus-visible")) reveal(cursor);
  });
  root.addEventListener("keydown", (event) => {
    if (event.key === "Enter" || event.key === " ") onpick(cursor);
    else if (event.key in ARROWS && !event.shiftKey)
      stacks.block(neighbour(ARROWS[event.key])).focus({ preventScroll: true });
    else return;
    event.preventDefault();
  });

  let drawn = new Set();
  function drawMoves(moves, pace) {
    const draw = ({ key, power, from, to, afloat, units }) => {
      const path = arrow(map, from, to, size(units), `ww-${power}${afloat ? ".ww-afloat" : ""}`);
      if (pace && !drawn.has(key))
        path.animate({ clipPath: ["inset(-20% 100% -20% 0)", "inset(-20% 0 -20% 0)"] }, pace);
      return path;
    };
    arrows.replaceChildren(...moves.map(draw));
    drawn = new Set(moves.map(({ key }) => key));
  }

  const drawPlannedMoves = (moves) => plannedMove.replaceChildren(...moves.map((ends) => arrow(map, ...ends, 9, "ww-course")));
  setCursor(Object.values(setup.powers)[0].capital);
  show("Europe");
  return {
    root,
    ground,
    stacks,
    controls: camera.controls,
    show,
    reveal,
    frame,
    focus,
    isLowerLeft,
    setCursor,
    drawMoves,
    drawPlannedMoves,
  };
}
