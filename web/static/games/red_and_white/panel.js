// The panel for a decision: what this step is for, the orders on offer, and the way on.

import { button, el, sentence } from "../../kit.js";
import { card } from "./cards.js";
import { once } from "./input.js";
import { thumbnail } from "./tokens.js";

const GUIDES = {
  leaders: [
    "Drag a leader to a new place, or onto a unit to join it. Then your units roll to activate.",
    "Roll to activate",
  ],
  fire: ["Choose a target for each unit that is to fire. A unit that fires now cannot move.", "End fire"],
  bombardment: [
    "Your guns may try to deny an area to the enemy. Click its centre. Trying costs them their defensive fire, " +
      "and success also costs their fire and their move in their next phase (B19).",
    "End bombardment",
  ],
  movement: [
    "Drag a unit to where it should go, or onto an enemy to charge. The dice say how far it gets.",
    "End movement",
  ],
  "defensive fire": ["The enemy has moved. Units that fire now can still act in their own phase.", "End fire"],
  "attacking fire": ["These units may fire although they moved. Melees follow.", "End fire"],
};

function choice(plan, board) {
  const label = [el("b", plan.title), plan.summary ? el("small", plan.summary) : null];
  const node = once(label, () => board.give(plan), { "data-kind": plan.kind ?? "answer" });
  if (plan.path) {
    for (const name of ["pointerenter", "focus"]) node.addEventListener(name, () => board.aiming.preview(plan));
    for (const name of ["pointerleave", "blur"]) node.addEventListener(name, () => board.aiming.hover(null));
  }
  return node;
}

function choices(plans, board) {
  const merit = (plan) => plan.mean ?? (plan.chance ?? 2) * (plan.wins ?? 1);
  const legal = plans.filter((plan) => plan.order).sort((a, b) => merit(b) - merit(a));
  const refused = board.view.step === "movement" ? [] : plans.filter((plan) => plan.refusal);
  const why = ({ target, refusal }) => el("li", el("b", `${board.pieces[target].name}: `), refusal);
  return [
    el(
      "div.rw-choices",
      legal.map((plan) => choice(plan, board)),
    ),
    refused.length
      ? el(
          "details",
          { "data-key": "refused" },
          el("summary", `Not targets (${refused.length})`),
          el("ul.rw-fact", refused.map(why)),
        )
      : null,
  ];
}

function others(board) {
  const waiting = board.pieces.filter(({ ready, id }) => ready && id !== board.selected);
  const chip = (piece) =>
    button([thumbnail(piece), piece.name], () => board.select(piece.id), { "data-key": `ready-${piece.id}` });
  return waiting.length ? [el("h3", "Yet to act"), el("div.rw-chips", waiting.map(chip))] : null;
}

function question(board) {
  const { kind, asker, victim, answers } = board.view.question;
  const [by, on] = [board.pieces[asker].name, board.pieces[victim].name];
  const [title, words] = {
    "special stand": ["A special stand", `${by} rolled a 10 against ${on}. Choose the stand that it takes.`],
    withdraw: ["Charged", `${by} has charged ${on}, which may stand or try to withdraw in good order.`],
    retire: ["Charged", `${on} failed its test. It may stand against ${by}, or retire and count as falling back.`],
  }[kind];
  return [
    el("h2", title),
    el("p.rw-guide", words),
    el(
      "div.rw-choices",
      answers.map((answer) => choice(answer, board)),
    ),
  ];
}

function barrage(board) {
  const { guns, northSouth, odds } = board.barrage;
  const option = (type, key, label, checked, change) =>
    el(
      "label",
      el("input", { type, name: type === "radio" ? "lie" : key, checked, "data-key": key, onchange: change }),
      label,
    );
  const gun = ({ id, name, kind }) =>
    option("checkbox", `gun-${id}`, `${name} (${kind.toLowerCase()})`, guns.includes(id), (event) =>
      board.setBarrage({ guns: event.target.checked ? [...guns, id] : guns.filter((other) => other !== id) }),
    );
  const lie = (label, value) =>
    option("radio", label, label, northSouth === value, () => board.setBarrage({ northSouth: value }));
  return [
    el("fieldset.rw-options", el("legend", "Guns that join in"), board.pieces.filter(({ ready }) => ready).map(gun)),
    el(
      "fieldset.rw-options.rw-across",
      el("legend", "The long side runs"),
      lie("West to east", false),
      lie("South to north", true),
    ),
    el("p.rw-summary", guns.length ? (odds ?? "") : "Choose at least one unit."),
  ];
}

function footer(board, ending) {
  const waiting = board.pieces.filter(({ ready }) => ready).length;
  const single = board.view.step !== "bombardment";
  const hold = board.info?.hold;
  const all = {
    "data-key": "all",
    title: "Fire every unit that is yet to act, each at the target at the top of its list",
  };
  return el(
    "div.rw-footer",
    single &&
      once("Hold", () => board.hold(), {
        "data-key": "hold",
        title: "Do nothing with this piece (X)",
        disabled: !hold,
      }),
    single &&
      button("Next", () => board.cycle(1), {
        "data-key": "next",
        title: "The next piece that is yet to act (N)",
        disabled: waiting < 2 && board.piece?.ready,
      }),
    board.view.step.includes("fire") && once("Fire all", () => board.fireAll(), all),
    once(ending, () => board.endStep(), {
      kind: "primary",
      "data-key": "end",
      title: "Hold all that are yet to act (E)",
    }),
  );
}

/** The panel's body, and the footer that stays in view below it. */
export function decision(board) {
  const { view, info, piece, pieces, state } = board;
  const selected = piece ? card(piece, pieces, info) : null;
  if (state.mode !== "play") {
    return { body: selected ?? el("p.rw-guide", "Click any piece to see its weapons, range and sight.") };
  }
  if (view.question) return { body: [question(board), selected] };
  const [guide, ending] = GUIDES[view.step];
  const landing = piece?.place === "aboard" && info?.landings;
  const body = [
    el(
      "div.spread",
      el("h2", `${sentence(state.side)}: ${view.step}`),
      el("span.rw-tag", `${pieces.filter(({ ready }) => ready).length} to act`),
    ),
    el("p.rw-guide", landing ? "This unit is a passenger. Click a dotted place to land it, or hold it aboard." : guide),
    view.step === "bombardment"
      ? [barrage(board), selected]
      : [selected, choices(info?.plans ?? [], board), others(board)],
  ];
  return { body, footer: footer(board, ending) };
}
