// Along the top of the map: the powers in turn order, and the folding panels beneath them.

import { el } from "../../kit.js";
import { flag, force, icon } from "./symbols.js";
import { ARMY, NAVY, POWERS, SIDES, counted, inWords } from "./words.js";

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

export const mark = (met) =>
  el(`span.ww-tick${met ? ".ww-met" : ""}`, { role: "img", "aria-label": met ? "met" : "not met" }, met ? "✓" : "–");
export const placeChip = (name, met) =>
  el(`span.ww-chip${met ? ".ww-met" : ""}`, { "data-about": name }, met ? `✓ ${name}` : name);

export function warAims(fixed, view) {
  const aim = ([side, { goals, key, needed, by_revolution, by_holding_out }]) => {
    const open = goals.filter((goal) => !(view.revolution.state === "signed" && goal === view.revolution.capital));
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

export function revolutionSummary({ state, capital, standing, neighbours, others }) {
  if (state !== "possible") return state === "signed" ? "Armistice signed" : "Armistice declined";
  if (!standing) return `Revolution: ${capital} is taken`;
  const part = ({ count, needed }) => `${Math.min(count, needed)}/${needed}`;
  return `Revolution ${part(neighbours)} · ${part(others)}`;
}

export function revolutionPanel(view) {
  const { state, version, earliest, capital, standing, neighbours, others } = view.revolution;
  if (state === "declined") return [el("p", "The Central Powers declined the armistice. The war goes on without it.")];
  if (state === "signed") return [el("p", "Russia has left the war."), ...treaty(view)];
  const condition = (met, words, places = {}) =>
    el(
      "li",
      mark(met),
      el(
        "div",
        words,
        el(
          "div",
          Object.entries(places).map(([name, counts]) => placeChip(name, counts)),
        ),
      ),
    );
  const tally = ({ count, needed }) => el("b", ` ${count} (${needed} needed)`);
  return [
    el(
      "p",
      `If all of these hold as a Russian turn ends, ${version === "errata" ? "the Central Powers are offered an armistice" : "Russia leaves the war"}.`,
    ),
    el(
      "ul.ww-conditions",
      condition(
        neighbours.count >= neighbours.needed,
        [`Neighbours of ${capital} under Central control:`, tally(neighbours)],
        neighbours.places,
      ),
      condition(
        others.count >= others.needed,
        ["Other Russian territories taken or contested:", tally(others)],
        others.places,
      ),
      condition(standing, `${capital} is Russian or contested`),
      earliest > 1 && condition(view.round >= earliest, `It is round ${earliest} or later`),
    ),
  ];
}

/** What the armistice has done, or would do. */
export function treaty({ closed, shared, handed = {}, removed = {}, forfeit }) {
  const term = (name, items, separator = ", ") =>
    items.length > 0 && el("p", el("b", `${name}: `), items.join(separator));
  return [
    term("Closed", closed),
    term("Shared", shared),
    term(
      "Changing hands",
      Object.entries(handed).map(([place, power]) => `${place} ${power ? `to ${POWERS[power]}` : "unclaimed"}`),
    ),
    term(
      "Removed",
      Object.entries(removed).map(([place, units]) => `${inWords(units)} in ${place}`),
      "; ",
    ),
    forfeit > 0 && term("Forfeit", [counted(forfeit, "IPC")]),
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
