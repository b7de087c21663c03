// Labelled form controls, for the editor and for corrections. Each is found again by its label.

import { el } from "../../kit.js";

const labelled = (label, control) => el("label.rw-field", el("span", label), control);

export function text(label, value, change, { long = false, ...attributes } = {}) {
  const control = el(long ? "textarea" : "input", {
    "data-key": label,
    ...attributes,
    onchange: () => change(control.value),
  });
  control.value = value ?? "";
  return labelled(label, control);
}

/** An empty field gives undefined if it is `optional`; otherwise a bad number is put back. */
export function number(label, value, change, { optional = false, ...limits } = {}) {
  const control = el("input", { type: "number", "data-key": label, step: 1, min: 0, ...limits });
  control.value = value ?? "";
  control.addEventListener("change", () => {
    if (control.value === "" && optional) change(undefined);
    else if (control.value !== "" && control.reportValidity()) change(control.valueAsNumber);
    else control.value = value ?? "";
  });
  return labelled(label, control);
}

/** `options` is a list of [value, title]. */
export function choice(label, value, options, change) {
  const control = el(
    "select",
    { "data-key": label, "aria-label": label },
    options.map(([, title]) => el("option", title)),
  );
  control.selectedIndex = options.findIndex(([option]) => option === value);
  control.addEventListener("change", () => change(options[control.selectedIndex][0]));
  return labelled(label, control);
}

export function flag(label, on, change) {
  const control = el("input", { type: "checkbox", "data-key": label, onchange: () => change(control.checked) });
  control.checked = Boolean(on);
  return el("label.rw-flag-field", control, label);
}

export const row = (...fields) => el("div.rw-fields", fields.flat());
export const flags = (...fields) => el("div.rw-flags", fields.flat());

export function point(at, change, [east, north] = ["East", "North"]) {
  return [
    number(east, at[0], (x) => change([x, at[1]]), { step: "any" }),
    number(north, at[1], (y) => change([at[0], y]), { step: "any" }),
  ];
}

const POINTS = ["North", "North-east", "East", "South-east", "South", "South-west", "West", "North-west"];

export function facing(degrees, change, others = []) {
  const options = [...others, ...POINTS.map((name, n) => [45 * n, name])];
  if (!options.some(([value]) => value === degrees)) options.push([degrees, `${Math.round(degrees)}°`]);
  return choice("Facing", degrees, options, change);
}

export const HOLDERS = [
  [null, "Neither side"],
  ["red", "Red"],
  ["white", "White"],
];
