// What the board and the editor share in taking clicks and keys.
import { button, keepingFocus } from "../../ui.js";

/** A button that gives an order. The second click of a double click would fall on the next decision. */
export const orderButton = (label, act, attributes = {}) => button(label, (event) => event.detail > 1 || act(), attributes);

/** Redraw a panel, keeping the keyboard's place and whatever the player has unfolded. */
export function redraw(panel, ...children) {
  const focusedKey = panel.contains(document.activeElement) && document.activeElement.dataset.key;
  const open = new Map([...panel.querySelectorAll("details[data-key]")].map((node) => [node.dataset.key, node.open]));
  keepingFocus(panel, () => {
    panel.replaceChildren(...children.flat(Infinity).filter(Boolean));
    for (const node of panel.querySelectorAll("[data-key]")) {
      if (open.has(node.dataset.key)) node.open = open.get(node.dataset.key);
      if (node.dataset.key === focusedKey) node.focus({ preventScroll: true });
    }
  });
}

/** Make the field that is being typed in give its text, unless `target` is that field. */
export function leaveField(target) {
  const field = document.activeElement;
  if (field !== target && field?.matches("textarea, input:not([type=checkbox])")) field.blur();
}

/** Whether a key press belongs to a field, a dialog or the browser rather than to the table. */
export const isTyping = (event) =>
  event.defaultPrevented ||
  Boolean(event.target.closest?.("input, select, textarea") || document.querySelector("dialog[open]"));

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
