// At a real table: what to do to the pieces, and the ways to put the screen right.
import { button, dialog } from "../kit/controls.js";
import { el, fill, sentence } from "../kit/dom.js";
import { ruleNotes } from "./log.js";

export function checklist(match) {
  const node = el("div.checklist");
  const isTicked = (at, index) => match.now.ticks.items.some(([step, item]) => step === at && item === index);
  const allDone = () => match.tick({ through: match.now.at, items: [] });

  function toggle(at, index, on) {
    const { through, items } = match.now.ticks;
    const others = items.filter(([step, item]) => step !== at || item !== index);
    const ticked = on ? [...others, [at, index]] : others;
    const count = match.chores.reduce((sum, { step }) => sum + step.checklist.length, 0);
    if (ticked.length >= count) allDone();
    else match.tick({ through, items: ticked });
  }

  function chore({ step, at }) {
    const item = (text, index) => el(
      "label.check",
      el("input", {
        type: "checkbox", checked: isTicked(at, index), "data-key": `${at} ${index}`,
        onchange: (event) => toggle(at, index, event.target.checked),
      }),
      el("span", sentence(text)),
    );
    return [step.checklist.map(item), ruleNotes(match.notesOf(at))];
  }

  function update() {
    const { chores, now } = match;
    fill(
      node,
      el("div.chores", chores.length ? chores.map(chore) : el("p.muted", "Nothing to do: your table should match the screen.")),
      el(
        "div.row.footer",
        chores.length > 0 && button("All done", allDone, { kind: "primary" }),
        button("Correct the position", () => match.set({ correcting: true }), { disabled: Boolean(match.earlier) || now.over || match.correcting }),
        button("Overrule…", () => overrule(match), { disabled: Boolean(match.earlier) || now.waiting === "dice" || now.overrule === null }),
      ),
    );
  }
  return { node, update };
}

async function overrule(match) {
  const { paused } = match;
  match.set({ paused: true });
  const at = match.now.overrule;
  const later = match.steps.slice(at + 1).filter((step) => step.log.length).length;
  const result = ({ title, dice, score, noun }) =>
    el("li", `${sentence(title)}: ${dice.join(" ")}${score === null ? "" : ` (${noun}: ${score})`}`);
  const sure = await dialog({
    title: "Overrule the last result?",
    body: [
      el("p", "You will be asked what these dice really gave:"),
      el("ul", match.steps[at].throws.map(result)),
      later > 0 && el("p", `The ${later === 1 ? "move" : `${later} moves`} made since will be taken back.`),
    ],
    actions: [{ label: "Let it stand" }, { label: "Overrule", value: true, kind: "primary" }],
  });
  if (sure) await match.change("overrule");
  match.set({ paused });
}
