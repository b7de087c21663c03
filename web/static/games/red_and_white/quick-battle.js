// The quick battle: the player says which units they own, and gets a table and an enemy of equal points.
import { request } from "../../api.js";
import { pills } from "../../settings-controls.js";
import { recall, remember } from "../../storage.js";
import { askToConfirm, counted, el, onRefusal, sentence, stepper, sum } from "../../ui.js";

/** Gives the scenario and the player's seats, or null. */
export async function ask({ name, sides }) {
  const tool = (which, wanted = {}) => request(`catalogue/${name}/tools/${which}`, { arguments: wanted });
  const { points, most } = await tool("collection");
  const usual = (unit) => ({ Infantry: 3, Cavalry: 1 })[unit] ?? 0;
  const owned = Object.fromEntries(Object.keys(points).map((unit) => [unit, Number(recall(`owned.${unit}`) ?? usual(unit))]));
  let side = "white";

  const [total, problem] = [el("p", { role: "status" }), el("p.problem", { role: "alert" })];
  const showTotal = () => {
    const worth = sum(Object.entries(owned).map(([unit, count]) => count * points[unit]));
    total.textContent = `${counted(sum(Object.values(owned)), "unit")}, worth ${worth} points. Leaders are added to both armies.`;
  };
  const row = (unit) => {
    const onchange = (count) => (remember(`owned.${unit}`, (owned[unit] = count)), showTotal());
    return el("div.spread", el("span", unit, el("small.muted", ` ${counted(points[unit], "point")}`)), stepper({ label: unit, value: owned[unit], max: most, onchange }));
  };
  const body = el("div.stack.collection", el("p", "Which units do you own?"), pills("Your side", Object.entries(sides), side, (chosen) => (side = chosen)), Object.keys(points).map(row), total, problem);
  showTotal();

  while (await askToConfirm("A quick battle", body, "Lay out a table")) {
    const wanted = { side, units: Object.entries(owned), seed: crypto.getRandomValues(new Uint32Array(1))[0] };
    const scenario = await tool("quick-battle", wanted).catch(onRefusal((why) => void (problem.textContent = `${sentence(why)}.`)));
    if (scenario) return { scenario, seats: [side] };
  }
  return null;
}
