// Names and figures as the page writes them.

export const ARMY = ["infantry", "artillery", "tank", "fighter"];
export const NAVY = ["submarine", "transport", "cruiser", "battleship"];
export const SIDES = { central: "Central Powers", allies: "Allies" };
export const POWERS = {
  austria: "Austria-Hungary",
  russia: "Russia",
  germany: "Germany",
  france: "France",
  britain: "Britain",
  ottoman: "Ottoman Empire",
  italy: "Italy",
  usa: "United States",
};

export const initial = (power) => power[0].toUpperCase();
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const size = (units) => sum(Object.values(units));
export const counted = (count, noun) => `${count} ${noun}${count === 1 || noun.endsWith("ry") ? "" : "s"}`;

export function inWords(units) {
  return Object.entries(units)
    .filter(([, count]) => count)
    .map(([kind, count]) => counted(count, kind))
    .join(", ");
}

export function added(units, more) {
  for (const [kind, count] of Object.entries(more)) units[kind] = (units[kind] ?? 0) + count;
  return units;
}

/** Only certainty is written as 0% or 100%. */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance >= 0.995 && chance < 1 - 1e-12 ? ">99%" : `${Math.round(chance * 100)}%`;
}
