import { el, svg } from "./dom.js";

/** `kind` is "primary", "quiet" or "danger". */
export function button(label, onclick, { kind, ...attributes } = {}) {
  return el(`button.${kind ?? ""}`, { type: "button", onclick, ...attributes }, label);
}

export function field(label, control, about) {
  return el("label.field", el("span.caps", label), control, about && el("span.muted.small", about));
}

/** `choices` maps values to titles, or is a list of such pairs. */
export function select(choices, value, onchange, attributes = {}) {
  const pairs = Array.isArray(choices) ? choices : Object.entries(choices);
  return el(
    "select",
    { value, onchange: (event) => onchange(event.target.value), ...attributes },
    pairs.map(([key, title]) => el("option", { value: key }, title)),
  );
}

export function checkbox(checked, onchange, attributes = {}) {
  return el("input", { type: "checkbox", checked, onchange: (event) => onchange(event.target.checked), ...attributes });
}

export function homeLink() {
  return el(
    "a.home",
    { href: "#/", "aria-label": "Petrograd: all games" },
    el("img", { src: "emblem.svg", alt: "" }),
    el("span", "Petrograd"),
  );
}

/** A whole number with − and + buttons. Its `value` can be read and set. `oninput` hears each key. */
export function stepper({ label, value = 0, min = 0, max = 999, onchange, oninput }) {
  const allowed = (wanted) => Math.max(min, Math.min(max, Math.round(Number(wanted)) || 0));
  const show = (wanted) => {
    value = allowed(wanted);
    input.value = value;
    less.ariaDisabled = value <= min;
    more.ariaDisabled = value >= max;
  };
  const change = (wanted) => {
    const before = value;
    show(wanted);
    if (value !== before) onchange?.(value);
  };
  const input = el("input", {
    type: "number", min, max, inputmode: "numeric", "aria-label": label,
    onchange: () => change(input.value), onfocus: () => input.select(), oninput: () => oninput?.(allowed(input.value)),
  });
  const less = button("−", () => change(value - 1), { "aria-label": `Fewer ${label}` });
  const more = button("+", () => change(value + 1), { "aria-label": `More ${label}` });
  show(value);
  const node = el("span.stepper", less, input, more);
  return Object.defineProperty(node, "value", { get: () => value, set: show });
}

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A D6 shows pips, and any other die its number. A hit is drawn solid. */
export function die(value, { hit = false, faces = Math.max(6, value) } = {}) {
  const label = `${value}${hit ? ", a hit" : ""}`;
  const pip = (n) => svg("circle", { cx: 5.5 + 4.5 * (n % 3), cy: 5.5 + 4.5 * ((n / 3) | 0), r: 1.8 });
  const face = faces === 6 && PIPS[value - 1]
    ? [svg("rect.body", { x: 1, y: 1, width: 18, height: 18, rx: 3.5 }), PIPS[value - 1].map(pip)]
    : [svg("path.body", { d: "M10 .5l9.300 5.500v8L10 19.500.7 14V6z" }), svg("text", { x: 10, y: 14 }, value)];
  return svg(`svg.die${hit ? ".hit" : ""}`, { viewBox: "0 0 20 20", role: "img", "aria-label": label }, face);
}

/** Gives the `value` of the action chosen, or null. Enter in a field chooses the primary action. */
export function dialog({ title, body, actions = [{ label: "Close", value: null }] }) {
  return new Promise((resolve) => {
    const finish = (value) => {
      box.close();
      box.remove();
      resolve(value ?? null);
    };
    const buttons = actions.map(({ label, value, kind }) =>
      button(label, () => finish(value), { kind }));
    const onkeydown = (event) => {
      event.stopPropagation();
      if (event.key !== "Enter" || !event.target.matches("input")) return;
      event.preventDefault();
      event.target.blur();
      buttons.find((each) => each.matches(".primary"))?.click();
    };
    const box = el(
      "dialog",
      { "aria-label": title, onkeydown, oncancel: () => finish(null) },
      el("h2", title),
      el("div.dialog-body", body),
      el("div.dialog-actions", buttons),
    );
    document.body.append(box);
    box.showModal();
  });
}

/** Gives true if the player chooses the action named `label`. */
export function askToConfirm(title, body, label, { kind = "primary", cancel = "Cancel" } = {}) {
  return dialog({ title, body, actions: [{ label: cancel }, { label, value: true, kind }] });
}
