// Battles as cards: the odds of one to come, and the result of one that is over.
import { counted, el, withRuleLinks } from "../../../ui.js";
import { flag, force, icon } from "../board/icons.js";
import { enemyOf, percent, POWERS, size } from "../wording.js";

export function oddsTable({ at_sea: atSea, attackers, defenders, odds, assault, barrage }) {
  const loss = (value) => el("td.num", odds ? `−${value.toFixed(1)} IPCs` : "");
  const terms = [
    assault && "An amphibious assault, if it gets ashore",
    barrage > 0 && `with ${counted(barrage, "ship")} bombarding`,
    atSea && "If fought to the end, counting the cargo that sinks",
  ].filter(Boolean);
  return el(
    "div.ww-odds",
    el(
      "table",
      { title: "The forces, and what each can expect to lose" },
      el("tr", el("th", "Attack"), el("td", force(attackers)), loss(odds?.attacker_losses)),
      el("tr", el("th", "Defence"), el("td", force(defenders)), loss(odds?.defender_losses)),
    ),
    odds ? outcomes(odds, atSea) : el("p.small", "Too large a battle for exact odds."),
    terms.length > 0 && el("p.small.muted", `${terms.join(", ")}.`),
  );
}

function outcomes(odds, atSea) {
  const names = atSea
    ? { captured: "Wins", repelled: "Sunk" }
    : { captured: "Taken", contested: "Contested", repelled: "Wiped out" };
  const band = (key) => {
    const part = el(`i.ww-${key}`);
    part.style.width = `${odds[key] * 100}%`;
    return part;
  };
  const figure = ([key, name]) => el("span", `${name} `, el("b", percent(odds[key])));
  return [el("div.ww-bar", Object.keys(names).map(band)), el("div.ww-outcomes", Object.entries(names).map(figure))];
}

export const oddsTag = ({ odds }, kind = "battle") => ({ text: odds ? percent(odds.captured) : "?", kind });

export const battleCard = (battle, control) =>
  el(
    "div.ww-card",
    { "data-about": battle.place },
    el("div.ww-head", el("b", icon("swords"), battle.place), control),
    oddsTable(battle),
    battle.forfeit && el("p.ww-warning", withRuleLinks(battle.forfeit)),
  );

const OPENINGS = { bombard: "The ships' bombardment scored", strike: "The artillery's strike on the landing scored", air: "The air battle scored" };

function outcome(battle, attacking, places) {
  const destroyed = (side) => size(battle[side].lost) >= size(battle[side].units);
  const [failed, cleared] = [destroyed(attacking), destroyed(enemyOf(attacking))];
  if (battle.brokenOff) return "broken off";
  if (battle.control) return POWERS[battle.control] ? `goes to ${POWERS[battle.control]}` : battle.control;
  if (!battle.isOver) return "under way";
  if (failed) return cleared ? "both destroyed" : "attackers destroyed";
  return cleared ? "defenders destroyed" : places[battle.place].sea ? "both fleets remain" : "contested";
}

export function reportCard(battle, { powers, places }) {
  const attacking = powers[battle.power].side;
  const row = (side) => {
    const { powers, units, lost, hits } = battle[side];
    return el(
      "tr",
      el("th", [...powers].map(flag)),
      el("td", force(units)),
      el("td.num", String(hits)),
      el("td.ww-lost", force(lost)),
    );
  };
  return el(
    "div.ww-card.ww-report",
    { "data-about": battle.place },
    el("div.ww-head", el("b", icon("swords"), battle.place), el("i", outcome(battle, attacking, places))),
    el(
      "table",
      el("tr.ww-legend", el("td"), el("td", "fought"), el("td.num", "hits"), el("td", "lost")),
      row(attacking),
      row(enemyOf(attacking)),
    ),
    Object.entries(OPENINGS).map(([event, words]) => event in battle.openings && el("p.small.muted", `${words} ${counted(battle.openings[event], "hit")}.`)),
    battle.cancelled > 0 && el("p.small.muted", `Tanks cancelled ${counted(battle.cancelled, "hit")}.`),
  );
}
