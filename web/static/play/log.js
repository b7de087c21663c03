// What has happened, with every die.
import { button, die } from "../kit/controls.js";
import { el, fill, sentence } from "../kit/dom.js";
import { isHeading } from "./match.js";

const PAGE = 80; // steps
const MOST_DICE = 100; // drawn in one line

/** A line of the log, with its dice drawn. `sizes` yields their numbers of faces, in order, if they are known. */
export function withDice(line, largest, sizes = [].values()) {
  const parts = line.trim().replace(/\[(⟨[^\]]*⟩)\]/g, "$1").replaceAll("⟩ ⟨", "⟩⟨").split(/⟨(\d+)⟩/);
  const more = (parts.length - 1) / 2 - MOST_DICE;
  return parts.map((part, index) => {
    if (index % 2 === 0) return part || null;
    const faces = sizes.next().value ?? largest;
    return index < 2 * MOST_DICE ? die(Number(part), { faces }) : index === 2 * MOST_DICE + 1 && ` and ${more} more`;
  });
}

export function ruleNotes(notes) {
  const standing = (note) => ({ ours: "our ruling", ruling: "our ruling", house: "house rule" })[note.standing] ?? note.standing;
  return notes.length > 0 && el(
    "details.rule-notes",
    el("summary", `Rests on ${notes.map((note) => `${note.rule} (${standing(note)})`).join(", ")}`),
    notes.map((note) => el("p", el("strong", note.rule), " ", note.text)),
  );
}

export function log(match) {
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
    const line = (text) => (isHeading(text)
      ? el("h3", button(text, () => match.look(at), { kind: "quiet", title: "Replay from here" }))
      : el(text.startsWith("    ") ? "p.detail" : "p", withDice(sentence(text.trim()), match.card.die_faces, sizes)));
    const remark = step.overruled ? "Overruled at the table" : step.throws.some((thrown) => thrown.entered) && "Only the result was entered, not the dice";
    const turn = step.log.findIndex(isHeading);
    const [before, after] = turn > 0 ? [step.log.slice(0, turn), step.log.slice(turn)] : [step.log, []];
    return el("div", before.map(line), remark && el("p.detail.muted", el("em", remark)), ruleNotes(match.notesOf(at)), after.map(line));
  }

  function update(more = false) {
    const steps = match.steps.slice(0, match.shown.at + 1);
    if (more || steps.at(-1) !== lastStep) {
      following = !more && (following || Boolean(match.earlier) || match.changes !== changes);
      changes = match.changes;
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
