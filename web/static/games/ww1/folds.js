// The panels that fold out over the map: the revolution, the war aims, the key and the views.

import { button, el, fill } from "../../kit.js";
import { legend, warAims } from "./heading.js";
import { revolutionPanel, revolutionSummary, treaty } from "./revolution.js";

export function drawFolds(host, show) {
  const fold = (title) => el("details.ww-fold", { name: "ww-fold" }, el("summary", title), el("div.ww-leaf"));
  const [revolution, aims, key, views] = ["Revolution", "War aims", "Key", "View"].map(fold);
  const terms = el("div.ww-terms");
  let [view, asked] = [null, 0];
  fill(key.lastChild, legend(host.fixed));
  const following = el("input", { type: "checkbox", checked: true });
  const look = (name) => button(name, () => (show(name), (views.open = false)));
  fill(
    views.lastChild,
    el("div.row", [...Object.keys(host.fixed.map.views), "World"].map(look)),
    el("label.check", following, "Follow the action"),
  );

  async function askTerms() {
    const ticket = ++asked;
    const wanted = revolution.open && view.revolution.state === "possible";
    const answer = wanted && (await host.query("armistice", {}));
    if (ticket === asked) fill(terms, answer && [el("h3", "If it were signed now"), treaty(answer)]);
  }
  revolution.addEventListener("toggle", askTerms);

  function update(next) {
    view = next;
    const { version, state, neighbours, others, standing } = view.revolution;
    const near = state === "possible" && standing && [neighbours, others].every(({ count, needed }) => count >= needed);
    revolution.hidden = version === "off";
    revolution.classList.toggle("ww-urgent", near);
    fill(revolution.firstChild, revolutionSummary(view.revolution), near && " !");
    fill(revolution.lastChild, revolutionPanel(view), terms);
    fill(aims.lastChild, warAims(host.fixed, view));
    askTerms();
  }

  return { root: el("div.ww-folds", revolution, aims, key, views), update, follows: () => following.checked };
}
