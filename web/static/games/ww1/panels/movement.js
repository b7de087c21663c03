// Movement: pick a place, choose among its pieces, and pick where they go.
import { askToConfirm, button, counted, el, select, sentence, stepper, sum, withRuleLinks } from "../../../ui.js";
import { icon } from "../board/icons.js";
import { KINDS, percent, unitCount } from "../wording.js";
import { battleCard, oddsTable, oddsTag } from "./cards.js";

export function movement(context) {
  const { choices, setup, host } = context;
  let picked = null; // the place picked up, its groups, how many of each are chosen, and their moves
  let asked = 0;

  async function pickUp(place, chosen = null, via = null) {
    const ticket = ++asked;
    if (picked?.place === place) picked.chosen = chosen ?? picked.chosen;
    const answer = await context.busy(host.query("destinations", { place, chosen, via }));
    if (ticket !== asked) return;
    picked = { place, via, ...answer };
    context.redraw();
  }

  function release() {
    asked++;
    picked = null;
    context.redraw();
  }

  const moveTo = (name) => picked?.moves.find(({ place }) => place === name);
  const isNear = (name) => setup.places[picked.place].near.includes(name);

  async function make({ orders, forfeit }) {
    const confirm = () => askToConfirm("This gives up your war aim", el("p", withRuleLinks(forfeit)), "Move there anyway", { kind: "danger", cancel: "Think again" });
    return (!forfeit || (await confirm())) && context.order(orders);
  }

  function click(name) {
    if (name === picked?.place) return release();
    if (moveTo(name)) return make(moveTo(name));
    const refusal = picked?.barred[name];
    if (refusal && (isNear(name) || !choices.movable.includes(name))) return host.showMessage(refusal, "refusal");
    if (choices.movable.includes(name)) return pickUp(name);
    release();
    return false;
  }

  function row({ kind, detail, count, cargo }, index) {
    const onchange = (value) => pickUp(picked.place, picked.chosen.with(index, value), picked.via);
    return el(
      "div.ww-row",
      icon(kind),
      el("span", sentence(unitCount(count, kind)), detail && el("small.muted", ` ${detail}`)),
      stepper({
        label: `${kind}${cargo ? " aboard" : ""} ${detail}`.trim(),
        value: picked.chosen[index],
        min: 0,
        max: count,
        onchange,
      }),
    );
  }

  function shortcuts() {
    const pick = (label, share) =>
      button(label, () => pickUp(picked.place, picked.groups.map(share), picked.via), { "data-key": label });
    const infantry = (group) => Number(group === picked.groups.find(({ kind }) => KINDS[kind].holds_ground));
    if (setup.places[picked.place].sea) {
      return [
        pick("All", ({ count }) => count),
        pick("None", () => 0),
        pick("Transports", ({ kind, count, cargo }) => (cargo || KINDS[kind].berths ? count : 0)),
        pick("Warships", ({ kind, count, cargo }) => (cargo || KINDS[kind].berths ? 0 : count)),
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
    const zones = setup.places[picked.place].near.filter((name) => setup.places[name].sea);
    const routes = [["", "by the route with the fewest mines"], ...zones.map((zone) => [zone, `by way of ${zone}`])];
    const choose = (via) => pickUp(picked.place, picked.chosen, via || null);
    return select(routes, picked.via ?? "", choose, { class: "ww-route", "aria-label": "Route", "data-key": "route" });
  }

  function moveButton(move) {
    const plain = ["march", "sail", "fly"].includes(move.how);
    const { odds } = move.battle ?? {};
    const notes = [
      !plain && `${move.label}.`,
      move.mines > 0 && mineNote(move),
      move.forfeit,
      ...move.effects,
      odds && `Expect to lose ${odds.attacker_losses.toFixed(0)} IPCs to their ${odds.defender_losses.toFixed(0)}.`,
    ].filter(Boolean);
    const chance = odds && el("span.ww-chance", icon("swords"), percent(odds.captured));
    const label = [
      el("span", el("b", move.place), notes.length > 0 && el("small.muted", ` ${notes.join(" ")}`)),
      chance,
    ];
    const go = move === moveTo(move.place) ? () => context.pick(move.place) : () => make(move);
    return button(label, go, {
      class: notes.length ? null : "ww-brief",
      "data-about": move.place,
      "data-way": move.place,
      "data-key": `${move.place} ${move.label}`,
    });
  }

  function pickedBody() {
    const barred = Object.entries(picked.barred).filter(([name]) => isNear(name) && !moveTo(name));
    const reasons = Map.groupBy(barred, ([, reason]) => reason);
    return [
      picked.groups.map((group, index) => [
        group.cargo && !picked.groups[index - 1]?.cargo && el("h3", "Cargo, to put ashore"),
        row(group, index),
      ]),
      sum(picked.groups.map(({ count }) => count)) > 1 && el("div.ww-shortcuts", shortcuts()),
      setup.places[picked.place].sea && picked.groups.some(({ cargo }) => !cargo) && route(),
      !sum(picked.chosen) && el("p.muted", "Choose at least one piece."),
      el("div.choices.ww-ways", picked.moves.map(moveButton)),
      [...reasons].map(([reason, places]) =>
        el("p.small.muted", el("b", `Not ${places.map(([name]) => name).join(" or ")}. `), withRuleLinks(reason)),
      ),
    ];
  }

  const idle = () => [
    el(
      "p.muted",
      choices.movable.length ? "Pick an outlined stack on the map, and then where it goes." : "Everything has moved.",
    ),
    choices.unfinished && el("p.ww-warning", withRuleLinks(choices.unfinished)),
    choices.movable.length > 0 &&
      el(
        "div.ww-chips",
        choices.movable.map((name) => button(name, () => pickUp(name), { "data-about": name, "data-key": name })),
      ),
    choices.battles.length > 0 && el("h3", "Battles ahead"),
    choices.battles
      .toSorted((a, b) => !b.order - !a.order)
      .map((battle) => battleCard(battle, el("i", battle.order ? "if you choose" : "must be fought"))),
  ];

  return {
    click,
    escape: release,
    selected: () => picked?.place,
    movable: () => (picked ? [picked.place] : choices.movable),
    picks: () => (picked ? picked.moves.map(({ place, battle }) => [place, battle ? "attack" : "way"]) : []),
    tags: () =>
      picked
        ? picked.moves.toReversed().map((move) => [move.place, tagOf(move)])
        : choices.battles.map((battle) => [battle.place, oddsTag(battle)]),
    plannedMove: (name) => moveTo(name) && [picked.place, name],
    tip(name) {
      const [move, battle] = [moveTo(name), choices.battles.find(({ place }) => place === name)];
      if (!picked || name === picked.place) return battle && oddsTable(battle);
      if (!move) return picked.barred[name] && isNear(name) && el("p.ww-warning", picked.barred[name]);
      const notes = [...move.effects, move.mines > 0 && mineNote(move), move.forfeit].filter(Boolean);
      return [el("p", el("b", `${move.label}. `), notes.join(" ")), move.battle && oddsTable(move.battle)];
    },
    title: () => (picked ? `From ${picked.place}` : "Move"),
    body: () => (picked ? pickedBody() : idle()),
    actions: () => [
      picked
        ? button("Put back", release, { "data-key": "back" })
        : context.primary(`Finish moving${choices.battles.length ? ", and on to the battles" : ""}`, ["done"]),
    ],
  };
}

const mineNote = ({ mines }) => `Through enemy mines: ${counted(mines, "roll")} for a hit.`;

function tagOf({ battle, how, effects, mines }) {
  if (battle) return oddsTag(battle);
  if (how === "ship") return { text: "by sea", kind: "ship" };
  const text = effects.length ? "take" : mines ? "mines" : ["march", "sail"].includes(how) ? "move" : how;
  return { text, kind: "way" };
}
