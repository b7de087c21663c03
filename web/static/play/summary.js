// All that the computer's last turns changed. It stays over the board, with its arrows, until it is dismissed.
import { request } from "../api.js";
import { button, el, fill } from "../ui.js";
import { isHeading } from "./session.js";

/** The steps at which the computer's last run of turns began and ended, unless it is dismissed. */
export function computerTurns({ steps, current, earlier, dismissed }) {
  const { seats } = current.settings;
  if (earlier || current.over || Object.values(seats).every(({ agent }) => agent)) return null;
  let [since, until] = [null, null];
  for (let at = steps.length - 1; at >= 0; at--) {
    const seat = seats[steps[at].lines.findLast(isHeading)?.who];
    if (!seat) continue;
    if (seat.agent && until === null) return null; // it is still playing
    if (seat.agent) since = at;
    else if (since !== null) break;
    else until = at;
  }
  return since === null || String(since) === dismissed ? null : { since, until };
}

export function summaryCard(session) {
  const list = el("ul");
  let [shown, changes] = [null, 0];
  const dismiss = button("Dismiss", () => session.set({ dismissed: String(shown.since) }), { title: "Put this away, and its arrows too" });
  const node = el("details.overlay.summary", { hidden: true }, el("summary", "Since you last moved"), list, dismiss);

  async function update() {
    const turns = computerTurns(session);
    if (session.hint || session.changes !== changes) node.open = false;
    changes = session.changes;
    if (JSON.stringify(turns) === JSON.stringify(shown)) return;
    [shown, node.hidden] = [turns, true];
    const lines = turns && await request(`${session.path}/summary/${turns.since}/${turns.until}`);
    if (shown !== turns || !turns) return;
    fill(list, (lines.length ? lines : ["Nothing changed."]).map((line) => el("li", line)));
    [node.hidden, node.open] = [false, !session.hint];
  }
  // It gets out of the way once the player turns to the board.
  return { node, update, fold: () => (node.open = false) };
}
