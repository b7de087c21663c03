// An order in the making. Hovering shows it, a click or a key makes it firm, and a second gives it.

import { button, el } from "../../kit.js";
import { Callout, describePlan } from "./callout.js";
import { heading, tags } from "./cards.js";
import { distance, round } from "./geometry.js";
import { once } from "./input.js";
import * as overlays from "./overlays.js";

const SAME_PLACE = 12; // pixels
const VERBS = {
  shoot: "Fire",
  shell: "Fire indirectly",
  charge: "Charge",
  attach: "Join",
  board: "Board",
  bombard: "Bombard",
  exit: "Leave the table",
};
const MOVING = ["leaders", "movement"];

export class Aiming {
  constructor(board) {
    this.board = board;
    this.callout = new Callout(board.table);
    this.aim = null; // {at}, for a move with the `exits` there, or {target}
    this.firm = false;
  }

  /** What the selection would do at a point: an aim, or null where a click would select instead. */
  aimAt(point, dragging = false) {
    const { board } = this;
    const { piece, view, table } = board;
    const at = table.within(point).map((value) => round(value, 0.1));
    if (!board.deciding) return null;
    if (view.step === "bombardment") return board.barrage.guns.length ? { at } : null;
    if (!piece || piece.side !== board.state.side) return null;
    const under = table.pieceAt(point);
    if (under?.id === piece.id) return null;
    if (under?.place === "on table" && under.type !== "leader") {
      const friend = under.side === piece.side;
      const boards = view.step === "movement" && dragging && under.carries;
      if (view.step === "leaders" ? friend : !friend || boards) return { target: under.id };
    }
    return MOVING.includes(view.step) && (dragging || (piece.ready && !under))
      ? { at, exits: table.exitsAt(point) }
      : null;
  }

  ask(aim) {
    const { view, barrage, selected } = this.board;
    return view.step === "bombardment"
      ? this.board.query("bombard", { guns: barrage.guns, north_south: barrage.northSouth, ...aim })
      : this.board.query("aim", { piece: selected, ...aim });
  }

  /** Only one question is out at a time; when it comes back, the latest aim is asked about. */
  async point(aim, firm = false) {
    Object.assign(this, { aim, firm });
    if (!aim) return this.show([]);
    if (this.asking) return undefined;
    this.asking = true;
    for (let asked = null; this.aim && asked !== this.aim;) {
      asked = this.aim;
      const plans = await this.ask(asked);
      if (this.aim && plans) this.show(plans, asked === this.aim && this.firm);
    }
    this.asking = false;
    return undefined;
  }

  clear() {
    this.point(null);
  }

  hover(point) {
    if (this.firm) return;
    const { table, pieces } = this.board;
    const aim = point && this.aimAt(point);
    const under = point && !aim && table.pieceAt(point);
    this.point(aim);
    if (under) this.callout.show(under.at, under.at, false, heading(pieces[under.id], pieces), tags(under));
  }

  /** Show an order from the panel. */
  preview(plan) {
    this.clear();
    this.show([plan]);
  }

  /** Gives false if the click is not for an order. */
  click(point) {
    const aim = this.aimAt(point);
    if (!aim) return false;
    const was = this.firm && this.aim;
    const near = aim.at && was?.at && distance(aim.at, was.at) * this.board.table.scale < SAME_PLACE;
    if (near || (was && !aim.at && aim.target === was.target)) this.commit();
    else this.point(aim, true);
    return true;
  }

  nudge([dx, dy]) {
    const { board } = this;
    const [x, y] = this.aim?.at ?? board.pieces[this.aim?.target ?? board.selected ?? board.view.actor].at;
    const movable = board.piece?.ready && MOVING.includes(board.view.step);
    if (!movable && !(board.view.step === "bombardment" && board.barrage.guns.length)) return;
    const at = board.table.within([round(x + dx), round(y + dy)]);
    board.table.reveal(at);
    this.point(board.view.step === "bombardment" ? { at } : { at, exits: board.table.exitsAt(at) }, true);
  }

  nextTarget() {
    const { info, pieces, view, state, barrage, table } = this.board;
    const enemies = pieces.filter(
      ({ side, place, type }) => side !== state.side && place === "on table" && type !== "leader",
    );
    const aims =
      view.step === "bombardment"
        ? enemies.filter(() => barrage.guns.length).map(({ at }) => ({ at }))
        : [...new Set((info?.plans ?? []).filter((plan) => plan.order).map(({ target }) => target))]
            .filter((target) => target !== undefined)
            .map((target) => ({ target }));
    if (!aims.length) return;
    const now = aims.findIndex((aim) => JSON.stringify(aim) === JSON.stringify(this.aim));
    const next = aims[(now + 1) % aims.length];
    table.reveal(next.at ?? pieces[next.target].at);
    this.point(next, true);
  }

  /** Give the best order for an aim. A refusal stays on show, and at an exit the player is first asked. */
  async commit(aim = this.aim) {
    const offered = this.firm && aim === this.aim;
    const plans = aim && (await this.ask(aim));
    if (!plans?.length) return;
    if (plans[0].order && (offered || !plans.some(({ kind }) => kind === "exit"))) await this.board.give(plans[0]);
    else this.point(aim, true);
  }

  show(plans, firm = false) {
    const { table, pieces, piece } = this.board;
    const [best] = plans;
    table.draw("plan", overlays.plan(best, pieces));
    if (!best) return this.callout.hide();
    const at = best.path?.at(-1) ?? this.aim.at;
    return this.callout.show(at, piece?.at ?? at, firm, describePlan(best), firm ? this.actions(plans) : null);
  }

  actions(plans) {
    const { board } = this;
    const { target } = plans[0];
    const give = (plan, n) =>
      once(
        (VERBS[plan.kind] ?? plan.title) + (n && plan.label ? ` (${plan.label})` : ""),
        () => board.give(plan),
        n ? {} : { kind: "primary" },
      );
    return el(
      "div.rw-actions",
      plans.filter((plan) => plan.order).map(give),
      target === undefined ? null : button("Inspect", () => board.select(target), { kind: "quiet" }),
      button("Cancel", () => this.clear(), { kind: "quiet" }),
    );
  }
}
