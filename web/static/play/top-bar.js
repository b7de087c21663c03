// The bar across the top.
import { button, el, homeLink, select, sentence } from "../ui.js";
import { openMenu } from "./menu.js";
import { showRules } from "./rules.js";
import { SPEEDS } from "./session.js";

export function topBar(session) {
  const [name, prompt] = [el("span.game-name"), el("h1.prompt", { "aria-live": "polite" })];
  const back = button("Undo", () => session.undo());
  const hint = button("Hint", () => session.askHint(), { title: "What would the champion do? (H)" });
  const speeds = Object.keys(SPEEDS).map((speed) => [speed, sentence(speed)]);
  const speed = select(speeds, session.speed, (chosen) => session.set({ speed: chosen }), { "aria-label": "Speed" });
  const node = el(
    "header.bar",
    homeLink(),
    name,
    prompt,
    el("nav", back, hint, button("Rules", () => showRules(session.gameInfo), { class: "roomy" }), el("label.roomy", el("span.caps", "Speed"), speed), button("Menu", () => openMenu(session))),
  );

  function update() {
    const { current, shown } = session;
    const words = shown.at === current.at ? current.prompt : shown.prompt;
    const person = session.mode === "play" && current.settings.seats[current.seat].name;
    const text = person ? `${words} (${person})` : words;
    if (prompt.textContent !== text) prompt.textContent = prompt.title = text;
    name.textContent = name.title = current.name;
    back.disabled = !current.can_undo || Boolean(session.earlier);
    back.title = current.can_undo ? "Take back your last order (U)" : "An order can be taken back until dice are rolled";
    hint.disabled = session.mode !== "play";
  }
  return { node, update };
}
