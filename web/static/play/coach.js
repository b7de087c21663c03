// The coach during play: a hint's plan, and the warning before a turn that throws the game away.
import { busy } from "../api.js";
import { askToConfirm, button, el, sentence } from "../ui.js";

/** Never 0% or 100%: it is only an estimate. */
export function percent(chance) {
  return `${Math.max(1, Math.min(99, Math.round(100 * chance)))}%`;
}

const isNow = (item, { moment }) => String(item.moment) === String(moment);

/** What is left of a hint in a new position. It lasts for the turn, and an answer for one decision. */
export function stillUseful(hint, { moment: [turn, step], over }) {
  if (!hint?.closing || over || hint.turn !== turn) return null;
  const plan = hint.plan.filter((item) => item.moment[1] >= step);
  return plan.length ? { ...hint, plan } : null;
}

/** A plan's orders, under the names of their steps. */
export function planList(plan, control = () => null) {
  return [...Map.groupBy(plan, ({ step }) => step)].map(([step, items]) => [
    el("h4.caps", step),
    el("ul.plan", items.map((item) => el("li", el("span", sentence(item.text)), control(item)))),
  ]);
}

export function hintCard(session) {
  const { plan, reason, chances, closing } = session.hint;
  const { side } = session.current;
  const due = plan.filter((item) => isNow(item, session.current));
  const play = (item) => due.includes(item) && button("Play", () => take(session, item), { "aria-label": `Play: ${sentence(item.text)}` });
  return el(
    "section.status-card.hint",
    { "aria-label": "Hint" },
    el("div.spread", el("h3", "The champion's plan"), button("×", () => session.set({ hint: null }), { kind: "quiet", "aria-label": "Put the hint away" })),
    reason && el("p.advice", reason),
    el("div.plan-steps", planList(plan, play)),
    el(
      "div.spread",
      el("span.small", `Its estimate: ${session.gameInfo.sides[side]} ${percent(chances[side])}`),
      closing && button(due.length ? "Play this step" : "Go on", () => busy(() => takeStep(session, due))),
    ),
  );
}

/** An order that the dice or the player have since ruled out is refused, and leaves the plan too. */
async function take(session, item) {
  const played = await session.change("order", { orders: [item.text] });
  if (session.hint?.plan) {
    const plan = session.hint.plan.filter((other) => other !== item);
    session.set({ hint: { ...session.hint, plan } });
  }
  return played;
}

async function takeStep(session, items) {
  const [{ closing }, { moment, seat }] = [session.hint, session.current];
  const waits = () => session.mode === "play" && session.current.seat === seat && isNow({ moment }, session.current) && !session.current.is_answer;
  for (const item of items) if (!waits() || !(await take(session, item))) return;
  if (waits()) await session.change("order", { orders: [closing] });
}

export async function goesAhead(warning) {
  if (!warning?.before) return true;
  const fall = `Your chances would fall from ${percent(warning.before)} to ${percent(warning.after)}.`;
  return askToConfirm("This may throw the game away", el("p", `${fall} ${warning.reason}`), "Play it anyway", { kind: "danger", cancel: "Think again" });
}
