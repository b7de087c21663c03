// The controls under the board during a replay.
import { button, el, svg } from "../ui.js";
import { branch } from "./menu.js";

const ICONS = {
  "A turn back": "M3 3h2v10H3zM13 3v10L6 8z",
  "A move back": "M10.500 2.500L12 4 8 8l4 4-1.500 1.500L5 8z",
  "A move on": "M5.500 2.500L4 4l4 4-4 4 1.500 1.500L11 8z",
  "A turn on": "M11 3h2v10h-2zM3 3v10l7-5z",
};

export function replayBar(session) {
  const jump = (label, ...way) => button(
    svg("svg.icon", { viewBox: "0 0 16 16" }, svg("path", { d: ICONS[label] })),
    () => session.showStep(session.adjacentStep(...way)),
    { "aria-label": label, title: label },
  );
  const play = button("Play", () => session.toggleReplay(), { class: "steady-width" });
  const slider = el("input", {
    type: "range", min: 0, "aria-label": "Place in the game", onchange: () => session.showStep(Number(slider.value)),
  });
  const node = el(
    "div.replay",
    { role: "group", "aria-label": "Replay" },
    el("span.caps", "Replay"),
    jump("A turn back", -1, true),
    jump("A move back", -1),
    play,
    jump("A move on", 1),
    jump("A turn on", 1, true),
    slider,
    button("Branch from here…", () => branch(session, session.shown.at, session.shown.prompt)),
    button("Leave the replay", () => session.showStep(null), { kind: "primary" }),
  );

  function update() {
    node.hidden = !session.earlier;
    play.textContent = session.replaying ? "Pause" : "Play";
    slider.max = session.current.at;
    slider.value = session.shown.at;
  }
  return { node, update };
}
