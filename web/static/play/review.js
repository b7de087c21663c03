// The review: the chances turn by turn, what the dice and the moves did to them, and the costliest turns.
import { button, el, sum } from "../ui.js";
import { plot } from "./chances.js";
import { planList } from "./coach.js";
import { branch } from "./menu.js";
import { serverTab } from "./server-tab.js";

const points = (change) => `${change < 0 ? "−" : "+"}${Math.abs(Math.round(100 * change))}`;

export function reviewTab(session) {
  return serverTab(session, "review", ({ points: graph, turns, costliest, of, more }) => {
    const here = Math.max(0, graph.findLastIndex(({ at }) => at <= session.shown.at));
    return [
      more && el("p", el("strong", turns.length < of - 1 ? `Working it out: turn ${turns.length + 1} of ${of}…` : "Looking for better plans…")),
      plot(graph, here, Object.values(session.gameInfo.sides), (at) => session.showStep(at)),
      !more && [account(session, turns), el("h3", "The costliest turns")],
      !more && !costliest.length && el("p.muted", "No finished turn cost as much as 3 points."),
      !more && costliest.map((turn) => costlyTurn(session, turn)),
    ];
  });
}

/** In points of the viewer's chances. */
function account({ gameInfo: { sides }, current: { viewer } }, turns) {
  const side = viewer ?? Object.keys(sides)[0];
  const sign = side === Object.keys(sides)[0] ? 1 : -1;
  const known = turns.filter(({ moves }) => moves !== null);
  const row = (title, changes) => el("tr", el("td", title), el("td.num", points(sign * sum(changes))));
  const whose = (each) => (each === viewer ? "Your side's moves" : `Moves by ${sides[each]}`);
  return [
    el(
      "table.ledger",
      el("tr", el("th", `What changed the chances of ${sides[side]}`), el("th.num", "Points")),
      Object.keys(sides).map((each) => row(whose(each), known.filter((turn) => turn.side === each).map(({ moves }) => moves))),
      row("The dice", known.map(({ dice }) => dice)),
    ),
    el("p.muted.small", "Moves are measured against the computer's own, under the same dice. The rest, errors of the estimate included, counts as dice.",
      known.length < turns.length && ` ${turns.length - known.length} of the turns could not be played again, and are left out.`),
  ];
}

function costlyTurn(session, { at, title, cost, better }) {
  const show = async () => {
    await session.showStep(at);
    session.set({ hint: better });
  };
  return el(
    "section.card.costly",
    el("div.spread", el("strong", title), el("span.num", `${points(-cost)} points`)),
    el("p.advice", better.reason),
    el("details", { open: true }, el("summary", "The better plan"), planList(better.plan)),
    el("div.row", button("Show on the board", show), button("Play on from here…", () => branch(session, at, title))),
  );
}
