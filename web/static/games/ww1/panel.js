// The frame of the panel: whose turn it is, its phases, and the news.

import { el } from "../../kit.js";
import { reportCard } from "./cards.js";
import { flag } from "./symbols.js";
import { POWERS } from "./words.js";

// Each phase, and the engine's steps that belong to it.
const PHASES = [
  ["Buy", ["bid", "purchase"]],
  ["Move", ["movement"]],
  ["Fight", ["mines", "after_movement", "declarations", "sea_battles", "landings", "after_landings", "land_battles"]],
  ["Place", ["mobilize", "after_mobilize"]],
  ["Collect", ["income", "revolution", "after_revolution", "end"]],
];

export function turnHeading({ view, seat, seats, mode }) {
  const now = PHASES.findIndex(([, steps]) => steps.includes(view.step));
  const phase = ([name], index) =>
    el(index < now ? "li.done" : "li", { "aria-current": index === now ? "step" : null }, name);
  const power = mode === "play" ? seat : view.power;
  const player = seats[power].name;
  return el(
    "div.ww-turn",
    el("b", flag(power), POWERS[power], player && el("i", player)),
    power === view.power
      ? el("ol.steps", PHASES.map(phase))
      : el("p.small.muted", `In the turn of ${POWERS[view.power]}`),
  );
}

const NEWS = {
  armistice: () => "Revolution! Russia signs the armistice.",
  decline: () => "The Central Powers decline the armistice.",
  us_entry: () => "The United States enters the war.",
  submarine_warfare: () => "Germany declares unrestricted submarine warfare.",
  loot: ({ power, place, amount }) => `${POWERS[power]} captures ${place}, and ${amount} IPCs.`,
  mines: ({ power, place, amount }) => amount > 0 && `A ship of ${POWERS[power]} strikes a mine in ${place}.`,
  landing_fails: ({ power, place }) => `${POWERS[power]} cannot land in ${place}.`,
  raid: ({ power, amount }) => amount > 0 && `Submarines cost ${POWERS[power]} ${amount} IPCs.`,
};

const repeated = (line, times) => (times > 1 ? `${line.slice(0, -1)} (${times} times).` : line);

export function news(marks, battles, fixed) {
  const lines = marks.map((mark) => NEWS[mark.event]?.(mark)).filter(Boolean);
  if (!lines.length && !battles.length) return null;
  return [
    el("h3", "From the front"),
    [...new Set(lines)].map((line) => el("p.ww-warning", repeated(line, lines.filter((each) => each === line).length))),
    battles.toReversed().map((battle) => reportCard(battle, fixed)),
  ];
}
