// What stands above the board's own controls: the computer's turn, a hint, awaited dice, the result.
import { button } from "../kit/controls.js";
import { el, fill, sentence } from "../kit/dom.js";
import { attempt } from "../notices.js";
import { agentTitle } from "../settings.js";
import { diceEntry } from "./entry.js";
import { percent } from "./graph.js";
import { COMPILING } from "./fetched.js";
import { changePlayers, downloadGame } from "./menu.js";

export function dispatches(match) {
  const node = el("div.dispatches");
  let drawn = null;

  function update() {
    const { now, earlier, correcting, fault, paused, hint, waitsForTable, compiling } = match;
    // Drawn again only if it differs, or a button would vanish under the pointer at each move.
    const key = JSON.stringify([
      now.waiting, now.seat, now.waiting === "dice" && now.revision, now.settings, Boolean(earlier),
      correcting, fault, paused && now.waiting === "computer", hint, waitsForTable, compiling, match.pace > 0,
    ]);
    if (key === drawn) return;
    drawn = key;
    fill(node, !earlier && dispatch(match));
    node.querySelector("[data-first]")?.focus();
    if (node.firstChild) node.parentElement.scrollTop = 0;
  }
  return { node, update };
}

function dispatch(match) {
  if (match.correcting) return correcting(match);
  if (match.now.waiting === "dice") return diceEntry(match);
  if (match.now.waiting === "nobody") return result(match);
  if (match.now.waiting === "computer") return match.fault ? failure(match) : computer(match);
  return match.hint && hint(match);
}

function computer(match) {
  const { seat, settings } = match.now;
  const held = match.paused || match.waitsForTable;
  const playing = match.compiling ? `will move in a minute. ${COMPILING}` : "is playing";
  const doing = match.waitsForTable ? "waits until you have done the checklist" : match.paused ? "is paused" : playing;
  return el(
    "section.dispatch.thinking",
    el(held ? "span.spinner.still" : "span.spinner"),
    el(
      "span.grow",
      el("strong", match.card.seats.find(({ id }) => id === seat).title),
      el("span.small", `${agentTitle(settings.seats[seat].agent)} ${doing}`),
    ),
    match.paused && button("One move", () => match.advance(false)),
    !held && match.pace > 0 && button("Skip", () => match.set({ skipping: true }), { title: "Play on at once, until you have a choice" }),
    !match.waitsForTable && button(match.paused ? "Go on" : "Pause", () => match.set({ paused: !match.paused }), { "data-key": "pause" }),
  );
}

function failure(match) {
  return el(
    "section.dispatch.stack",
    { role: "alert" },
    el("h3", "The computer cannot move"),
    el("p", sentence(match.fault)),
    el("div.row", button("Players…", () => changePlayers(match)), button("Try again", () => match.set({ fault: null }))),
  );
}

function hint(match) {
  const { thinking, compiling, text, action, chances } = match.hint;
  const waiting = compiling ? `The hint will come in a minute. ${COMPILING} You can play on.` : "The champion studies the position…";
  if (thinking) return el("section.dispatch.thinking", el("span.spinner"), waiting);
  const { side } = match.now;
  return el(
    "section.dispatch.stack",
    { "aria-label": "Hint" },
    el("div.spread", el("h3", "The champion would"), button("×", () => match.set({ hint: null }), { kind: "quiet", "aria-label": "Put the hint away" })),
    el("p.advice", sentence(text)),
    el(
      "div.spread",
      el("span.small", `Its estimate: ${match.card.sides[side]} ${percent(chances[side])}`),
      button("Play it", async () => (await match.change("step", { action })) && match.askHint()),
    ),
  );
}

function correcting(match) {
  return el(
    "section.dispatch.spread",
    el("span", el("strong", "Correcting the position."), " Make the screen match your table."),
    button("Finish", () => match.set({ correcting: false }), { kind: "primary" }),
  );
}

function result(match) {
  const { prompt } = match.now;
  return el(
    "section.dispatch.result",
    el("img", { src: "emblem.svg", alt: "" }),
    el("h2", prompt),
    el("p.muted", match.steps.at(-1).log.at(-1) ?? ""),
    el(
      "div.row",
      button("Replay", () => match.look(0)),
      button("Download", () => attempt(() => downloadGame(match))),
      button("New game", () => (location.hash = "#/"), { kind: "primary" }),
    ),
  );
}
