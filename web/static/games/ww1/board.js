// 1914. Each decision has a clerk, which fills the panel and says what a click on the map does.

import { button, el, fill } from "../../kit.js";
import { drawAtlas } from "./atlas.js";
import { reportCard } from "./cards.js";
import { correction } from "./correcting.js";
import { declarations, nextBattle, question } from "./fighting.js";
import { drawFolds } from "./folds.js";
import { powersStrip } from "./heading.js";
import { describePlace } from "./inspector.js";
import { movement } from "./moving.js";
import { news, turnHeading } from "./panel.js";
import { bidding, placement, purchase } from "./spending.js";
import { battlesOf, journeysOf, recentMarks } from "./story.js";
import { initial, size } from "./words.js";

const CLERKS = { bid: bidding, purchase, move: movement, attacks: declarations, next_battle: nextBattle, placement };

export const mount = (host) => new Board(host);

class Board {
  clerk = {};
  memory = {}; // what clerks keep from one decision to the next
  pointed = null;
  pending = null; // a question to the engine, whose answer the next click must wait for
  pressed = false;
  listening = new AbortController();

  constructor(host) {
    this.host = host;
    this.atlas = drawAtlas(host.fixed, { onpick: (name) => this.pick(name), onpoint: (name) => this.point(name) });
    this.folds = drawFolds(host, this.atlas.show);
    this.strip = el("div.ww-strip");
    this.inspector = el("div.overlay.ww-inspector", { hidden: true, onclick: () => this.point(null) });
    const sheet = el("div.ww-sheet", this.atlas.root, this.folds.root, this.inspector, this.atlas.controls);
    host.stage.append(el("div.ww-stage", this.strip, sheet));
    this.listen();
  }

  listen() {
    const { panel, stage } = this.host;
    const on = (target, type, listener) => target.addEventListener(type, listener, { signal: this.listening.signal });
    const about = (event) => event.target.closest("[data-about]")?.dataset.about;
    on(panel, "pointerover", (event) => event.pointerType === "mouse" && this.point(about(event)));
    on(panel, "pointerleave", (event) => event.pointerType === "mouse" && this.point(null));
    on(panel, "click", (event) => about(event) && !event.target.closest("button") && this.visit(about(event)));
    on(panel, "focusin", (event) => about(event) && this.point(about(event)));
    on(stage, "click", (event) => about(event) && this.visit(about(event)));
    on(document, "keydown", (event) => event.key === "Escape" && this.clerk.escape?.());
    // Leaving a number's box redraws the panel, which must not swallow the click that left it.
    on(panel, "pointerdown", () => (this.pressed = true));
    for (const type of ["pointerup", "pointercancel"]) on(document, type, () => setTimeout(() => this.release()));
  }

  release() {
    const owed = this.pressed === "owed";
    this.pressed = false;
    if (owed) this.drawPanel();
  }

  destroy() {
    this.listening.abort();
  }

  update(state) {
    const before = this.state;
    this.state = state;
    fill(
      this.strip,
      powersStrip(this.host.fixed, state, (name) => this.visit(name)),
    );
    const same = before?.view === state.view && before.mode === state.mode;
    const [advised] = this.hinted();
    if (advised && state.hint !== before?.hint) this.atlas.reveal(advised);
    if (same) return this.drawMap();
    this.marks = recentMarks(state);
    this.battles = battlesOf(this.marks, this.host.fixed);
    this.clerk = {};
    this.atlas.chart.update(state.view);
    this.atlas.drawJourneys(journeysOf(this.marks), state.pace);
    this.folds.update(state.view);
    this.follow(before);
    this.drawMap();
    return this.openDesk();
  }

  follow(before) {
    const { view, mode, last, pace } = this.state;
    const { capital } = this.host.fixed.powers[view.power];
    const newTurn = before?.view.power !== view.power || before.mode !== mode;
    if (newTurn && !this.atlas.root.contains(document.activeElement)) this.atlas.setCursor(capital);
    const latest = last?.marks?.findLast(({ place }) => place)?.place;
    const scene = mode === "play" ? newTurn && !view.place && capital : mode === "watch" && pace > 0 && latest;
    if (scene && before && this.folds.follows()) this.atlas.reveal(scene);
  }

  async openDesk() {
    const { mode, view } = this.state;
    const { host, memory } = this;
    const desk = (this.desk = {
      host,
      memory,
      view,
      fixed: host.fixed,
      redraw: () => this.desk === desk && this.redraw(),
      pick: (name) => this.pick(name),
      busy: (promise) => (this.pending = promise),
      order: (orders) => desk === this.desk && host.order(orders),
      // The second half of a double click would close the next phase too.
      primary: (label, orders) =>
        button(label, ({ detail }) => detail < 2 && desk.order(orders.call ? orders() : orders), {
          kind: "primary",
          "data-key": "primary",
        }),
    });
    let clerk = mode === "correct" ? correction(desk) : {};
    if (mode === "play") {
      desk.choices = await desk.busy(host.query("choices", {}));
      if (this.desk !== desk) return;
      clerk = (CLERKS[view.question] ?? question)(desk);
      await clerk.ready?.();
    }
    if (this.desk !== desk) return;
    this.clerk = clerk;
    this.redraw();
  }

  async pick(name) {
    await this.pending?.catch(() => {});
    this.point(name);
    this.clerk.click?.(name);
  }

  visit(name) {
    this.atlas.reveal(name);
    this.point(name);
  }

  redraw() {
    const scene = this.clerk.selected?.() ?? this.clerk.scene;
    if (scene && scene !== this.scene && this.folds.follows()) this.atlas.reveal(scene, 30);
    this.scene = scene;
    this.drawMap();
    if (this.pressed) this.pressed = "owed";
    else this.drawPanel();
  }

  drawMap() {
    const { clerk } = this;
    const selected = clerk.selected?.();
    const hinted = this.hinted().map((name) => [name, "hint"]);
    const fought = selected ? [] : this.battles.map((battle) => [battle.place, lossTag(battle, this.host.fixed)]);
    this.atlas.chart.pick([...(clerk.picks?.() ?? []), ...hinted, ...(selected ? [[selected, "selected"]] : [])]);
    this.atlas.stacks.update(
      this.state.view,
      new Set(clerk.movable?.()),
      new Map([...fought, ...(clerk.tags?.() ?? [])]),
    );
    this.point(this.pointed);
  }

  /** The places that the hint names, in its order. */
  hinted() {
    const names = Object.keys(this.host.fixed.places).sort((a, b) => b.length - a.length);
    return this.state.hint?.text.match(new RegExp(`\\b(${names.join("|")})\\b`, "g")) ?? [];
  }

  point(name) {
    const { clerk, inspector, atlas } = this;
    const { fixed } = this.host;
    this.pointed = name;
    const hinted = this.hinted();
    atlas.chart.hover(name);
    atlas.drawCourse(clerk.course?.(name) || (hinted.length === 2 && hinted));
    inspector.hidden = !name;
    if (!name) return;
    const battle = this.battles.findLast(({ place }) => place === name);
    const tip = [clerk.tip?.(name) || []].flat();
    fill(
      inspector,
      describePlace(fixed, this.state.view, name),
      tip.length ? el("div.ww-tip", tip) : battle && reportCard(battle, fixed),
    );
    inspector.classList.toggle("ww-aside", [name, clerk.selected?.()].some(atlas.isLowerLeft));
  }

  drawPanel() {
    const { clerk, state, host } = this;
    const focused = host.panel.contains(document.activeElement);
    const quiet = state.mode === "correct" || (state.mode === "play" && state.view.question === "move");
    const actions = clerk.actions?.();
    fill(
      host.panel,
      el(
        "div.ww-panel",
        !state.over && turnHeading(state),
        clerk.title && el("h2", { tabindex: -1 }, clerk.title()),
        clerk.body?.(),
        actions && el("div.ww-actions", actions),
        !quiet && news(this.marks, this.battles, host.fixed),
      ),
    );
    if (focused && !host.panel.contains(document.activeElement))
      host.panel.querySelector("h2")?.focus({ preventScroll: true });
    const subject = JSON.stringify([state.view.power, state.view.question, clerk.selected?.()]);
    if (subject !== this.subject) host.panel.parentElement.scrollTop = 0;
    this.subject = subject;
  }
}

/** Each side's losses, the attacker's first. */
function lossTag(battle, { powers }) {
  const sides = powers[battle.power].side === "central" ? ["central", "allies"] : ["allies", "central"];
  const loss = (side) => `${[...battle[side].powers].map(initial).join("")}−${size(battle[side].lost)}`;
  return { text: sides.map(loss).join(" "), kind: "fought" };
}
