// The powers in turn order, whose turn it is, its phases, and the news.
import { counted, el } from "../../../ui.js";
import { flag } from "../board/icons.js";
import { POWERS } from "../wording.js";
import { reportCard } from "./cards.js";

export function powerButtons(setup, { view, seats }, show) {
  const item = ([power, { treasury, income, units, at_war, left_war, captured }]) => {
    const state = captured ? "capital lost" : at_war ? null : left_war ? "at peace" : "neutral";
    const player = seats[power].agent ? `the computer (${seats[power].agent})` : seats[power].name || "you";
    const entry = state === "neutral" ? `. It enters the war by round ${setup.powers[power].entry_round}` : "";
    const title = `${POWERS[power]}, played by ${player}: ${treasury} IPCs in hand, income ${income}, ${counted(units, "unit")}${entry}`;
    return el(
      `button.ww-power${state ? ".ww-aside" : ""}`,
      {
        title,
        "aria-label": title,
        "aria-current": power === view.power ? "step" : null,
        onclick: () => show(setup.powers[power].capital),
      },
      flag(power),
      el(
        "span",
        el("b.ww-name", POWERS[power]),
        el("small", el("b", String(treasury)), el("span.ww-income", state ? ` ${state}` : ` +${income}`)),
      ),
    );
  };
  return Object.entries(view.powers).filter(([, { idle }]) => !idle).map(item);
}

export function turnHeading({ phases }, { view, seat, seats, mode }) {
  const phase = (name, index) =>
    el(index < view.phase ? "li.done" : "li", { "aria-current": index === view.phase ? "step" : null }, name);
  const power = mode === "play" ? seat : view.power;
  const player = seats[power].name;
  return el(
    "div.ww-turn",
    el("b", flag(power), POWERS[power], player && el("i", player)),
    power === view.power
      ? el("ol.steps", phases.map(phase))
      : el("p.small.muted", `In the turn of ${POWERS[view.power]}`),
  );
}

const NEWS = {
  armistice: () => "Revolution! Russia signs the armistice",
  decline: () => "The Central Powers decline the armistice",
  entry: ({ power }) => `${POWERS[power]} enters the war`,
  submarine_warfare: () => "Germany declares unrestricted submarine warfare",
  loot: ({ power, place, amount }) => `${POWERS[power]} captures ${place}, and ${amount} IPCs`,
  mines: ({ power, place, amount }) => amount > 0 && `A ship of ${POWERS[power]} strikes a mine in ${place}`,
  landing_fails: ({ power, place }) => `${POWERS[power]} cannot land in ${place}`,
  raid: ({ power, amount }) => amount > 0 && `Submarines cost ${POWERS[power]} ${amount} IPCs`,
};

const repeated = (line, times) => (times > 1 ? `${line} (${times} times).` : `${line}.`);

export function news(marks, battles, setup) {
  const lines = marks.map((mark) => NEWS[mark.event]?.(mark)).filter(Boolean);
  if (!lines.length && !battles.length) return null;
  return [
    el("h3", "From the front"),
    [...new Set(lines)].map((line) => el("p.ww-warning", repeated(line, lines.filter((each) => each === line).length))),
    battles.toReversed().map((battle) => reportCard(battle, setup)),
  ];
}
