// Redrawing a form under the player's hand. Leaving one field redraws the form while the next is being
// pressed or typed in, so the controls stay in the page, and take over the new values and handlers.
import { keepingFocus } from "./dom.js";

const CONTROLS = "button, input, select, textarea";

const keysIn = (node) =>
  [node, ...(node.querySelectorAll?.("[data-key]") ?? [])].map((each) => each.dataset?.key).filter(Boolean);

/** Whether an old node can become a new one. A control can if its handler is a property, not a listener. */
function fits(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.dataset?.key !== fresh.dataset?.key) return false;
  if (old.matches?.(CONTROLS)) return [old, fresh].every((node) => node.onclick || node.onchange);
  const [had, has] = [keysIn(old), keysIn(fresh)];
  return had.length + has.length === 0 || had.some((key) => has.includes(key));
}

function become(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    old.data = fresh.data;
    return;
  }
  const { onclick, onchange, value, checked, selectedIndex } = fresh;
  const typing = old === document.activeElement && old.defaultValue === fresh.defaultValue;
  const dropped = old.getAttributeNames().filter((name) => name !== "open" && !fresh.hasAttribute(name));
  for (const name of dropped) old.removeAttribute(name);
  for (const { name, value: text } of fresh.attributes) {
    if (old.getAttribute(name) !== text) old.setAttribute(name, text);
  }
  adopt(old, [...fresh.childNodes]);
  Object.assign(old, { onclick, onchange });
  if (old.matches("select")) old.selectedIndex = selectedIndex;
  else if (old.type === "checkbox") old.checked = checked;
  else if (old.matches("input, textarea") && !typing) old.value = value;
}

function adopt(parent, children) {
  const unused = [...parent.childNodes];
  for (const fresh of children) {
    const n = unused.findIndex((old) => fits(old, fresh));
    if (n < 0) parent.insertBefore(fresh, unused[0] ?? null);
    else {
      for (const skipped of unused.splice(0, n)) skipped.remove();
      become(unused.shift(), fresh);
    }
  }
  for (const old of unused) old.remove();
}

export const patch = (panel, ...children) => keepingFocus(panel, () => adopt(panel, children.flat(Infinity).filter(Boolean)));
