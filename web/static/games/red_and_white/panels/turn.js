// The bars above and below the table: the turn and its steps, the scores, and the toggles.
import { button, counted, el, sentence } from "../../../ui.js";
import { thumbnail } from "../board/pieces.js";

export function phaseBar(view, { turns, phase, steps }) {
  if (view.outcome) return [el("strong.rw-turn", `Turn ${view.turn}`), el("span.rw-outcome", `${view.outcome}.`)];
  const now = steps[view.step].number;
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
    el("ol.rw-steps", { "aria-label": "The steps of a phase" }, phase.map(step)),
  ];
}

export function scores(view) {
  return Object.entries(view.scores).map(([side, { points, losses, risk, breaking }]) =>
    el(
      risk ? "span.rw-score.rw-at-risk" : "span.rw-score",
      { title: "Points if the game ended now, and the army's risk of breaking at its next test (rule Y3)" },
      thumbnail({ type: "leader", side }),
      el("span", el("b", `${sentence(side)} ${counted(points, "point")}`), el("small", `${losses}% losses, ${breaking}`)),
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
