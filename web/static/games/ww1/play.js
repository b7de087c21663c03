// 1914. Each decision has a controller, which fills the panel and says what a click on the map does.
import { button, el, fill, keepingFocus } from "../../ui.js";
import { drawSurface } from "./board/surface.js";
import { reportCard } from "./panels/cards.js";
import { declarations, nextBattle, question } from "./panels/combat.js";
import { correction } from "./panels/corrections.js";
import { drawFoldOuts } from "./panels/fold-outs.js";
import { movement } from "./panels/movement.js";
import { describePlace } from "./panels/place.js";
import { bidding, placement, purchase } from "./panels/purchases.js";
import { news, powerButtons, turnHeading } from "./panels/turn.js";
import { battlesOf, movesOf, recentMarks } from "./recent-events.js";
import { enemyOf, initial, size, useNamesOf } from "./wording.js";

const CONTROLLERS = { bid: bidding, purchase, move: movement, attacks: declarations, next_battle: nextBattle, placement };

export const mount = (host) => new Board(host);

class Board {
  controller = {};
  memory = {}; // what controllers keep from one decision to the next
  pointed = null;
  pending = null; // a question to the engine, whose answer the next click must wait for
  pressed = false;
  listening = new AbortController();

  constructor(host) {
    this.host = host;
    useNamesOf(host.setup);
    this.surface = drawSurface(host.setup, { onpick: (name) => this.pick(name), onpoint: (name) => this.point(name) });
    this.foldOuts = drawFoldOuts(host, this.surface.show);
    this.powersBar = el("div.ww-strip");
    this.placeCard = el("div.overlay.ww-inspector", { hidden: true, onclick: () => this.point(null) });
    const sheet = el("div.ww-sheet", this.surface.root, this.foldOuts.root, this.placeCard, this.surface.controls);
    host.stage.append(el("div.ww-stage", this.powersBar, sheet));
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
    on(document, "keydown", (event) => event.key === "Escape" && this.controller.escape?.());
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
    if (!before && Object.values(this.host.setup.aims).every((aim) => !aim.by_goals)) this.surface.frame(Object.keys(state.view.units), 420);
    fill(this.powersBar, powerButtons(this.host.setup, state, (name) => this.visit(name)));
    const same = before?.view === state.view && before.mode === state.mode;
    if (state.hint.length && !before?.hint.length && state.hint.flat()[0]) this.surface.reveal(state.hint.flat()[0]);
    this.marks = recentMarks(state);
    const own = state.mode === "play" && state.view.question === "purchase" ? [] : this.marks;
    this.surface.drawMoves(movesOf([...state.news.flat(), ...own]), same ? 0 : state.pace);
    if (same) return this.drawMap();
    this.battles = battlesOf(this.marks, this.host.setup, state.view);
    this.controller = {};
    this.surface.ground.update(state.view);
    this.foldOuts.update(state.view);
    this.follow(before);
    this.drawMap();
    return this.openController();
  }

  follow(before) {
    const { view, mode, last, pace } = this.state;
    const { capital } = this.host.setup.powers[view.power];
    const newTurn = before?.view.power !== view.power || before.mode !== mode;
    if (newTurn && !this.surface.root.contains(document.activeElement)) this.surface.setCursor(capital);
    const latest = last?.marks?.findLast(({ place }) => place)?.place;
    const focusPlace = mode === "play" ? newTurn && !view.place && capital : mode === "watch" && pace > 0 && latest;
    if (focusPlace && before && this.foldOuts.follows()) this.surface.reveal(focusPlace);
  }

  async openController() {
    const { mode, view } = this.state;
    const { host, memory } = this;
    const context = (this.context = {
      host,
      memory,
      view,
      setup: host.setup,
      redraw: () => this.context === context && this.redraw(),
      pick: (name) => this.pick(name),
      busy: (promise) => (this.pending = promise),
      order: (orders) => context === this.context && host.order(orders),
      // The second half of a double click would close the next phase too.
      primary: (label, orders) =>
        button(label, ({ detail }) => detail < 2 && context.order(orders.call ? orders() : orders), {
          kind: "primary",
          "data-key": "primary",
        }),
    });
    let controller = mode === "correct" ? correction(context) : {};
    if (mode === "play") {
      context.choices = await context.busy(host.query("choices", {}));
      if (this.context !== context) return;
      controller = (CONTROLLERS[view.question] ?? question)(context);
      await controller.ready?.();
    }
    if (this.context !== context) return;
    this.controller = controller;
    this.redraw();
  }

  async pick(name) {
    await this.pending?.catch(() => {});
    this.point(name);
    this.controller.click?.(name);
  }

  visit(name) {
    this.surface.reveal(name);
    this.point(name);
  }

  redraw() {
    const focusPlace = this.controller.selected?.() ?? this.controller.focusPlace;
    if (focusPlace && focusPlace !== this.focusPlace && this.foldOuts.follows()) this.surface.focus(focusPlace);
    this.focusPlace = focusPlace;
    this.drawMap();
    if (this.pressed) this.pressed = "owed";
    else this.drawPanel();
  }

  drawMap() {
    const { controller } = this;
    const selected = controller.selected?.();
    const hinted = this.state.hint.flatMap((places) => places.slice(-1)).map((name) => [name, "hint"]);
    const fought = selected ? [] : this.battles.map((battle) => [battle.place, lossTag(battle, this.host.setup)]);
    this.surface.ground.pick([...(controller.picks?.() ?? []), ...hinted, ...(selected ? [[selected, "selected"]] : [])]);
    this.surface.stacks.update(
      this.state.view,
      new Set(controller.movable?.()),
      new Map([...fought, ...(controller.tags?.() ?? [])]),
    );
    this.point(this.pointed);
  }

  point(name) {
    const { controller, placeCard, surface } = this;
    const { setup } = this.host;
    this.pointed = name;
    const { hint } = this.state;
    surface.ground.hover(name);
    surface.drawPlannedMoves([controller.plannedMove?.(name), ...hint].filter((ends) => ends?.length === 2 && ends[0] !== ends[1]));
    placeCard.hidden = !name;
    if (!name) return;
    const battle = this.battles.findLast(({ place }) => place === name);
    const tip = [controller.tip?.(name) || []].flat();
    fill(
      placeCard,
      describePlace(setup, this.state.view, name),
      tip.length ? el("div.ww-tip", tip) : battle && reportCard(battle, setup),
    );
    placeCard.classList.toggle("ww-aside", [name, controller.selected?.()].some(surface.isLowerLeft));
  }

  drawPanel() {
    const { controller, state, host } = this;
    const quiet = state.mode === "correct" || (state.mode === "play" && state.view.question === "move");
    const actions = controller.actions?.();
    const contents = el(
      "div.ww-panel",
      !state.over && turnHeading(host.setup, state),
      controller.title && el("h2", { tabindex: -1 }, controller.title()),
      controller.body?.(),
      actions && el("div.ww-actions", actions),
      !quiet && news(this.marks, this.battles, host.setup),
    );
    keepingFocus(host.panel, () => fill(host.panel, contents));
    const subject = JSON.stringify([state.view.power, state.view.question, controller.selected?.()]);
    if (subject !== this.subject) host.panel.parentElement.scrollTop = 0;
    this.subject = subject;
  }
}

/** Each side's losses, the attacker's first. */
function lossTag(battle, { powers }) {
  const sides = [powers[battle.power].side, enemyOf(powers[battle.power].side)];
  const loss = (side) => `${[...battle[side].powers].map(initial).join("")}−${size(battle[side].lost)}`;
  return { text: sides.map(loss).join(" "), kind: "fought" };
}
