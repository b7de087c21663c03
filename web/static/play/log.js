// What has happened, with every die.
import { button, die, el, fill, ruleLink, sentence } from "../ui.js";
import { isHeading } from "./session.js";

const PAGE = 80; // steps
const MOST_DICE = 100; // drawn in one line

/** A line of the log, with its dice drawn. `sizes` yields their numbers of faces, in order, if they are known. */
export function withDice({ text, dice, ending }, largest, sizes = [].values()) {
  const faces = dice.map(() => sizes.next().value ?? largest);
  const drawn = dice.slice(0, MOST_DICE).map((value, n) => die(value, { faces: faces[n] }));
  return [sentence(text), dice.length > 0 && " ", drawn, dice.length > MOST_DICE && ` and ${dice.length - MOST_DICE} more`, ending];
}

export function ruleNotes(notes) {
  const standing = (note) => ({ ours: "our ruling", house: "house rule" })[note.standing] ?? note.standing;
  return notes.length > 0 && el(
    "details.rule-notes",
    el("summary", `Rests on ${notes.map((note) => `${note.rule} (${standing(note)})`).join(", ")}`),
    notes.map((note) => el("p", note.text, " Read rule ", ruleLink(note.rule), ".")),
  );
}

export function log(session) {
  const node = el("div.log");
  const drawn = new WeakMap();
  let [length, lastStep, following, changes] = [PAGE, null, true, 0];
  const follow = () => following && node.scrollTo(0, node.scrollHeight);
  new ResizeObserver(follow).observe(node);
  // Only the player's own scrolling lets go of the end, and a new order returns to it.
  for (const type of ["wheel", "pointerdown", "keydown"]) node.addEventListener(type, () => (following = false), { passive: true });
  node.addEventListener("scroll", () => (following ||= node.scrollHeight - node.scrollTop - node.clientHeight < 8));

  function entry(step, at) {
    const sizes = step.throws.flatMap((thrown) => (thrown.entered ? [] : thrown.faces)).values();
    const line = (logged) => (isHeading(logged)
      ? el("h3", button(logged.text, () => session.showStep(at), { kind: "quiet", title: "Replay from here" }))
      : el(logged.depth > 1 ? "p.detail" : "p", withDice(logged, session.gameInfo.die_faces, sizes)));
    const remark = step.overruled ? "Overruled at the table" : step.throws.some((thrown) => thrown.entered) && "Only the result was entered, not the dice";
    const turn = step.lines.findIndex(isHeading);
    const [before, after] = turn > 0 ? [step.lines.slice(0, turn), step.lines.slice(turn)] : [step.lines, []];
    return el("div", before.map(line), remark && el("p.detail.muted", el("em", remark)), ruleNotes(session.notesOf(at)), after.map(line));
  }

  function update(more = false) {
    const steps = session.steps.slice(0, session.shown.at + 1);
    if (more || steps.at(-1) !== lastStep) {
      following = !more && (following || Boolean(session.earlier) || session.changes !== changes);
      changes = session.changes;
      const first = Math.max(0, steps.length - length);
      const entries = steps.slice(first).map((step, index) => {
        if (!drawn.has(step)) drawn.set(step, entry(step, first + index));
        return drawn.get(step);
      });
      const earlier = () => {
        length += 5 * PAGE;
        update(true);
      };
      fill(node, first > 0 && button("Show earlier moves", earlier, { kind: "quiet" }), entries);
      lastStep = steps.at(-1);
    }
    follow();
  }
  return { node, update };
}
