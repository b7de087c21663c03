// What has happened lately, gathered from the steps' marks: moves and battles.
import { addUnits, SIDES } from "./wording.js";

const MOVES = ["move", "load", "offload"];

/** The marks of this turn. As a turn begins: those of the last, and of the computer's before it. */
export function recentMarks({ steps, seats, view }) {
  const turns = [];
  for (const turn of turnsBackwards(steps)) {
    if (turns.length > 1 && !seats[turn.power]?.agent) break;
    turns.unshift(turn);
    const enough = view.question !== "purchase" ? 1 : seats[view.power].agent ? 2 : Object.keys(seats).length;
    if (turns.length >= enough) break;
  }
  return turns.flatMap(({ marks }) => marks);
}

function* turnsBackwards(steps) {
  let marks = [];
  for (let at = steps.length - 1; at >= 0; at--) {
    for (const mark of (steps[at].marks ?? []).toReversed()) {
      marks.push(mark);
      if (mark.event !== "turn") continue;
      yield { power: mark.power, marks: marks.reverse() };
      marks = [];
    }
  }
  yield { power: steps[1]?.seat, marks: marks.reverse() };
}

export function movesOf(marks) {
  const moves = new Map();
  for (const { event, power, from, place, units } of marks.filter(({ event }) => MOVES.includes(event))) {
    const key = `${power} ${from} ${place}`;
    if (!moves.has(key)) moves.set(key, { key, power, from, to: place, afloat: event !== "move", units: {} });
    addUnits(moves.get(key).units, units);
  }
  return [...moves.values()];
}

export function battlesOf(marks, { powers }, { place: open, question }) {
  const battles = [];
  let battle = null;
  for (const mark of marks) {
    const { event, power, place, units } = mark;
    if (event === "battle") {
      const army = () => ({ powers: new Set(), units: {}, lost: {}, hits: 0 });
      const armies = Object.fromEntries(Object.keys(SIDES).map((side) => [side, army()]));
      battles.push((battle = { place, power, ...armies, cancelled: 0, openings: {} }));
    } else if (place !== battle?.place || event === "place") battle = null;
    if (!battle) continue;
    const army = battle[mark.side ?? powers[power]?.side];
    if (["air", "strike", "bombard"].includes(event)) battle.openings[event] = (battle.openings[event] ?? 0) + mark.amount;
    if (event === "force") army.powers.add(power);
    if (event === "force") addUnits(army.units, units);
    else if (event === "lose") addUnits(army.lost, units);
    else if (["fire", "air", "strike", "bombard"].includes(event)) army.hits += mark.amount;
    else if (event === "tanks") battle.cancelled += mark.amount;
    else if (event === "control") battle.control = power ?? "unclaimed";
    else if (event === "break_off") battle.brokenOff = true;
  }
  const isOpen = (each) => each === battle && each.place === open && question !== "move";
  return battles.map((each) => ({ ...each, isOver: !isOpen(each) }));
}
