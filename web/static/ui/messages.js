// Passing messages, and the banner that explains a wait.
import { button } from "./controls.js";
import { el, fill } from "./dom.js";
import { withRuleLinks } from "./rule-links.js";
import { sentence } from "./wording.js";

/** `kind` is "info" or "refusal". A new message replaces the last. */
export function showMessage(text, kind = "info") {
  const toast = el(
    `div.toast.${kind}`,
    { role: kind === "refusal" ? "alert" : null },
    el("span", withRuleLinks(sentence(text))),
    button("×", () => toast.remove(), { kind: "quiet", "aria-label": "Dismiss" }),
  );
  document.getElementById("toasts").replaceChildren(toast);
  setTimeout(() => toast.remove(), 4000 + 50 * text.length);
}

export function clearMessages() {
  document.getElementById("toasts").replaceChildren();
}

export function banner(title, text) {
  const node = document.getElementById("banner");
  node.hidden = !title;
  if (title) fill(node, el("span.spinner"), el("span", el("strong", title), " ", text));
}

/** For a promise's `catch`. It handles the server's refusals, and leaves a script's own errors to be seen. */
export const onRefusal = (handle) => (error) => {
  if (!error.forPlayer) throw error;
  return handle(error.message);
};

/** Runs something that the player asked for, and tells them if it fails. */
export async function showingRefusals(work) {
  try {
    return await work();
  } catch (error) {
    return onRefusal((why) => showMessage(why, "refusal"))(error);
  }
}
