// One game as the page knows it, and every way of changing it. It draws nothing.
import { busy, onceCompiled, request, sleep } from "../api.js";
import { recall, remember, thisTab } from "../storage.js";
import { goesAhead, stillUseful } from "./coach.js";
import { clearMessages, onRefusal, showingRefusals, showMessage } from "../ui.js";

export const SPEEDS = { slow: 2000, steady: 900, brisk: 300, instant: 0 }; // milliseconds a move

export const isHeading = (line) => line.depth === 0;

export class Session {
  steps = [];
  earlier = null; // the position shown in a replay
  replaying = false; // whether the replay runs by itself
  hint = null;
  dismissed = null; // where the computer's turns began whose summary has been put away
  warns = recall("warns") === "true"; // before orders that throw the game away
  paused = false;
  skipping = false; // the rest of the computer's moves, whatever the speed
  correcting = false;
  compiling = false; // whether the computer's search waits for the compiler
  computerError = null; // why the computer cannot move
  speed = Object.hasOwn(SPEEDS, recall("speed")) ? recall("speed") : "steady";
  changes = 0; // that the player has asked for
  onchange = () => {};
  #sending = false;
  #running = false;
  #closed = false;
  #stepRequests = 0;
  #ticking = Promise.resolve();
  #ticks = []; // made since the last change was sent, so that its answer may lack them
  #correcting = Promise.resolve();

  constructor(state, gameInfo) {
    this.gameInfo = gameInfo;
    this.setup = state.setup;
    this.path = `games/${state.id}`;
    this.dismissed = thisTab.recall(`dismissed.${state.id}`);
    this.#accept(state);
  }

  /** The position on the board: the present one, or a replay's. */
  get shown() {
    return this.earlier ?? this.current;
  }

  get pace() {
    return this.skipping && !this.earlier ? 0 : SPEEDS[this.speed];
  }

  get mode() {
    if (this.earlier) return "watch";
    if (this.correcting) return "correct";
    return this.current.waiting === "person" ? "play" : "watch";
  }

  /** At a real table, the computer begins no new turn until the pieces have caught up. */
  get waitsForTable() {
    return this.current.waiting === "computer" && this.steps.at(-1).lines.some(isHeading) && this.current.checklist.length > 0;
  }

  /** A step's notes, which matter only beside a printed rulebook. A house rule is named only once. */
  notesOf(at) {
    if (!this.current.settings.table) return [];
    const first = (rule) => this.steps.findIndex((step) => step.notes.some((note) => note.rule === rule));
    return (this.steps[at] ?? this.current.so_far).notes.filter((note) => note.standing !== "house" || [at, -1].includes(first(note.rule)));
  }

  set(changes) {
    Object.assign(this, changes);
    if (changes.speed) remember("speed", changes.speed);
    if ("warns" in changes) remember("warns", changes.warns);
    if (changes.dismissed) thisTab.remember(`dismissed.${this.current.id}`, changes.dismissed);
    this.onchange();
    this.run();
  }

  close() {
    this.#closed = true;
    this.onchange = () => {};
  }

  /** Sends a person's change. True if it was made. */
  async change(route, body = {}) {
    if (this.#sending) return false;
    this.#sending = true;
    this.changes += 1;
    const { at, moment } = this.current;
    const answer = await showingRefusals(() => this.#send(route, body)).finally(() => (this.#sending = false));
    if (answer?.stale) showMessage("The game had already moved on. This is how it stands now.");
    else if (answer && !answer.notice) clearMessages();
    if (answer) this.set({ computerError: null });
    // A plan's later steps supposed other dice.
    const rolledOn = String(moment) !== String(this.current.moment) && this.steps.slice(at + 1).some((step) => step.dice.length);
    if (this.hint?.plan && rolledOn) {
      this.set({ hint: null });
      this.askHint();
    }
    return Boolean(answer && !answer.stale);
  }

  /** Gives a person's orders, unless they are warned and think better of it. */
  async order(orders) {
    const { revision } = this.current;
    if (this.warns && !(await busy(() => this.#warning(orders)).then(goesAhead))) return false;
    return revision === this.current.revision && this.change("order", { orders });
  }

  async #warning(orders) {
    if (this.#sending) return null;
    this.#sending = true;
    const ask = () => request(`${this.path}/warning`, { revision: this.current.revision, orders });
    return showingRefusals(ask).finally(() => (this.#sending = false));
  }

  /** Corrections come click by click, so each waits for the one before. */
  correct(change) {
    return (this.#correcting = busy(() => this.#correcting.then(() => this.change("correct", { change }))));
  }

  undo() {
    if (this.earlier) return;
    this.hint = null;
    this.change("undo");
  }

  /** Catches up with what another tab has played. */
  async refresh() {
    if (this.#sending || this.#running) return;
    const state = await showingRefusals(() => request(this.path));
    if (!state || state.revision <= this.current.revision) return;
    this.#accept(state);
    this.set({});
  }

  query(name, args = {}) {
    return request(`${this.path}/queries/${name}`, { at: this.earlier?.at, arguments: args });
  }

  async askHint() {
    if (this.mode !== "play" || this.hint?.thinking) return;
    const asked = { thinking: true };
    this.set({ hint: asked });
    const wait = () => this.set({ hint: Object.assign(asked, { compiling: true }) });
    const ask = () => showingRefusals(() => request(`${this.path}/hint`, {}));
    const hint = await onceCompiled(ask, () => this.hint === asked && wait(), () => this.hint === asked && !this.#closed);
    if (this.hint === asked) this.set({ hint: hint ? { ...hint, turn: this.current.moment[0] } : null });
  }

  tick(items, done) {
    for (const item of items) item.done = done;
    if (this.current.checklist.every((item) => item.done)) this.current.checklist = [];
    const ticks = { items: items.map(({ id }) => id), done };
    this.#ticks.push(ticks);
    this.#ticking = this.#ticking.then(() => showingRefusals(() => request(`${this.path}/ticks`, ticks)));
    this.set({});
  }

  /** Shows the position after an earlier step, or with null the present one. */
  async showStep(at) {
    const showStep = ++this.#stepRequests;
    if (at === null) return this.set({ earlier: null, replaying: false, hint: null });
    const earlier = await showingRefusals(() => request(`${this.path}/positions/${at}`));
    if (showStep === this.#stepRequests) this.set(earlier ? { earlier, hint: null } : { replaying: false });
  }

  /** Starts or stops a replay. At its end it starts again. */
  async toggleReplay() {
    if (!this.replaying && this.shown.at === this.current.at) await this.showStep(0);
    this.set({ replaying: !this.replaying });
  }

  /** The next step in a direction that has something to show, or that begins a turn. */
  adjacentStep(direction, turn = false) {
    const shows = (step) => (turn ? step.lines.some(isHeading) : step.lines.length > 0);
    let at = this.shown.at + direction;
    while (this.steps[at] && !shows(this.steps[at])) at += direction;
    return Math.max(0, Math.min(this.current.at, at));
  }

  /** Plays the computer's moves, or a replay, at the chosen speed. */
  run() {
    if (this.#running || !this.#next()) return;
    this.#running = true;
    busy(async () => {
      try {
        for (await sleep(this.pace / 2); this.#next(); await this.#pause()) await this.#next()();
      } finally {
        this.#running = false;
      }
    });
  }

  #pause() {
    return this.#next() && sleep(this.steps[this.shown.at].lines.length ? this.pace : 0);
  }

  #next() {
    if (this.#closed) return null;
    if (this.earlier) return this.replaying ? () => this.#replayOne() : null;
    const held = this.paused || this.computerError || this.correcting || this.waitsForTable;
    return this.current.waiting === "computer" && !held ? () => this.advance() : null;
  }

  async #replayOne() {
    await this.showStep(this.adjacentStep(1, !this.pace));
    if (this.shown.at === this.current.at) this.set({ replaying: false });
  }

  async advance(hurry = !this.pace) {
    const answer = await this.#send("advance", { hurry }).catch(onRefusal((why) => void (this.computerError = why)));
    if (answer) this.compiling = Boolean(answer.compiling);
    if (answer?.compiling) await sleep(1000);
    this.onchange();
  }

  async #send(route, body) {
    const { revision } = this.current;
    this.#ticks = [];
    await this.#ticking; // or the answer would bring the ticks back as they were
    const answer = await request(`${this.path}/${route}`, { revision, ...body });
    if (answer.compiling) return answer;
    if (answer.stale ? answer.state.revision !== this.current.revision : answer.state.revision > this.current.revision) {
      this.#accept(answer.state);
    }
    if (answer.notice) showMessage(answer.notice);
    return answer;
  }

  #accept({ steps, first, ...current }) {
    this.steps = this.steps.slice(0, first).concat(steps);
    this.current = current;
    for (const { items, done } of this.#ticks) {
      for (const item of current.checklist) if (items.includes(item.id)) item.done = done;
    }
    if (current.checklist.every((item) => item.done)) current.checklist = [];
    this.hint = stillUseful(this.hint, current);
    if (this.earlier?.at > current.at) this.earlier = null;
    this.skipping &&= current.waiting === "computer";
    this.correcting &&= current.settings.table && !current.over;
  }
}
