// What has happened lately, gathered from the steps' marks: journeys and battles.

import { svg } from "../../kit.js";
import { added } from "./words.js";

const JOURNEYS = ["move", "load", "offload"];

/** The marks of this turn. As a turn begins: those of the last, and of the computer's before it. */
export function recentMarks({ steps, seats, view }) {
  const turns = [];
  for (const turn of turnsBackwards(steps)) {
    if (turns.length > 1 && !seats[turn.power]?.agent) break;
    turns.unshift(turn);
    const enough = view.question !== "purchase" ? 1 : seats[view.power].agent ? 2 : 8;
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

export function journeysOf(marks) {
  const journeys = new Map();
  for (const { event, power, from, place, units } of marks.filter(({ event }) => JOURNEYS.includes(event))) {
    const key = `${power} ${from} ${place}`;
    if (!journeys.has(key)) journeys.set(key, { key, power, from, to: place, afloat: event !== "move", units: {} });
    added(journeys.get(key).units, units);
  }
  return [...journeys.values()];
}

export function battlesOf(marks, { powers }) {
  const battles = [];
  let battle = null;
  for (const mark of marks) {
    const { event, power, place, units } = mark;
    if (event === "battle") {
      const army = () => ({ powers: new Set(), units: {}, lost: {}, hits: 0 });
      battles.push((battle = { place, power, central: army(), allies: army(), cancelled: 0 }));
    } else if (place !== battle?.place || event === "place") battle = null;
    if (!battle) continue;
    const army = battle[mark.side ?? powers[power]?.side];
    if (event === "force") army.powers.add(power);
    if (event === "force") added(army.units, units);
    else if (event === "lose") added(army.lost, units);
    else if (["fire", "air", "strike", "bombard"].includes(event)) army.hits += mark.amount;
    else if (event === "tanks") battle.cancelled += mark.amount;
    else if (event === "control") battle.control = power ?? "unclaimed";
    else if (event === "break_off") battle.brokenOff = true;
  }
  return battles;
}

/** A staff map's arrow: curved, and broader for a larger force. */
export function arrow(map, from, to, strength, kind) {
  const [[x, y], [u, v]] = [map.places[from].anchor, map.places[to].anchor];
  const length = Math.hypot(u - x, v - y);
  const [start, end] = [Math.min(length * 0.14, 60), length - Math.min(length * 0.26, 105)];
  const half = Math.min(7 + Math.sqrt(strength) * 3.4, 26);
  const [neck, bow] = [end - half * 2.3, -length * 0.13];
  const middle = (start + neck) / 2;
  const edge = `M${start} 0Q${middle} ${bow - half} ${neck} ${bow / 2.4 - half}l4 ${-half * 0.9}L${end} ${bow / 5}`;
  const back = `L${neck - 8} ${bow / 2.4 + half * 1.9}l3 ${-half * 0.9}Q${middle} ${bow + half} ${start} 0z`;
  const turn = (Math.atan2(v - y, u - x) * 180) / Math.PI;
  return svg(`path.ww-arrow.${kind}`, { d: edge + back, transform: `translate(${x} ${y}) rotate(${turn})` });
}
