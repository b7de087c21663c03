// Red & White's board. It holds no rules: all that it offers or refuses comes from the engine.
import { button, el, onRefusal, patch } from "../../ui.js";
import { Aiming } from "./board/aiming.js";
import { onKey, pointer } from "./board/pointer-and-keys.js";
import { drawPieces, drawPosition, drawSelection } from "./board/position.js";
import { Table } from "./board/surface.js";
import { redraw } from "./input.js";
import { briefing, orderOfBattle, showLayout } from "./panels/cards.js";
import { Corrections } from "./panels/corrections.js";
import { showKey } from "./panels/key.js";
import { decision } from "./panels/orders.js";
import { phaseBar, scores, toggle } from "./panels/turn.js";
import { useNamesOf } from "./wording.js";

class Board {
  constructor(host) {
    Object.assign(this, { host, setup: host.setup, selected: null, info: null, pieces: [] });
    useNamesOf(host.setup);
    this.shown = { sight: true, ranges: true };
    this.bombardment = { guns: [], northSouth: false };
    this.table = new Table(
      "The table. N selects the next piece, the arrow keys aim, and Enter gives the order.",
      pointer(this),
    );
    this.aiming = new Aiming(this);
    this.corrections = new Corrections(this);
    this.build();
    this.table.setGround(this.setup);
    this.table.fillNarrowScreen();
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

  /** The step in play: its `orders` are to "move", "fire" or "bombard". */
  get step() {
    return this.setup.steps[this.view.step];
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
    const signature = JSON.stringify([state.at, state.mode, state.view]);
    this.state = state;
    this.pieces = state.view.pieces.map((piece, id) => ({ id, ...this.setup.pieces[id], ...piece }));
    this.top.replaceChildren(...phaseBar(state.view, this.setup));
    this.scores.replaceChildren(...scores(state.view));
    drawPosition(this);
    if (signature !== this.signature) {
      this.signature = signature;
      this.bombardment = { ...this.bombardment, guns: this.pieces.filter(({ ready }) => ready).map(({ id }) => id) };
      this.select(this.firstChoice(before));
    }
    drawSelection(this);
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
    const [signature, selected] = [this.signature, this.selected];
    const current = () => signature === this.signature && selected === this.selected;
    const refused = onRefusal((why) => current() && this.host.showMessage(why, "refusal"));
    const answer = await this.host.query(name, args).catch(refused);
    return (current() && answer) || null;
  }

  async select(id) {
    Object.assign(this, { selected: id, info: null });
    this.aiming.clear();
    this.render();
    if (this.piece && this.state.mode === "play") this.table.reveal(this.piece.at);
    if (this.deciding && this.view.step === "bombardment") this.setBombardment({});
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

  async setBombardment(change) {
    const bombardment = { guns: this.bombardment.guns, northSouth: this.bombardment.northSouth, ...change };
    this.bombardment = bombardment;
    this.aiming.point(bombardment.guns.length && this.aiming.aim ? { ...this.aiming.aim } : null, this.aiming.firm);
    if (bombardment.guns.length) Object.assign(bombardment, await this.query("bombard", { guns: bombardment.guns }));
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
    for (const first = moment(); this.signature && this.deciding && moment() === first;) {
      const answer = await this.query("piece", { piece: this.view.actor });
      const best = answer?.offers.filter((offer) => offer.order).sort((a, b) => b.mean - a.mean)[0];
      if (!best || !(await this.give(best))) return;
    }
  }

  render() {
    const { body, footer } = this.state.mode === "correct" ? { body: this.corrections.panel() } : decision(this);
    const layout = async () => {
      const answer = await this.query("layout", {});
      if (answer) showLayout(answer, this.setup.table);
    };
    const more = [
      this.state.table ? button("Where everything stands", layout, { "data-key": "layout" }) : null,
      orderOfBattle(this.pieces, (id) => this.select(id)),
      briefing(this.setup, this.view),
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
    this.signature = null;
    document.removeEventListener("keydown", this.keys);
    this.table.destroy();
  }
}

export function mount(host) {
  const board = new Board(host);
  return { update: (state) => board.update(state), destroy: () => board.destroy() };
}
