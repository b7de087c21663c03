// Making elements. A string always becomes text, never markup.

const PROPERTIES = new Set(["value", "checked", "selected"]);

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const node = create(tag || "div");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  node.append(...nodes(rest));
  for (const [name, value] of Object.entries(attributes)) set(node, name, value);
  if (classes.length) node.classList.add(...classes.filter(Boolean));
  return node;
}

function set(node, name, value) {
  if (value === null || value === undefined) return;
  if (name.startsWith("on")) {
    if (value) node.addEventListener(name.slice(2), value);
  } else if (PROPERTIES.has(name) && name in node) node[name] = value;
  else if (name.startsWith("aria-")) node.setAttribute(name, String(value));
  else if (value !== false) node.setAttribute(name, value === true ? "" : value);
}

function nodes(children) {
  return children.flat(Infinity).filter((child) => (child ?? false) !== false);
}

/** el("div.card.row", {attributes}, ...children). Null and false are skipped; arrays flatten. */
export function el(selector, ...rest) {
  return build((tag) => document.createElement(tag), selector, rest);
}

export function svg(selector, ...rest) {
  const create = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  return build(create, selector, rest);
}

/** Replaces a node's children. The keyboard's focus goes back to the control of the same name. */
export function fill(node, ...children) {
  const controls = () => [...node.querySelectorAll("button, input, select, summary")];
  const nameOf = (control) => control.dataset.key ?? control.ariaLabel ?? control.textContent;
  const focused = controls().find((control) => control === document.activeElement);
  node.replaceChildren(...nodes(children));
  if (!focused) return;
  controls().find((control) => nameOf(control) === nameOf(focused))?.focus({ preventScroll: true });
}

/** The file is named after `title`, with nothing in it but letters, digits and hyphens. */
export function download(title, suffix, text) {
  const stem = title.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60).replace(/^-|-$/g, "") || "untitled";
  const href = URL.createObjectURL(new Blob([text]));
  el("a", { href, download: stem + suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Redraws a panel. If the control with the keyboard's focus has to go, the focus goes to the heading. */
export function keepingFocus(panel, redraw) {
  const focused = panel.contains(document.activeElement);
  redraw();
  if (!focused || panel.contains(document.activeElement)) return;
  const heading = panel.querySelector("h2");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
}
