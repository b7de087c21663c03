// Passing messages, and the banner that explains a wait.
import { button } from "./kit/controls.js";
import { el, fill, sentence } from "./kit/dom.js";

/** `kind` is "info" or "refusal". A new message replaces the last. */
export function say(text, kind = "info") {
  const toast = el(
    `div.toast.${kind}`,
    { role: kind === "refusal" ? "alert" : null },
    el("span", sentence(text)),
    button("×", () => toast.remove(), { kind: "quiet", "aria-label": "Dismiss" }),
  );
  document.getElementById("toasts").replaceChildren(toast);
  setTimeout(() => toast.remove(), 4000 + 50 * text.length);
}

export function hush() {
  document.getElementById("toasts").replaceChildren();
}

export function banner(title, text) {
  const node = document.getElementById("banner");
  node.hidden = !title;
  if (title) fill(node, el("span.spinner"), el("span", el("strong", title), " ", text));
}

/** Runs something that the player asked for, and tells them if it fails. */
export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    if (!error.forPlayer) throw error;
    say(error.message, "refusal");
  }
}
