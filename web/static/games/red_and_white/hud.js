// The bars above and below the table, and the callout that describes an order before it is given.

import { button, el } from "../../kit.js";
import { along, capital, clamp } from "./geometry.js";
import { thumbnail } from "./tokens.js";

/** The seven steps of a phase. Melees and army morale need no decision. */
const STEPS = ["Leaders", "Fire", "Move", "Defensive fire", "Attacking fire", "Melee", "Army morale"];
const STEP_NUMBERS = {
  start: 1,
  leaders: 1,
  fire: 2,
  bombardment: 2,
  movement: 3,
  "defensive fire": 4,
  "attacking fire": 5,
};

export function phaseBar(view, turns) {
  if (view.outcome) return [el("strong.rw-turn", `Turn ${view.turn}`), el("span.rw-outcome", `${view.outcome}.`)];
  const now = STEP_NUMBERS[view.step];
  const step = (name, n) =>
    el(
      n + 1 < now ? "li.rw-past" : "li",
      { title: name, ...(n + 1 === now && { "aria-current": "step" }) },
      el("b", String(n + 1)),
      el("span", name),
    );
  return [
    el("strong.rw-turn", `Turn ${view.turn} of ${turns}`),
    el(`span.rw-phase.rw-${view.active}`, `${capital(view.active)} phase`),
    el("ol.rw-steps", { "aria-label": "The steps of a phase" }, STEPS.map(step)),
  ];
}

export function scores(view) {
  return Object.entries(view.scores).map(([side, { points, losses }]) =>
    el(
      "span.rw-score",
      { title: "Points if the game ended now, and the loss share that army morale is tested on" },
      thumbnail({ type: "leader", side }),
      el(
        "span",
        el("b", `${capital(side)} ${points} ${points === 1 ? "point" : "points"}`),
        el("small", `${losses}% losses`),
      ),
    ),
  );
}

export function toggle(label, key, pressed, onchange) {
  const node = button(
    label,
    () => {
      const on = node.getAttribute("aria-pressed") !== "true";
      node.setAttribute("aria-pressed", String(on));
      onchange(on);
    },
    { title: `${label} (${key})`, "aria-pressed": String(pressed), "aria-keyshortcuts": key },
  );
  return node;
}

/** A button that gives an order. The second click of a double click would fall on the next decision. */
export const once = (label, act, attributes = {}) => button(label, (event) => event.detail > 1 || act(), attributes);

export class Callout {
  constructor(table) {
    this.table = table;
    this.element = el("div.rw-callout", { hidden: true, role: "status" });
    table.element.append(this.element);
    table.onview = () => this.place();
  }

  hide() {
    this.element.hidden = true;
    this.at = null;
  }

  /** Show `children` beside `at`, for an order that starts at `from`. Only a firm callout takes clicks. */
  show(at, from, firm, ...children) {
    Object.assign(this, { at, from });
    this.element.classList.toggle("rw-firm", firm);
    this.element.replaceChildren(...children.flat().filter(Boolean));
    this.element.hidden = false;
    this.place();
  }

  place() {
    if (!this.at) return;
    const [[x, y], [fromX, fromY]] = [this.at, this.from].map((at) => this.table.pixelsOf(at));
    const { offsetWidth: width, offsetHeight: height, style } = this.element;
    const { clientWidth: across, clientHeight: down } = this.table.element;
    const gap = Math.max(26, 1.7 * this.table.scale);
    // Wherever it hides least of the counters and of the order's line; in a tie, to one side of that.
    const upright = [
      [x - width / 2, y - gap - height],
      [x - width / 2, y + gap],
    ];
    const sideways = [
      [x + gap, y - height / 2],
      [x - gap - width, y - height / 2],
    ];
    if (y > fromY) upright.reverse();
    if (x < fromX) sideways.reverse();
    const vertical = upright.filter(([, top]) => top >= 4 && top + height <= down - 4);
    const horizontal = sideways.filter(([left]) => left >= 4 && left + width <= across - 4);
    const fitting =
      Math.abs(x - fromX) >= Math.abs(y - fromY) ? [...vertical, ...horizontal] : [...horizontal, ...vertical];
    const counters = [...this.table.counters.map(({ at }) => at), ...along([this.from, this.at], 1.5)].map((at) =>
      this.table.pixelsOf(at),
    );
    const hidden = ([left, top]) =>
      counters.filter(([cx, cy]) => cx > left && cx < left + width && cy > top && cy < top + height).length;
    const [left, top] = fitting.sort((a, b) => hidden(a) - hidden(b))[0] ?? upright[0];
    style.left = `${clamp(left, 4, across - width - 4)}px`;
    style.top = `${clamp(top, 4, down - height - 4)}px`;
  }
}

export function describePlan(plan) {
  const seen = plan.sees?.length;
  const sight = plan.sees
    ? [seen ? `In sight of ${seen} enemy ${seen === 1 ? "unit" : "units"} there.` : "Out of the enemy's sight there."]
    : [];
  return [
    el(
      "strong",
      plan.refusal ? `Not allowed: ${plan.title.charAt(0).toLowerCase()}${plan.title.slice(1)}` : plan.title,
    ),
    el(plan.refusal ? "p.rw-why" : "p.rw-summary", plan.refusal ?? plan.summary ?? ""),
    ...[...plan.facts, ...sight].map((fact) => el("p.rw-fact", fact)),
  ];
}

/** Redraw a panel, keeping the keyboard's place and whatever the player has unfolded. */
export function redraw(panel, ...children) {
  const focused = panel.contains(document.activeElement) && document.activeElement;
  const open = new Map([...panel.querySelectorAll("details[data-key]")].map((node) => [node.dataset.key, node.open]));
  panel.replaceChildren(...children.flat(3).filter(Boolean));
  for (const node of panel.querySelectorAll("details[data-key]")) node.open = open.get(node.dataset.key) ?? node.open;
  if (!focused) return;
  const keyed = [...panel.querySelectorAll("[data-key]")];
  const heading = panel.querySelector("h2");
  heading?.setAttribute("tabindex", "-1");
  (keyed.find((node) => node.dataset.key === focused.dataset.key) ?? heading)?.focus({ preventScroll: true });
}

/** Whether a key press belongs to a field, a dialog or the browser rather than to the table. */
export const isTyping = (event) =>
  event.defaultPrevented ||
  Boolean(event.target.closest?.("input, select, textarea") || document.querySelector("dialog[open]"));

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
