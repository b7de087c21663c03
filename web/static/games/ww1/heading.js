// Along the top of the map: the powers in turn order, the war aims and the key.

import { el } from "../../kit.js";
import { flag, force, icon, placeChip } from "./symbols.js";
import { ARMY, NAVY, POWERS, SIDES, counted } from "./words.js";

export function powersStrip(fixed, { view, seats }, show) {
  const item = ([power, { treasury, income, units, at_war, captured }]) => {
    const state = captured ? "capital lost" : at_war ? null : power === "russia" ? "at peace" : "neutral";
    const player = seats[power].agent ? `the computer (${seats[power].agent})` : seats[power].name || "you";
    const title = `${POWERS[power]}, played by ${player}: ${treasury} IPCs in hand, income ${income}, ${counted(units, "unit")}`;
    return el(
      `button.ww-power${state ? ".ww-aside" : ""}`,
      {
        title,
        "aria-label": title,
        "aria-current": power === view.power ? "step" : null,
        onclick: () => show(fixed.powers[power].capital),
      },
      flag(power),
      el(
        "span",
        el("b", power === "usa" ? "US" : POWERS[power].split(/[ -]/)[0]),
        el("small", el("b", String(treasury)), state ? ` ${state}` : ` +${income}`),
      ),
    );
  };
  return Object.entries(view.powers).map(item);
}

export function warAims(fixed, view) {
  const aim = ([side, { goals, key, needed, by_revolution, by_holding_out }]) => {
    const open = goals.filter((goal) => !(view.revolution.state === "signed" && goal === view.revolution.capital)); // R15
    const holder = (goal) => view.powers[view.control[goal]]?.at_war && fixed.powers[view.control[goal]].side;
    return [
      el("h3", SIDES[side]),
      el("p", `Control ${needed} of these${key.length < goals.length ? `, with ${key.join(" or ")} among them` : ""}:`),
      el(
        "p",
        open.map((goal) => placeChip(goal, holder(goal) === side)),
      ),
      by_revolution && el("p", "Or bring on the revolution."),
      by_holding_out && el("p", `Or hold out to the end of round ${fixed.last_round}.`),
    ];
  };
  return [
    ...Object.entries(fixed.aims).flatMap(aim),
    fixed.last_round && el("p.muted", `Round ${fixed.last_round} is the last.`),
  ];
}

export function legend({ kinds }) {
  const unit = (kind) => {
    const { cost, attack, defence, move } = kinds[kind];
    return el(
      "tr",
      el("td", icon(kind)),
      el("td", kind),
      [cost, attack || "–", defence || "–", move].map((value) => el("td.num", String(value))),
    );
  };
  const swatch = (kind, words) => el("li", el(`span.ww-swatch.ww-swatch-${kind}`), words);
  return [
    el(
      "table.ww-units",
      el(
        "tr.ww-legend",
        el("td"),
        el("td"),
        ["cost", "attack", "defence", "move"].map((name) => el("td.num", name)),
      ),
      [...ARMY, ...NAVY].map(unit),
    ),
    el(
      "ul.ww-key",
      el("li", flag("germany"), flag("france"), "A power's initial: square if Central, round if Allied"),
      swatch("contested", "Contested"),
      swatch("closed", "Closed by the armistice"),
      swatch("shared", "Shared under the armistice"),
      swatch("afloat", "Aboard ship, or about to land"),
      swatch("aligned", "A minor power's patron, before it mobilizes"),
      el("li", el("b", "+"), "A border that the scenario adds", el("b", "×"), "One that it closes"),
      el("li", icon("star"), "Capital", icon("anchor"), "Naval base, with mines"),
      el("li", force({ battleship: "1*" }), "Damaged", icon("swords"), "Chance to take it"),
    ),
    el("p.muted", "On the map, the arrow keys go from place to place, Enter picks one and Escape lets go."),
  ];
}
