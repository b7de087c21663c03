// Names and figures as the page writes them.
import { counted, sum } from "../../ui.js";

// They come from the game's set-up. One game is on the screen at a time.
export let KINDS, ARMY, NAVY, SIDES, POWERS;

export function useNamesOf({ kinds, sides, powers }) {
  [KINDS, SIDES] = [kinds, sides];
  [ARMY, NAVY] = [false, true].map((naval) => Object.keys(kinds).filter((kind) => kinds[kind].naval === naval));
  POWERS = Object.fromEntries(Object.entries(powers).map(([power, { name }]) => [power, name]));
}

export const enemyOf = (side) => Object.keys(SIDES).find((other) => other !== side);
export const initial = (power) => power[0].toUpperCase();
export const size = (units) => sum(Object.values(units));
export const unitCount = (count, kind) => counted(count, kind, KINDS[kind].plural);

export function inWords(units) {
  return Object.entries(units)
    .filter(([, count]) => count)
    .map(([kind, count]) => unitCount(count, kind))
    .join(", ");
}

export function addUnits(units, more) {
  for (const [kind, count] of Object.entries(more)) units[kind] = (units[kind] ?? 0) + count;
  return units;
}

/** Only certainty is written as 0% or 100%. */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance >= 0.995 && chance < 1 - 1e-12 ? ">99%" : `${Math.round(chance * 100)}%`;
}
