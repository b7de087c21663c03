// An order in the making. Hovering shows it, a click or a key makes it firm, and a second gives it.
import { button, el } from "../../../ui.js";
import { orderButton } from "../input.js";
import { heading, tags } from "../panels/cards.js";
import { Callout, describeOffer } from "./callout.js";
import { distance, round } from "./geometry.js";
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
    if (view.step === "bombardment") return board.bombardment.guns.length ? { at } : null;
    if (!piece || piece.side !== board.state.side) return null;
    const under = table.pieceAt(point);
    if (under?.id === piece.id) return null;
    if (under?.place === "on table" && under.type !== "leader") {
      const friend = under.side === piece.side;
      const boards = view.step === "movement" && dragging && under.carries;
      if (view.step === "leaders" ? friend : !friend || boards) return { target: under.id };
    }
    return board.step.orders === "move" && (dragging || (piece.ready && !under))
      ? { at, exits: table.exitsAt(point) }
      : null;
  }

  ask(aim) {
    const { view, bombardment, selected } = this.board;
    return view.step === "bombardment"
      ? this.board.query("bombard", { guns: bombardment.guns, north_south: bombardment.northSouth, ...aim })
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
      const offers = await this.ask(asked);
      if (this.aim && offers) this.show(offers, asked === this.aim && this.firm);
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
  preview(offer) {
    this.clear();
    this.show([offer]);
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
    const movable = board.piece?.ready && board.step.orders === "move";
    if (!movable && !(board.view.step === "bombardment" && board.bombardment.guns.length)) return;
    const at = board.table.within([round(x + dx), round(y + dy)]);
    board.table.reveal(at);
    this.point(board.view.step === "bombardment" ? { at } : { at, exits: board.table.exitsAt(at) }, true);
  }

  nextTarget() {
    const { info, pieces, view, state, bombardment, table } = this.board;
    const enemies = pieces.filter(
      ({ side, place, type }) => side !== state.side && place === "on table" && type !== "leader",
    );
    const aims =
      view.step === "bombardment"
        ? enemies.filter(() => bombardment.guns.length).map(({ at }) => ({ at }))
        : [...new Set((info?.offers ?? []).filter((offer) => offer.order).map(({ target }) => target))]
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
    const offers = aim && (await this.ask(aim));
    if (!offers?.length) return;
    if (offers[0].order && (offered || !offers.some(({ kind }) => kind === "exit"))) await this.board.give(offers[0]);
    else this.point(aim, true);
  }

  show(offers, firm = false) {
    const { table, pieces, piece } = this.board;
    const [best] = offers;
    table.draw("preview", overlays.offer(best, pieces));
    if (!best) return this.callout.hide();
    const at = best.path?.at(-1) ?? this.aim.at;
    return this.callout.show(at, piece?.at ?? at, firm, describeOffer(best), firm ? this.actions(offers) : null);
  }

  actions(offers) {
    const { board } = this;
    const { target } = offers[0];
    const give = (offer, n) =>
      orderButton(
        (VERBS[offer.kind] ?? offer.title) + (n && offer.label ? ` (${offer.label})` : ""),
        () => board.give(offer),
        n ? {} : { kind: "primary" },
      );
    return el(
      "div.rw-actions",
      offers.filter((offer) => offer.order).map(give),
      target === undefined ? null : button("Inspect", () => board.select(target), { kind: "quiet" }),
      button("Cancel", () => this.clear(), { kind: "quiet" }),
    );
  }
}
