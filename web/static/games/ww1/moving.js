// Movement: pick a place, choose among its pieces, and pick where they go.

import { button, el, select, sentence, stepper } from "../../kit.js";
import { battleCard, oddsTable, oddsTag } from "./cards.js";
import { icon } from "./symbols.js";
import { counted, percent, sum } from "./words.js";

export function movement(desk) {
  const { choices, fixed, host } = desk;
  let held = null; // the place picked up, its groups, how many of each are chosen, and their ways
  let asked = 0;

  async function hold(place, chosen = null, via = null) {
    const ticket = ++asked;
    if (held?.place === place) held.chosen = chosen ?? held.chosen;
    const answer = await desk.busy(host.query("reach", { place, chosen, via }));
    if (ticket !== asked) return;
    held = { place, via, ...answer };
    desk.redraw();
  }

  function release() {
    asked++;
    held = null;
    desk.redraw();
  }

  const wayTo = (name) => held?.ways.find(({ place }) => place === name);
  const isNear = (name) => fixed.places[held.place].near.includes(name);

  function click(name) {
    if (name === held?.place) return release();
    if (wayTo(name)) return desk.order(wayTo(name).orders);
    const refusal = held?.barred[name];
    if (refusal && (isNear(name) || !choices.movable.includes(name))) return host.say(refusal, "refusal");
    if (choices.movable.includes(name)) return hold(name);
    release();
    return false;
  }

  function row({ kind, remark, count, cargo }, index) {
    const onchange = (value) => hold(held.place, held.chosen.with(index, value), held.via);
    return el(
      "div.ww-row",
      icon(kind),
      el("span", sentence(counted(count, kind)), remark && el("small.muted", ` ${remark}`)),
      stepper({
        label: `${kind}${cargo ? " aboard" : ""} ${remark}`.trim(),
        value: held.chosen[index],
        min: 0,
        max: count,
        onchange,
      }),
    );
  }

  function shortcuts() {
    const pick = (label, share) =>
      button(label, () => hold(held.place, held.groups.map(share), held.via), { "data-key": label });
    const infantry = ({ kind }) => Number(kind === "infantry");
    if (fixed.places[held.place].sea) {
      return [
        pick("All", ({ count }) => count),
        pick("None", () => 0),
        pick("Transports", ({ kind, count, cargo }) => (cargo || kind === "transport" ? count : 0)),
        pick("Warships", ({ kind, count, cargo }) => (cargo || kind === "transport" ? 0 : count)),
      ];
    }
    return [
      pick("All", ({ count }) => count),
      pick("Leave one", (group) => group.count - infantry(group)),
      pick("Half", ({ count }) => Math.ceil(count / 2)),
      pick("Just one", infantry),
    ];
  }

  function route() {
    const zones = fixed.places[held.place].near.filter((name) => fixed.places[name].sea);
    const routes = [["", "by the route with the fewest mines"], ...zones.map((zone) => [zone, `by way of ${zone}`])];
    const choose = (via) => hold(held.place, held.chosen, via || null);
    return select(routes, held.via ?? "", choose, { class: "ww-route", "aria-label": "Route", "data-key": "route" });
  }

  function wayButton(way) {
    const plain = ["march", "sail", "fly"].includes(way.how);
    const { odds } = way.battle ?? {};
    const remarks = [
      !plain && `${way.label}.`,
      way.mines > 0 && `${counted(way.mines, "mine roll")}.`,
      ...way.effects,
      odds && `Expect to lose ${odds.attacker_losses.toFixed(0)} IPCs to their ${odds.defender_losses.toFixed(0)}.`,
    ].filter(Boolean);
    const chance = odds && el("span.ww-chance", icon("swords"), percent(odds.captured));
    const label = [
      el("span", el("b", way.place), remarks.length > 0 && el("small.muted", ` ${remarks.join(" ")}`)),
      chance,
    ];
    const go = way === wayTo(way.place) ? () => desk.pick(way.place) : () => desk.order(way.orders);
    return button(label, go, {
      class: remarks.length ? null : "ww-brief",
      "data-about": way.place,
      "data-way": way.place,
      "data-key": `${way.place} ${way.label}`,
    });
  }

  function holding() {
    const barred = Object.entries(held.barred).filter(([name]) => isNear(name) && !wayTo(name));
    const reasons = Map.groupBy(barred, ([, reason]) => reason);
    return [
      held.groups.map((group, index) => [
        group.cargo && !held.groups[index - 1]?.cargo && el("h3", "Cargo, to put ashore"),
        row(group, index),
      ]),
      sum(held.groups.map(({ count }) => count)) > 1 && el("div.ww-shortcuts", shortcuts()),
      fixed.places[held.place].sea && held.groups.some(({ cargo }) => !cargo) && route(),
      !sum(held.chosen) && el("p.muted", "Choose at least one piece."),
      el("div.choices.ww-ways", held.ways.map(wayButton)),
      [...reasons].map(([reason, places]) =>
        el("p.small.muted", el("b", `Not ${places.map(([name]) => name).join(" or ")}. `), reason),
      ),
    ];
  }

  const idle = () => [
    el(
      "p.muted",
      choices.movable.length ? "Pick an outlined stack on the map, and then where it goes." : "Everything has moved.",
    ),
    choices.unfinished && el("p.ww-warning", choices.unfinished),
    choices.movable.length > 0 &&
      el(
        "div.ww-chips",
        choices.movable.map((name) => button(name, () => hold(name), { "data-about": name, "data-key": name })),
      ),
    choices.battles.length > 0 && el("h3", "Battles ahead"),
    choices.battles
      .toSorted((a, b) => !b.order - !a.order)
      .map((battle) => battleCard(battle, el("i", battle.order ? "if you choose" : "must be fought"))),
  ];

  return {
    click,
    escape: release,
    selected: () => held?.place,
    movable: () => (held ? [held.place] : choices.movable),
    picks: () => (held ? held.ways.map(({ place, battle }) => [place, battle ? "attack" : "way"]) : []),
    tags: () =>
      held
        ? held.ways.toReversed().map((way) => [way.place, tagOf(way)])
        : choices.battles.map((battle) => [battle.place, oddsTag(battle)]),
    course: (name) => wayTo(name) && [held.place, name],
    tip(name) {
      const [way, battle] = [wayTo(name), choices.battles.find(({ place }) => place === name)];
      if (!held || name === held.place) return battle && oddsTable(battle);
      if (!way) return held.barred[name] && isNear(name) && el("p.ww-warning", held.barred[name]);
      const remarks = [...way.effects, way.mines > 0 && `It takes ${counted(way.mines, "mine roll")}.`].filter(Boolean);
      return [el("p", el("b", `${way.label}. `), remarks.join(" ")), way.battle && oddsTable(way.battle)];
    },
    title: () => (held ? `From ${held.place}` : "Move"),
    body: () => (held ? holding() : idle()),
    actions: () => [
      held
        ? button("Put back", release, { "data-key": "back" })
        : desk.primary(`Finish moving${choices.battles.length ? ", and on to the battles" : ""}`, ["done"]),
    ],
  };
}

function tagOf({ battle, how, effects, mines }) {
  if (battle) return oddsTag(battle);
  if (how === "ship") return { text: "by sea", kind: "ship" };
  const text = effects.length ? "take" : mines ? "mines" : ["march", "sail"].includes(how) ? "move" : how;
  return { text, kind: "way" };
}
