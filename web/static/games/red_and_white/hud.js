// The bars above and below the table.

import { button, el, sentence } from "../../kit.js";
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
    el(`span.rw-phase.rw-${view.active}`, `${sentence(view.active)} phase`),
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
        el("b", `${sentence(side)} ${points} ${points === 1 ? "point" : "points"}`),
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
