// The board of a game that brings none: the position as text, and its candidates.
import { button, el, fill } from "../ui.js";

export function mount({ stage, panel, step }) {
  return {
    update({ view, candidates }) {
      fill(stage, el("pre.text-board", view.text ?? JSON.stringify(view, null, 1)));
      fill(panel, el("div.choices", candidates.map((text, action) => button(text, () => step(action)))));
    },
  };
}
