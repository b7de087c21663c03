// Panning and zooming an SVG element by its viewBox: wheel, drag, pinch and keys.
import { button } from "./controls.js";
import { el } from "./dom.js";

const DRAG = 5; // pixels, below which a press is a click
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Where the limits cross, the middle. */
export const clamp = (value, low, high) => (low > high ? (low + high) / 2 : Math.max(low, Math.min(high, value)));

export function panZoom(element, world, { maxZoom = 8, onchange } = {}) {
  let size = { width: 1000, height: 700 };
  let wanted = world; // shown again at each resize, until the player moves the view
  let view = { x: 0, y: 0, scale: 1 }; // the centre, and pixels to a unit
  const fitting = (box) => Math.min(size.width / box.width, size.height / box.height);

  function look(x, y, scale) {
    scale = clamp(scale, fitting(world), fitting(world) * maxZoom);
    const [width, height] = [size.width / scale, size.height / scale];
    x = clamp(x, world.x + width / 2, world.x + world.width - width / 2);
    y = clamp(y, world.y + height / 2, world.y + world.height - height / 2);
    view = { x, y, scale };
    element.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    onchange?.(scale);
  }

  function show(box) {
    wanted = box;
    look(box.x + box.width / 2, box.y + box.height / 2, fitting(box));
  }

  function toPoint({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(element.getScreenCTM().inverse());
    return { x, y };
  }

  function zoom(factor, about = view) {
    wanted = null;
    const scale = clamp(view.scale * factor, fitting(world), fitting(world) * maxZoom);
    const kept = view.scale / scale;
    look(about.x + (view.x - about.x) * kept, about.y + (view.y - about.y) * kept, scale);
  }

  function pan(right, down) {
    wanted = null;
    look(view.x - right / view.scale, view.y - down / view.scale, view.scale);
  }

  const fit = () => show(world);
  new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width || !contentRect.height) return;
    size = contentRect;
    if (wanted) show(wanted);
    else look(view.x, view.y, view.scale);
  }).observe(element);
  element.classList.add("pan-zoom");
  element.setAttribute("viewBox", `${world.x} ${world.y} ${world.width} ${world.height}`);
  view = { x: world.x + world.width / 2, y: world.y + world.height / 2, scale: fitting(world) };
  followPointers(element, { pan, zoom, toPoint });
  followKeys(element, { pan, zoom, fit });

  const controls = el(
    "div.zoom-controls",
    button("+", () => zoom(1.4), { "aria-label": "Zoom in" }),
    button("−", () => zoom(1 / 1.4), { "aria-label": "Zoom out" }),
    button("□", fit, { "aria-label": "Show everything" }),
  );
  return { show, controls };
}

function followPointers(element, { pan, zoom, toPoint }) {
  const pointers = new Map();
  let dragging = false;
  let taken = false; // a board has `grabbed` the press, to drag something of its own
  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

  element.addEventListener("pointerdown", () => pointers.size || (dragging = false), true);
  element.addEventListener("pointerdown", (event) => {
    if (event.button < 2) pointers.set(event.pointerId, event);
    taken = event.grabbed;
  });
  element.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!event.buttons) pointers.delete(event.pointerId);
    if (taken && pointers.has(event.pointerId)) pointers.set(event.pointerId, event);
    if (taken || !last || !event.buttons || (!dragging && apart(last, event) < DRAG)) return;
    dragging = true;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((each) => each !== event);
    pan((event.clientX - last.clientX) / pointers.size, (event.clientY - last.clientY) / pointers.size);
    if (!other || !apart(last, other)) return;
    const middle = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
    zoom(apart(event, other) / apart(last, other), toPoint(middle));
  });
  for (const end of ["pointerup", "pointercancel"]) {
    element.addEventListener(end, (event) => pointers.delete(event.pointerId), true);
  }
  element.addEventListener("click", (event) => {
    if (dragging && event.detail) event.stopImmediatePropagation();
  }, true);
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 20 : 1) * (event.ctrlKey ? 4 : 1);
    zoom(Math.exp(-clamp(pixels, -200, 200) / 500), toPoint(event));
  }, { passive: false });
}

function followKeys(element, { pan, zoom, fit }) {
  const actions = { "+": () => zoom(1.4), "=": () => zoom(1.4), "-": () => zoom(1 / 1.4), 0: fit };
  document.addEventListener("keydown", function onKey(event) {
    if (!element.isConnected) return document.removeEventListener("keydown", onKey);
    const typing = event.target.closest?.("input, select, textarea");
    if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    if (event.shiftKey && event.key in ARROWS) pan(...ARROWS[event.key].map((unit) => unit * 90));
    else if (event.key in actions) actions[event.key]();
    else return;
    event.preventDefault();
  });
}
