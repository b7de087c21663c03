// The bar across the top.
import { button, select } from "../kit/controls.js";
import { el, sentence } from "../kit/dom.js";
import { homeLink } from "../modules.js";
import { SPEEDS } from "./match.js";
import { openMenu } from "./menu.js";

export function topBar(match) {
  const [name, prompt] = [el("span.game-name"), el("h1.prompt", { "aria-live": "polite" })];
  const back = button("Undo", () => match.undo());
  const hint = button("Hint", () => match.askHint(), { title: "What would the champion do? (H)" });
  const speeds = Object.keys(SPEEDS).map((speed) => [speed, sentence(speed)]);
  const speed = select(speeds, match.speed, (chosen) => match.set({ speed: chosen }), { "aria-label": "Speed" });
  const node = el(
    "header.bar",
    homeLink(),
    name,
    prompt,
    el("nav", back, hint, el("label", el("span.caps", "Speed"), speed), button("Menu", () => openMenu(match))),
  );

  function update() {
    const { now, shown } = match;
    const words = shown.at === now.at ? now.prompt : shown.prompt;
    const person = match.mode === "play" && now.settings.seats[now.seat].name;
    const text = person ? `${words} (${person})` : words;
    if (prompt.textContent !== text) prompt.textContent = prompt.title = text;
    name.textContent = name.title = now.name;
    back.disabled = !now.can_undo || Boolean(match.earlier);
    back.title = now.can_undo ? "Take back your last order (U)" : "An order can be taken back until dice are rolled";
    hint.disabled = match.mode !== "play";
  }
  return { node, update };
}
