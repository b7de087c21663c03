// Controls for a game's settings, in the lobby and during play. They edit `settings` in place.
import { checkbox, el, select, sentence } from "./ui.js";

const DICE = {
  none: "The computer rolls all dice",
  people: "I roll my own dice",
  all: "I roll the dice for both sides",
};

let groups = 0;

export function agentTitle(agent) {
  if (/[\\/.]/.test(agent)) return agent.split(/[\\/]/).filter(Boolean).at(-1) ?? agent;
  return agent === "ppo" ? "PPO" : sentence(agent.replace(":", ": "));
}

export function agentChoices(gameInfo) {
  return Object.keys(gameInfo.agents).map((agent) => [agent, agentTitle(agent)]);
}

/** Radio buttons in a row. */
export function pills(label, choices, value, onchange) {
  const name = `pills-${++groups}`;
  return el("div.pills", { role: "radiogroup", "aria-label": label }, choices.map(([key, title]) => el(
    "label",
    el("input", { type: "radio", name, checked: key === value, "data-key": `${label} ${key}`, onchange: () => onchange(key) }),
    el("span", title),
  )));
}

export function placeOfPlay(settings) {
  const dice = select(DICE, settings.real_dice, (key) => (settings.real_dice = key), {
    "aria-label": "Dice", hidden: !settings.table,
  });
  const note = el("span.muted.small.note", { hidden: !settings.table },
    "You move real pieces. The computer gives its orders as a checklist.");
  const places = [["screen", "On this screen"], ["table", "At a real table"]];
  const choose = (place) => {
    settings.table = place === "table";
    dice.hidden = note.hidden = !settings.table;
  };
  return [el("div.row", pills("Where", places, settings.table ? "table" : "screen", choose), dice), note];
}

export function seating(gameInfo, settings) {
  return el("div.seating", Object.entries(gameInfo.sides).map(([side, title]) => el(
    "div",
    el("h3", title),
    gameInfo.seats.filter((seat) => seat.side === side).map((seat) => seatRow(gameInfo, seat, settings.seats[seat.id])),
  )));
}

function seatRow(gameInfo, seat, player) {
  const name = el("input", {
    value: player.name, maxlength: 200, placeholder: "Name", disabled: Boolean(player.agent),
    "aria-label": `Name of the player of ${seat.title}`, oninput: () => (player.name = name.value),
  });
  const choices = [["", "A person"], ...agentChoices(gameInfo)];
  if (player.agent && !Object.hasOwn(gameInfo.agents, player.agent)) {
    choices.push([player.agent, `${agentTitle(player.agent)} (not on offer)`]);
  }
  const choose = (agent) => {
    player.agent = agent || null;
    name.disabled = Boolean(agent);
  };
  return el(
    "div.seat",
    el("span", seat.title),
    select(choices, player.agent ?? "", choose, { "aria-label": `Player of ${seat.title}` }),
    name,
  );
}

export function automaticChoices(gameInfo, settings) {
  const toggle = (id, on) => {
    settings.automatic = [...settings.automatic.filter((each) => each !== id), ...(on ? [id] : [])];
  };
  return gameInfo.automatic_choices.map(({ id, title }) => el(
    "label.check",
    checkbox(settings.automatic.includes(id), (on) => toggle(id, on)),
    title,
  ));
}
