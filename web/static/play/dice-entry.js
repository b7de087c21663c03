// Entering a throw of real dice, or only its hits.
import { button, die, el, sentence, showMessage, stepper } from "../ui.js";
import { withDice } from "./log.js";

export function diceEntry(session) {
  const { title, noun, groups: runs, scores, overruling } = session.current.awaited;
  const { lines, text } = (!overruling && session.current.so_far) || { lines: [] };
  const latest = lines.length || !text ? lines.slice(-4) : [{ text, dice: [] }];
  const groups = merged(runs);
  const send = (body) => session.change("dice", body);
  const single = groups.length === 1 && groups[0].count === 1;
  const inputs = groups.map((group, index) => el("input", {
    inputmode: "numeric", autocomplete: "off", "aria-label": wording(group), "data-key": `${session.current.revision} ${index}`,
    placeholder: group.count > 1 ? `${group.count} numbers` : `1 to ${group.faces}`,
    "data-first": index === 0 && !matchMedia("(pointer: coarse)").matches,
    onkeydown(event) {
      if (event.key !== "Enter") return;
      if (inputs[index + 1]) inputs[index + 1].focus();
      else enter();
    },
  }));

  function enter() {
    const thrown = groups.map((group, index) => readDice(inputs[index].value, group.faces));
    const wrong = groups.findIndex(({ count, faces }, index) =>
      thrown[index].length !== count || thrown[index].some((die) => !(die >= 1 && die <= faces)));
    const take = (run) => thrown[groups.findIndex((group) => isAlike(group, run))].splice(0, run.count);
    if (wrong < 0) return send({ dice: runs.flatMap(take) });
    const { count, faces } = groups[wrong];
    showMessage(`Enter ${count === 1 ? "one number" : `${count} numbers`} from 1 to ${faces}.`, "refusal");
    inputs[wrong].focus();
  }

  return el(
    "section.status-card.stack.dice-entry",
    { "aria-label": "Dice to roll" },
    el("span.caps", overruling ? "Overruling: what really happened?" : "Roll the dice"),
    el("h2", sentence(title)),
    el("div.so-far.small.muted", latest.map((line) => el("div", withDice(line, session.gameInfo.die_faces)))),
    groups.map((group, index) => el("label.group", el("span", wording(group)), inputs[index])),
    single && faces(groups[0], (face) => send({ dice: [face] })),
    el("div.row", button("Enter the dice", enter, { kind: "primary" }), button("Roll for me", () => send({}))),
    scores && !single && onlyScore(noun, scores, (score) => send({ score })),
    overruling && button("Let the result stand", () => session.change("undo"), { kind: "quiet" }),
  );
}

const isAlike = (a, b) => a.faces === b.faces && String(a.scores_on) === String(b.scores_on);

/** The engine rolls kind by kind. A player throws all the dice that need the same number at once. */
function merged(runs) {
  const groups = [];
  for (const run of runs) {
    const group = groups.find((each) => isAlike(each, run));
    if (group) group.count += run.count;
    else groups.push({ ...run });
  }
  return groups;
}

function faces({ faces: count, scores_on: good }, onPick) {
  const face = (_, index) => button(die(index + 1, { faces: count, hit: good.includes(index + 1) }), () => onPick(index + 1));
  return el("div.faces", Array.from({ length: count }, face));
}

function onlyScore(noun, [min, max], onEntry) {
  const label = el("span.small", `Or give only the ${noun}:`);
  if (max - min < 7) {
    const scores = Array.from({ length: max - min + 1 }, (_, index) => min + index);
    const choice = (score) => button(String(score), () => onEntry(score), { "aria-label": `${score} ${noun}` });
    return el("div.only-score", label, el("div.row", scores.map(choice)));
  }
  const control = stepper({ label: noun, value: min, min, max });
  return el("div.only-score", label, el("div.row", control, button(`Enter the ${noun}`, () => onEntry(control.value))));
}

function wording({ count, faces, scores_on: good }) {
  const dice = `${count === 1 ? "One" : count} ${faces === 6 ? (count === 1 ? "die" : "dice") : `d${faces}`}`;
  if (!good.length || good.length === faces) return dice;
  if (good.length === 1) return `${dice}, needing ${good[0]}`;
  return `${dice}, needing ${good[0] === 1 ? `${good.at(-1)} or less` : `${good[0]} or more`}`;
}

/** "3 1 6" or "316". On a d10, 0 is ten, and so is a 10 that stands alone. Larger dice need the spaces. */
function readDice(text, faces) {
  const words = text.split(/[\s,.;]+/).filter(Boolean);
  if (faces > 10) return words.map(Number);
  const numbers = words.flatMap((word) => (faces > 9 && word === "10" ? [10] : [...word].map(Number)));
  return numbers.map((number) => (number === 0 && faces === 10 ? 10 : number));
}
