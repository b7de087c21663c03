// The panel for a decision: what this step is for, the orders on offer, and the way on.
import { button, el, sentence, withRuleLinks } from "../../../ui.js";
import { thumbnail } from "../board/pieces.js";
import { orderButton } from "../input.js";
import { card } from "./cards.js";

function choice(offer, board) {
  const label = [el("b", offer.title), offer.summary ? el("small", offer.summary) : null];
  const node = orderButton(label, () => board.give(offer), { "data-kind": offer.kind ?? "answer" });
  if (offer.path) {
    for (const name of ["pointerenter", "focus"]) node.addEventListener(name, () => board.aiming.preview(offer));
    for (const name of ["pointerleave", "blur"]) node.addEventListener(name, () => board.aiming.hover(null));
  }
  return node;
}

function choices(offers, board) {
  const rank = (offer) => offer.mean ?? (offer.chance ?? 2) * (offer.wins ?? 1);
  const legal = offers.filter((offer) => offer.order).sort((a, b) => rank(b) - rank(a));
  const refused = board.view.step === "movement" ? [] : offers.filter((offer) => offer.refusal);
  const why = ({ target, refusal }) => el("li", el("b", `${board.pieces[target].name}: `), withRuleLinks(refusal));
  return [
    el("div.rw-choices", legal.map((offer) => choice(offer, board))),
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
  const { title, text, answers } = board.view.question;
  return [el("h2", title), el("p.rw-guide", text), el("div.rw-choices", answers.map((answer) => choice(answer, board)))];
}

function bombardment(board) {
  const { guns, northSouth, odds } = board.bombardment;
  const option = (type, key, label, checked, change) =>
    el(
      "label",
      el("input", { type, name: type === "radio" ? "lie" : key, checked, "data-key": key, onchange: change }),
      label,
    );
  const gun = ({ id, name, kind }) =>
    option("checkbox", `gun-${id}`, `${name} (${kind.toLowerCase()})`, guns.includes(id), (event) =>
      board.setBombardment({ guns: event.target.checked ? [...guns, id] : guns.filter((other) => other !== id) }),
    );
  const lie = (label, value) =>
    option("radio", label, label, northSouth === value, () => board.setBombardment({ northSouth: value }));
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
      orderButton("Hold", () => board.hold(), {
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
    board.step.orders === "fire" && orderButton("Fire all", () => board.fireAll(), all),
    orderButton(ending, () => board.endStep(), {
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
  const { guide, ending } = board.step;
  const landing = piece?.place === "aboard" && info?.landings;
  const body = [
    el(
      "div.spread",
      el("h2", `${sentence(state.side)}: ${view.step}`),
      el("span.rw-tag", `${pieces.filter(({ ready }) => ready).length} to act`),
    ),
    el("p.rw-guide", landing ? "This unit is a passenger. Click a dotted place to land it, or hold it aboard." : withRuleLinks(guide)),
    view.step === "bombardment"
      ? [bombardment(board), selected]
      : [selected, choices(info?.offers ?? [], board), others(board)],
  ];
  return { body, footer: footer(board, ending) };
}
