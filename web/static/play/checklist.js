// At a real table: what to do to the pieces, and the ways to put the screen right.
import { askToConfirm, button, checkbox, el, fill, sentence, sum } from "../ui.js";
import { ruleNotes } from "./log.js";
import { whilePaused } from "./menu.js";
import { isHeading } from "./session.js";

export function checklist(session) {
  const node = el("div.checklist");

  function line(item, index, items) {
    const endsStep = items[index + 1]?.step !== item.step && (session.steps[item.step] ?? session.current.so_far);
    const box = checkbox(item.done, (done) => session.tick([item], done), { "data-key": item.id });
    return [el("label.check", box, el("span", sentence(item.text))), endsStep && ruleNotes(session.notesOf(item.step))];
  }

  function update() {
    const { current, earlier, correcting } = session;
    const items = current.checklist;
    fill(
      node,
      current.redo > 0 && redoNotice(session),
      el("div.checklist-items", items.length ? items.map(line) : el("p.muted", "Nothing to do: your table should match the screen.")),
      el(
        "div.row.footer",
        items.length > 0 && button("All done", () => session.tick(items, true), { kind: "primary" }),
        button("Correct the position", () => session.set({ correcting: true }), { disabled: Boolean(earlier) || current.over || correcting }),
        button("Overrule…", () => whilePaused(session, () => overrule(session)), { disabled: Boolean(earlier) || current.overrule === null }),
      ),
    );
  }
  return { node, update };
}

function redoNotice(session) {
  const moves = session.current.redo === 1 ? "One later move" : `${session.current.redo} later moves`;
  return el(
    "p.small.redo",
    `The new result needs an answer. ${moves} will then be made again, so this list may shrink. `,
    button("Take them back instead", () => session.change("end-redo"), { kind: "quiet" }),
  );
}

/** The throws that can be overruled, the latest first, each under the heading of its turn. */
function recentThrows({ steps, current }) {
  const all = steps.concat(current.so_far ?? []);
  let turn = all.slice(0, current.overrule).flatMap((step) => step.lines).findLast(isHeading)?.text;
  return all.slice(current.overrule).flatMap((step, offset) => {
    const heading = step.lines.findLast(isHeading)?.text;
    const during = [turn, heading].filter(Boolean).join(" to ");
    turn = heading ?? turn;
    return step.throws.map((thrown, index) => ({ ...thrown, during, at: { step: current.overrule + offset, throw: index } }));
  }).reverse();
}

function result({ title, dice, score, noun, entered }) {
  const total = score === null ? entered && `total: ${sum(dice)}` : `${noun}: ${score}`;
  const faces = !entered && (dice.length > 20 ? `${dice.length} dice` : dice.join(" "));
  return `${sentence(title)}: ${faces && total ? `${faces} (${total})` : faces || total}`;
}

async function overrule(session) {
  const throws = recentThrows(session);
  let chosen = throws[0];
  const choice = (thrown, index) => [
    thrown.during !== throws[index - 1]?.during && el("h3", thrown.during),
    el(
      "label.check",
      el("input", { type: "radio", name: "throw", checked: thrown === chosen, onchange: () => (chosen = thrown) }),
      el("span", result(thrown)),
    ),
  ];
  const body = [
    el("p", "You will be asked what these dice really gave. Later moves, dice and corrections are kept wherever they still fit."),
    session.current.checklist.length > 0 && el("p", "First tick what you have already done to the table."),
    el("div.throws", throws.map(choice)),
  ];
  if (await askToConfirm("Overrule a throw", body, "Overrule", { cancel: "Let it stand" })) await session.change("overrule", chosen.at);
}
