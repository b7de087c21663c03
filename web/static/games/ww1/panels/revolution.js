// The revolution: how near it is, and the terms of its armistice.
import { counted, el, sum } from "../../../ui.js";
import { placeChip } from "../board/icons.js";
import { inWords, POWERS } from "../wording.js";

const mark = (met) =>
  el(`span.ww-tick${met ? ".ww-met" : ""}`, { role: "img", "aria-label": met ? "met" : "not met" }, met ? "✓" : "–");

export function revolutionSummary({ state, capital, capital_stands: capitalStands, neighbours, others }) {
  if (state !== "possible") return state === "signed" ? "Armistice signed" : "Armistice declined";
  if (!capitalStands) return `Revolution: ${capital} is taken`;
  const left = sum([neighbours, others].map(({ count, needed }) => Math.max(0, needed - count)));
  return left ? `Revolution: ${counted(left, "territory", "territories")} to go` : "Revolution is at hand";
}

export function revolutionPanel(view) {
  const { state, offered, earliest, capital, capital_stands: capitalStands, neighbours, others } = view.revolution;
  if (state === "declined") return [el("p", "The Central Powers declined the armistice. The war goes on without it.")];
  if (state === "signed") return [el("p", "Russia has left the war."), ...armisticeTerms(view)];
  const condition = (met, words, places = {}) =>
    el(
      "li",
      mark(met),
      el("div", words, el("div", Object.entries(places).map(([name, counts]) => placeChip(name, counts)))),
    );
  const tally = ({ count, needed }) => el("b", ` ${count} (${needed} needed)`);
  return [
    el(
      "p",
      `If all of these hold as a Russian turn ends, ${offered ? "the Central Powers are offered an armistice" : "Russia leaves the war"}.`,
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
      condition(capitalStands, `${capital} is Russian or contested`),
      earliest > 1 && condition(view.round >= earliest, `It is round ${earliest} or later`),
    ),
  ];
}

/** What the armistice has done, or would do. */
export function armisticeTerms({ closed, shared, handed = {}, removed = {}, forfeit }) {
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
