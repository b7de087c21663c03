// The board of a game that brings none: the position as text, and its candidates.
import { button } from "../kit/controls.js";
import { el, fill } from "../kit/dom.js";

export function mount({ stage, panel, step }) {
  return {
    update({ view, candidates }) {
      fill(stage, el("pre.plain-board", view.text ?? JSON.stringify(view, null, 1)));
      fill(panel, el("div.choices", candidates.map((text, action) => button(text, () => step(action)))));
    },
  };
}
