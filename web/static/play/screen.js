// The screen of a game in play: the game's own board, with the shell's parts around it.
import { catalogue, request } from "../api.js";
import { gameModule } from "../game-loader.js";
import { el, showMessage } from "../ui.js";
import { onKey } from "./keys.js";
import { replayBar } from "./replay-bar.js";
import { showRules } from "./rules.js";
import { isHeading, Session } from "./session.js";
import { statusPanel } from "./status.js";
import { computerTurns, summaryCard } from "./summary.js";
import { tabPanel } from "./tabs.js";
import { topBar } from "./top-bar.js";

export async function showGame(enter, key, replay) {
  const [gameInfos, state] = await Promise.all([catalogue(), request(`games/${key}`)]);
  const session = new Session(state, gameInfos.get(state.game));
  const module = await gameModule(session.gameInfo, "play.js");
  request(`catalogue/${state.game}/preload`, {});

  const [stage, panel] = [el("div.stage"), el("div.panel")];
  const [summary, records] = [summaryCard(session), tabPanel(session)];
  const parts = [topBar(session), replayBar(session), statusPanel(session, records.show), records, summary];
  const [bar, replayControls, status, tabs] = parts.map((part) => part.node);
  const node = el(
    "div.play",
    bar,
    el("main.board", stage, summary.node, replayControls),
    el("aside.column", el("div.orders", status, panel), tabs),
  );
  const listening = new AbortController();
  let board = null;
  const leave = () => {
    listening.abort();
    session.close();
    board?.destroy?.();
    module.unload();
  };
  if (!enter(node, state.name, leave)) return leave();

  board = await module.mount(hostFor(session, stage, panel));
  session.onchange = () => {
    panel.hidden = session.current.waiting === "dice" && !session.earlier && !session.correcting;
    for (const part of parts) part.update();
    draw(board, boardState(session));
  };
  const { signal } = listening;
  document.addEventListener("keydown", (event) => onKey(event, session, records), { signal });
  document.addEventListener("click", (event) => followRuleLink(event, session), { signal });
  stage.addEventListener("pointerdown", summary.fold, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || session.refresh(), { signal });
  addEventListener("focus", () => session.refresh(), { signal });
  ignoreRepeats(session, signal);
  if (replay) await session.showStep(0);
  else session.set({});
}

function followRuleLink(event, session) {
  const link = event.target.closest(".rule-link");
  if (!link) return;
  event.preventDefault();
  showRules(session.gameInfo, link.dataset.rule);
}

/** A loaded file's marks may be of any shape. The position is still worth showing without them. */
function draw(board, state) {
  try {
    board.update(state);
  } catch (error) {
    reportError(error);
    board.update({ ...state, last: null, turn: [], news: [], steps: state.steps.map((step) => ({ ...step, marks: null })) });
  }
}

/** An order is often answered between the two clicks of a double click. The second must not count. */
function ignoreRepeats(session, signal) {
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  let changes = 0;
  document.addEventListener("click", (event) => {
    const doubled = event.detail === 2 && session.changes > changes;
    if (doubled && !event.target.closest(".stepper")) swallow(event);
  }, { capture: true, signal });
  document.addEventListener("mousedown", (event) => {
    if (event.detail === 1) changes = session.changes;
  }, { capture: true, signal });
  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") swallow(event);
  }, { capture: true, signal });
}

function hostFor(session, stage, panel) {
  return {
    stage,
    panel,
    showMessage,
    setup: session.setup,
    order: (orders) => session.order([orders].flat()),
    step: (action) => session.change("step", { action }),
    correct: (change) => session.correct(change),
    query: (name, args) => session.query(name, args),
  };
}

function boardState(session) {
  const { view, seat, side, over, at } = session.shown;
  const steps = session.steps.slice(0, at + 1).concat((!session.earlier && session.current.so_far) || []);
  const since = session.earlier ? at : Math.max(steps.findLastIndex((step) => step.by === "person"), at - 400, 0);
  const marksOf = (...range) => steps.slice(...range).map((step) => step.marks).filter((marks) => marks !== null);
  const news = computerTurns(session);
  const isSettled = session.dismissed && !news && session.mode === "play";
  const turnStart = steps.findLastIndex((step) => step.lines.some(isHeading));
  return {
    view, seat, side, over, at, steps,
    mode: session.mode,
    seats: session.current.settings.seats,
    table: session.current.settings.table,
    candidates: session.mode === "play" ? session.current.candidates : [],
    last: at > 0 ? steps[at] : null,
    turn: marksOf(news || isSettled ? Math.max(since, turnStart + 1) : since),
    news: news ? marksOf(news.since + 1, news.until + 1) : [],
    hint: session.hint?.plan?.map(({ marks }) => marks).filter(Boolean) ?? [],
    pace: matchMedia("(prefers-reduced-motion)").matches ? 0 : Math.min(600, session.pace * 0.7),
  };
}
