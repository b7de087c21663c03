// Labelled form controls, for the editor and for corrections. Each is found again by its label.
// Their handlers are properties that read the event's target, so that `patch` can hand them on.
import { button, el, sentence, showMessage } from "../../../ui.js";
import { SIDES } from "../wording.js";

const labelled = (label, control) => el("label.rw-field", el("span", label), control);

export const action = (label, onclick, attributes) => Object.assign(button(label, null, attributes), { onclick });

/** If `change` gives false, the text is put back. */
export function text(label, value, change, { long = false, ...attributes } = {}) {
  const control = el(long ? "textarea" : "input", { "data-key": label, ...attributes });
  control.defaultValue = value ?? "";
  control.onchange = ({ target }) => {
    if (change(target.value) === false) target.value = target.defaultValue;
  };
  return labelled(label, control);
}

/** An empty field gives undefined if it is `optional`. A bad number is refused, and the old one put back. */
export function number(label, value, change, { optional = false, ...limits } = {}) {
  const control = el("input", { type: "number", "data-key": label, required: !optional, step: 1, min: 0, ...limits });
  control.defaultValue = value ?? "";
  control.onchange = ({ target }) => {
    if (target.validity.valid) change(target.value === "" ? undefined : target.valueAsNumber);
    else {
      showMessage(`${label}: ${target.validationMessage}`, "refusal");
      target.value = target.defaultValue;
    }
  };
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
  control.onchange = ({ target }) => void change(options[target.selectedIndex][0]);
  return labelled(label, control);
}

export function flag(label, on, change) {
  const control = el("input", { type: "checkbox", "data-key": label, checked: Boolean(on) });
  control.onchange = ({ target }) => void change(target.checked);
  return el("label.rw-flag-field", control, label);
}

export const row = (...fields) => el("div.rw-fields", fields.flat());
export const flags = (...fields) => el("div.rw-flags", fields.flat());

/** Far off any table, which the engine objects to, but still a length that a file may hold. */
export const INCHES = { step: "any", max: 999 };

export function point(at, change, [east, north] = ["East", "North"]) {
  return [
    number(east, at[0], (x) => change([x, at[1]]), INCHES),
    number(north, at[1], (y) => change([at[0], y]), INCHES),
  ];
}

const POINTS = ["North", "North-east", "East", "South-east", "South", "South-west", "West", "North-west"];

export function facing(degrees, change, others = []) {
  const options = [...others, ...POINTS.map((name, n) => [45 * n, name])];
  if (!options.some(([value]) => value === degrees)) options.push([degrees, `${Math.round(degrees)}°`]);
  return choice("Facing", degrees, options, change);
}

export const HOLDERS = [[null, "Neither side"], ...SIDES.map((side) => [side, sentence(side)])];
