// A guided game's lesson for this moment, and the things to try.
import { button, el } from "../ui.js";

export function guideCard(session) {
  const { guide: { lesson, tasks }, name, settings } = session.current;
  const stop = () => session.change("settings", { name, settings: { ...settings, guided: false } });
  const task = ([title, done]) => el(done ? "li.done" : "li", { "aria-label": done ? `${title}: done` : null }, title);
  return el(
    "section.status-card.guide",
    { "aria-label": "Guide" },
    lesson && el("div.spread", el("h3", lesson.title), button("×", stop, { kind: "quiet", "aria-label": "Play on without the guide" })),
    lesson && el("p", lesson.text),
    el("ul.tasks", Object.entries(tasks).map(task)),
  );
}
