// The screen of a game in play: the game's own board, with the shell's parts around it.
import { el } from "../kit/dom.js";
import { gameModule } from "../modules.js";
import { say } from "../notices.js";
import { catalogue, request } from "../server.js";
import { topBar } from "./bar.js";
import { dispatches } from "./dispatches.js";
import { onKey } from "./keys.js";
import { Match } from "./match.js";
import { replayBar } from "./replay.js";
import { records } from "./tabs.js";

export async function showGame(enter, key, replay) {
  const [cards, state] = await Promise.all([catalogue(), request(`games/${key}`)]);
  const match = new Match(state, cards.get(state.game));
  const module = await gameModule(match.card, "board.js");
  request(`catalogue/${state.game}/warm`, {});

  const [stage, panel] = [el("div.stage"), el("div.panel")];
  const parts = [topBar(match), replayBar(match), dispatches(match), records(match)];
  const [bar, replayControls, notices, tabs] = parts.map((part) => part.node);
  const node = el(
    "div.play",
    bar,
    el("main.board", stage, replayControls),
    el("aside.column", el("div.orders", notices, panel), tabs),
  );
  const listening = new AbortController();
  let board = null;
  const leave = () => {
    listening.abort();
    match.close();
    board?.destroy?.();
    module.unload();
  };
  if (!enter(node, state.name, leave)) return leave();

  board = await module.mount(hostFor(match, stage, panel));
  match.onchange = () => {
    panel.hidden = match.now.waiting === "dice" && !match.earlier && !match.correcting;
    for (const part of parts) part.update();
    draw(board, boardState(match));
  };
  const { signal } = listening;
  document.addEventListener("keydown", (event) => onKey(event, match, parts.at(-1)), { signal });
  document.addEventListener("visibilitychange", () => document.hidden || match.refresh(), { signal });
  addEventListener("focus", () => match.refresh(), { signal });
  ignoreRepeats(match, signal);
  if (replay) await match.look(0);
  else match.set({});
}

/** A loaded file's marks may be of any shape. The position is still worth showing without them. */
function draw(board, state) {
  try {
    board.update(state);
  } catch (error) {
    reportError(error);
    board.update({ ...state, last: null, turn: [], steps: state.steps.map((step) => ({ ...step, marks: null })) });
  }
}

/** An order is often answered between the two clicks of a double click. The second must not count. */
function ignoreRepeats(match, signal) {
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  let changes = 0;
  document.addEventListener("click", (event) => {
    const doubled = event.detail === 2 && match.changes > changes;
    if (doubled && !event.target.closest(".stepper")) swallow(event);
  }, { capture: true, signal });
  document.addEventListener("mousedown", (event) => {
    if (event.detail === 1) changes = match.changes;
  }, { capture: true, signal });
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") swallow(event);
  }, { capture: true, signal });
}

function hostFor(match, stage, panel) {
  return {
    stage,
    panel,
    say,
    fixed: match.fixed,
    order: (orders) => match.change("order", { orders: [orders].flat() }),
    step: (action) => match.change("step", { action }),
    correct: (change) => match.correct(change),
    query: (name, args) => match.query(name, args),
  };
}

function boardState(match) {
  const { view, seat, side, over, winner, round, prompt, at } = match.shown;
  const steps = match.steps.slice(0, at + 1).concat((!match.earlier && match.now.so_far) || []);
  const since = match.earlier ? at : Math.max(steps.findLastIndex((step) => step.by === "person"), at - 400, 0);
  const last = at > 0 ? steps[at] : null;
  return {
    view, seat, side, over, winner, round, prompt, at, steps,
    mode: match.mode,
    seats: match.now.settings.seats,
    table: match.now.settings.table,
    candidates: match.mode === "play" ? match.now.candidates : [],
    last: last && { ...last, log: last.log.map((line) => line.replace(/[⟨⟩]/g, "")) },
    turn: steps.slice(since).map((step) => step.marks).filter((marks) => marks !== null),
    hint: match.hint?.text ? match.hint : null,
    pace: matchMedia("(prefers-reduced-motion)").matches ? 0 : Math.min(600, match.pace * 0.7),
  };
}
