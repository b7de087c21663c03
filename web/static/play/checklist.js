// At a real table: what to do to the pieces, and the ways to put the screen right.
import { button, dialog } from "../kit/controls.js";
import { el, fill, sentence } from "../kit/dom.js";
import { ruleNotes } from "./log.js";
import { isHeading } from "./match.js";

export function checklist(match) {
  const node = el("div.checklist");

  function line(item, index, items) {
    const endsStep = items[index + 1]?.step !== item.step && (match.steps[item.step] ?? match.now.so_far);
    const box = el("input", {
      type: "checkbox", checked: item.done, "data-key": item.id,
      onchange: (event) => match.tick([item], event.target.checked),
    });
    return [el("label.check", box, el("span", sentence(item.text))), endsStep && ruleNotes(match.notesOf(item.step))];
  }

  function update() {
    const { now, earlier, correcting } = match;
    const items = now.checklist;
    fill(
      node,
      now.redo > 0 && redoNotice(match),
      el("div.chores", items.length ? items.map(line) : el("p.muted", "Nothing to do: your table should match the screen.")),
      el(
        "div.row.footer",
        items.length > 0 && button("All done", () => match.tick(items, true), { kind: "primary" }),
        button("Correct the position", () => match.set({ correcting: true }), { disabled: Boolean(earlier) || now.over || correcting }),
        button("Overrule…", () => overrule(match), { disabled: Boolean(earlier) || now.overrule === null }),
      ),
    );
  }
  return { node, update };
}

function redoNotice(match) {
  const moves = match.now.redo === 1 ? "One later move" : `${match.now.redo} later moves`;
  return el(
    "p.small.redo",
    `The new result needs an answer. ${moves} will then be made again, so this list may shrink. `,
    button("Take them back instead", () => match.change("end-redo"), { kind: "quiet" }),
  );
}

/** The throws that can be overruled, the latest first, each under the heading of its turn. */
function recentThrows({ steps, now }) {
  const all = steps.concat(now.so_far ?? []);
  let turn = all.slice(0, now.overrule).flatMap((step) => step.log).findLast(isHeading);
  return all.slice(now.overrule).flatMap((step, offset) => {
    const heading = step.log.findLast(isHeading);
    const during = [turn, heading].filter(Boolean).join(" to ");
    turn = heading ?? turn;
    return step.throws.map((thrown, index) => ({ ...thrown, during, at: { step: now.overrule + offset, throw: index } }));
  }).reverse();
}

function result({ title, dice, score, noun, entered }) {
  const total = score === null ? entered && `total: ${dice.reduce((sum, die) => sum + die)}` : `${noun}: ${score}`;
  const faces = !entered && (dice.length > 20 ? `${dice.length} dice` : dice.join(" "));
  return `${sentence(title)}: ${faces && total ? `${faces} (${total})` : faces || total}`;
}

async function overrule(match) {
  const { paused } = match;
  match.set({ paused: true });
  const throws = recentThrows(match);
  let chosen = throws[0];
  const choice = (thrown, index) => [
    thrown.during !== throws[index - 1]?.during && el("h3", thrown.during),
    el(
      "label.check",
      el("input", { type: "radio", name: "throw", checked: thrown === chosen, onchange: () => (chosen = thrown) }),
      el("span", result(thrown)),
    ),
  ];
  const sure = await dialog({
    title: "Overrule a throw",
    body: [
      el("p", "You will be asked what these dice really gave. Later moves, dice and corrections are kept wherever they still fit."),
      match.now.checklist.length > 0 && el("p", "First tick what you have already done to the table."),
      el("div.throws", throws.map(choice)),
    ],
    actions: [{ label: "Let it stand" }, { label: "Overrule", value: true, kind: "primary" }],
  });
  if (sure) await match.change("overrule", chosen.at);
  match.set({ paused });
}
