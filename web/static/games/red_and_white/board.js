// Red & White's board. It holds no rules: all that it offers or refuses comes from the engine.

import { button, el } from "../../kit.js";
import { Aiming } from "./aiming.js";
import { briefing, orderOfBattle, showLayout } from "./cards.js";
import { onKey, pointer } from "./controls.js";
import { Correcting } from "./correcting.js";
import { drawPieces, drawPosition, drawSelection } from "./drawing.js";
import { phaseBar, scores, toggle } from "./hud.js";
import { redraw } from "./input.js";
import { showKey } from "./key.js";
import { decision } from "./panel.js";
import { patch } from "./patching.js";
import { Table } from "./table.js";

class Board {
  constructor(host) {
    Object.assign(this, { host, fixed: host.fixed, selected: null, info: null, pieces: [] });
    this.shown = { sight: true, ranges: true };
    this.barrage = { guns: [], northSouth: false };
    this.table = new Table(
      "The table. N selects the next piece, the arrow keys aim, and Enter gives the order.",
      pointer(this),
    );
    this.aiming = new Aiming(this);
    this.correcting = new Correcting(this);
    this.build();
    this.table.setGround(this.fixed);
    this.keys = (event) => onKey(this, event);
    document.addEventListener("keydown", this.keys);
  }

  build() {
    const show = (name) => (on) => {
      this.shown[name] = on;
      drawSelection(this);
    };
    this.toggles = {
      s: toggle("Sight", "S", true, show("sight")),
      r: toggle("Ranges", "R", true, show("ranges")),
      g: toggle("Grid", "G", false, (on) => this.table.element.classList.toggle("rw-gridded", on)),
    };
    Object.assign(this, { top: el("div.rw-bar.rw-top"), scores: el("div.rw-scores"), readout: el("span.rw-readout") });
    const tools = el("div.rw-tools", Object.values(this.toggles), button("Key", showKey));
    const bottom = el("div.rw-bar", this.scores, this.readout, tools, this.table.controls);
    this.host.stage.append(el("div.rw-stage", this.top, this.table.element, bottom));
    this.panel = this.host.panel.appendChild(el("div.rw-panel"));
  }

  get view() {
    return this.state.view;
  }

  get piece() {
    return this.pieces[this.selected];
  }

  /** Whether a person is to order units now, rather than to watch or to answer a question. */
  get deciding() {
    return this.state?.mode === "play" && !this.view.question;
  }

  update(state) {
    const before = this.state;
    const face = JSON.stringify([state.at, state.mode, state.view]);
    this.state = state;
    this.pieces = state.view.pieces.map((piece, id) => ({ id, ...this.fixed.pieces[id], ...piece }));
    this.top.replaceChildren(...phaseBar(state.view, this.fixed.turns));
    this.scores.replaceChildren(...scores(state.view));
    drawPosition(this);
    if (face !== this.face) {
      this.face = face;
      this.barrage = { ...this.barrage, guns: this.pieces.filter(({ ready }) => ready).map(({ id }) => id) };
      this.select(this.firstChoice(before));
    }
    this.showHint();
  }

  /** The piece to select in a new position: the next that is yet to act, or the one being looked at. */
  firstChoice(before) {
    const { mode, view } = this.state;
    if (mode !== "play") return before?.mode === "play" && mode === "watch" ? null : this.selected;
    if (view.question) return view.question.victim;
    if (view.step === "bombardment") return null;
    const ready = this.pieces.filter((piece) => piece.ready);
    const onward = before?.view.step === view.step && before.at < this.state.at;
    return (onward ? ready.find(({ id }) => id > this.selected)?.id : undefined) ?? view.actor;
  }

  /** The engine's answer, or null if the position or the selection has changed meanwhile. */
  async query(name, args) {
    const [face, selected] = [this.face, this.selected];
    const current = () => face === this.face && selected === this.selected;
    try {
      const answer = await this.host.query(name, args);
      return current() ? answer : null;
    } catch (error) {
      if (!error.forPlayer) throw error;
      if (current()) this.host.say(error.message, "refusal");
      return null;
    }
  }

  async select(id) {
    Object.assign(this, { selected: id, info: null });
    this.aiming.clear();
    this.render();
    if (this.piece && this.state.mode === "play") this.table.reveal(this.piece.at);
    if (this.deciding && this.view.step === "bombardment") this.setBarrage({});
    const info = id === null ? null : await this.query("piece", { piece: id });
    if (!info) return;
    this.info = info;
    this.render();
  }

  cycle(way) {
    const ids = this.pieces
      .filter((piece) => (this.deciding ? piece.ready : piece.place === "on table"))
      .map(({ id }) => id);
    const beyond = way > 0 ? ids.find((id) => id > (this.selected ?? -1)) : ids.findLast((id) => id < this.selected);
    if (ids.length) this.select(beyond ?? ids.at(way > 0 ? 0 : -1));
  }

  async setBarrage(change) {
    const barrage = { guns: this.barrage.guns, northSouth: this.barrage.northSouth, ...change };
    this.barrage = barrage;
    this.aiming.point(barrage.guns.length && this.aiming.aim ? { ...this.aiming.aim } : null, this.aiming.firm);
    if (barrage.guns.length) Object.assign(barrage, await this.query("bombard", { guns: barrage.guns }));
    this.render();
  }

  give({ order }) {
    return this.host.order(order);
  }

  hold() {
    if (this.info?.hold) this.host.order(this.info.hold);
  }

  endStep() {
    this.host.order("end step");
  }

  /** Fire each unit that is yet to act where it does most, until the step ends or a question comes. */
  async fireAll() {
    const moment = () => String([this.view.turn, this.view.active, this.view.step]);
    for (const first = moment(); this.face && this.deciding && moment() === first;) {
      const answer = await this.query("piece", { piece: this.view.actor });
      const best = answer?.plans.filter((plan) => plan.order).sort((a, b) => b.mean - a.mean)[0];
      if (!best || !(await this.give(best))) return;
    }
  }

  async showHint() {
    const { hint } = this.state;
    if (hint?.text === this.hinted?.text && this.hinted?.face === this.face) return;
    this.hinted = null;
    const answer = hint && Number.isInteger(hint.action) && (await this.query("candidate", { action: hint.action }));
    if (answer && answer.kind !== "end step") this.hinted = { ...answer, text: hint.text, face: this.face };
    drawSelection(this);
  }

  render() {
    const { body, footer } = this.state.mode === "correct" ? { body: this.correcting.panel() } : decision(this);
    const layout = async () => {
      const answer = await this.query("layout", {});
      if (answer) showLayout(answer, this.fixed.table);
    };
    const more = [
      this.state.table ? button("Where everything stands", layout, { "data-key": "layout" }) : null,
      orderOfBattle(this.pieces, (id) => this.select(id)),
      briefing(this.fixed, this.view),
    ];
    drawPieces(this);
    drawSelection(this);
    // A correction's answer comes while the player is already at the next field.
    const draw = this.state.mode === "correct" && this.panel.dataset.mode === "correct" ? patch : redraw;
    draw(this.panel, el("div.rw-body", body, el("div.rw-more", more)), footer);
    this.panel.dataset.mode = this.state.mode;
    this.panel.setAttribute("aria-busy", String(this.selected !== null && !this.info));
  }

  destroy() {
    this.face = null;
    document.removeEventListener("keydown", this.keys);
    this.table.destroy();
  }
}

export function mount(host) {
  const board = new Board(host);
  return { update: (state) => board.update(state), destroy: () => board.destroy() };
}
