// What stands above the board's own controls: the computer's turn, a hint, awaited dice, the result.
import { agentTitle } from "../settings-controls.js";
import { button, el, fill, sentence, showingRefusals, withRuleLinks } from "../ui.js";
import { hintCard } from "./coach.js";
import { diceEntry } from "./dice-entry.js";
import { guideCard } from "./guide.js";
import { changePlayers, downloadGame } from "./menu.js";
import { COMPILING } from "./server-tab.js";

export function statusPanel(session, showTab) {
  const node = el("div.status-panel");
  let drawn = null;

  function update() {
    const { current, earlier, correcting, computerError, paused, hint, waitsForTable, compiling } = session;
    // Drawn again only if it differs, or a button would vanish under the pointer at each move.
    const key = JSON.stringify([
      current.waiting, current.seat, current.waiting === "dice" && current.revision, current.settings, Boolean(earlier),
      correcting, computerError, paused && current.waiting === "computer", hint, waitsForTable, compiling, session.pace > 0,
      current.guide, hint && [current.moment, current.is_answer],
    ]);
    if (key === drawn) return;
    drawn = key;
    const guided = current.guide && (current.over || (current.guide.lesson && !hint));
    fill(node, !earlier && [statusCard(session, showTab), guided && guideCard(session)]);
    node.querySelector("[data-first]")?.focus();
    if (node.firstChild) node.parentElement.scrollTop = 0;
  }
  return { node, update };
}

function statusCard(session, showTab) {
  if (session.correcting) return correcting(session);
  if (session.current.waiting === "dice") return diceEntry(session);
  if (session.current.waiting === "nobody") return result(session, showTab);
  if (session.current.waiting === "computer") return session.computerError ? failure(session) : computer(session);
  return session.hint && !(session.hint.closing && session.current.is_answer) && hint(session);
}

function computer(session) {
  const { seat, settings } = session.current;
  const held = session.paused || session.waitsForTable;
  const playing = session.compiling ? `will move in a minute. ${COMPILING}` : "is playing";
  const doing = session.waitsForTable ? "waits until you have done the checklist" : session.paused ? "is paused" : playing;
  return el(
    "section.status-card.thinking",
    el(held ? "span.spinner.still" : "span.spinner"),
    el(
      "span.grow",
      el("strong", session.gameInfo.seats.find(({ id }) => id === seat).title),
      el("span.small", `${agentTitle(settings.seats[seat].agent)} ${doing}`),
    ),
    session.paused && button("One move", () => session.advance(false)),
    !held && session.pace > 0 && button("Skip", () => session.set({ skipping: true }), { title: "Play on at once, until you have a choice" }),
    !session.waitsForTable && button(session.paused ? "Go on" : "Pause", () => session.set({ paused: !session.paused }), { "data-key": "pause" }),
  );
}

function failure(session) {
  return el(
    "section.status-card.stack",
    { role: "alert" },
    el("h3", "The computer cannot move"),
    el("p", sentence(session.computerError)),
    el("div.row", button("Players…", () => changePlayers(session)), button("Try again", () => session.set({ computerError: null }))),
  );
}

function hint(session) {
  const waiting = session.hint.compiling ? `The hint will come in a minute. ${COMPILING} You can play on.` : "The champion studies the position…";
  return session.hint.thinking ? el("section.status-card.thinking", el("span.spinner"), waiting) : hintCard(session);
}

function correcting(session) {
  return el(
    "section.status-card.spread",
    el("span", el("strong", "Correcting the position."), " Make the screen match your table."),
    button("Finish", () => session.set({ correcting: false }), { kind: "primary" }),
  );
}

function result(session, showTab) {
  const { prompt, viewer, winner, ending } = session.current;
  const own = viewer && winner && (viewer === winner ? "You win" : "You lose");
  return el(
    "section.status-card.result",
    el("img", { src: "emblem.svg", alt: "" }),
    el("h2", own || prompt),
    el("p", withRuleLinks(ending)),
    el(
      "div.row",
      button("Review", () => showTab("Review")),
      button("Replay", () => session.showStep(0)),
      button("Download", () => showingRefusals(() => downloadGame(session))),
      button("New game", () => (location.hash = "#/"), { kind: "primary" }),
    ),
  );
}
