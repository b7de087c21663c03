// At a real table: making the screen match the miniatures.
import { el } from "../../../ui.js";
import { round } from "../board/geometry.js";
import { SIDES, STANDS, STATUSES } from "../wording.js";
import { heading } from "./cards.js";
import * as fields from "./fields.js";

export class Corrections {
  constructor(board) {
    this.board = board;
    this.tool = "pieces"; // or "wire", or one of `areas`
    this.areas = SIDES.flatMap((side) => board.setup.bombardment_sizes.map((size) => ({ side, size })));
  }

  async send(change) {
    if (!(await this.board.host.correct(change))) this.board.render();
  }

  put(id, point) {
    return this.send({ piece: id, at: this.board.table.within(point).map((value) => round(value, 0.25)) });
  }

  /** Gives false if the click should select instead. */
  click(point) {
    const { piece, table } = this.board;
    if (this.tool === "wire") this.send({ wire: point });
    else if (this.tool !== "pieces") {
      const { side, size } = this.tool;
      const corner = (sign) => point.map((value, axis) => round(value + (sign * size[axis]) / 2, 0.25));
      this.tool = "pieces";
      this.send({ side, bombard: [corner(-1), corner(1)] });
    } else if (piece && !["on table", "aboard"].includes(piece.place) && !table.pieceAt(point))
      this.put(piece.id, point);
    else return false;
    return true;
  }

  pieceForm(piece) {
    const { pieces } = this.board;
    const change = (keys) => this.send({ piece: piece.id, ...keys });
    const leader = piece.type === "leader";
    if (!["on table", "aboard"].includes(piece.place)) {
      return [
        el("p.rw-guide", "It is off the table. Click the table to put it there."),
        fields.action("Put it back where it was", () => change({ at: piece.at })),
      ];
    }
    const carriers = pieces.filter(
      (other) =>
        other.side === piece.side &&
        other.id !== piece.id &&
        other.place === "on table" &&
        (leader ? other.type !== "leader" : other.carries),
    );
    const status = (name, title = STATUSES[name].title) =>
      fields.flag(title, piece.status.includes(name), (on) => change({ status: { [name]: on } }));
    const stand = ([name, most]) => {
      const count = piece.attached.filter((other) => other === name).length;
      const set = (number) => change({ attached: { [name]: Number(number) } });
      return most > 1 ? fields.number("Barges", count, set, { max: most }) : fields.flag(STANDS[name], count, set);
    };
    return [
      fields.row(
        fields.point(piece.at, (at) => change({ at })),
        !leader && fields.number("Stands", piece.stands, (stands) => change({ stands }), { min: 1, max: piece.base }),
      ),
      fields.row(
        !leader && fields.facing(piece.facing % 360, (facing) => change({ facing })),
        carriers.length > 0 &&
          fields.choice(
            leader ? "With" : "Aboard",
            piece.carrier,
            [[null, "Nothing"], ...carriers.map(({ id, name }) => [id, name])],
            (carrier) =>
              change(carrier === null ? { at: leader ? piece.at : [piece.at[0], piece.at[1] - 2] } : { carrier }),
          ),
      ),
      fields.flags(piece.correctable.map((name) => status(name)), status("done", "Has acted")),
      fields.flags(Object.entries(piece.optional_stands).map(stand)),
      fields.action("Eliminate", () => change({ eliminated: true }), { kind: "danger" }),
    ];
  }

  groundForm() {
    const { setup, view } = this.board;
    const shelling = this.areas.map((area) => [area, `Adds a ${area.side} bombardment, ${area.size[0]}" by ${area.size[1]}"`]);
    const wire = setup.terrain.some(({ kind }) => kind === "wire") ? [["wire", "Cuts or mends wire"]] : [];
    const tools = [["pieces", "Selects a piece"], ...wire, ...shelling];
    return [
      el("h3", "Objectives and ground"),
      fields.row(
        setup.objectives.map(({ name }, objective) =>
          fields.choice(name, view.holders[objective], fields.HOLDERS, (side) => this.send({ objective, side })),
        ),
      ),
      fields.choice("A click on the table", this.tool, tools, (tool) => {
        this.tool = tool;
      }),
      view.areas.map(({ side, area }, lift) =>
        fields.action(`Lift the ${side} bombardment at ${round(area[0], 1)}, ${round(area[1], 1)}`, () =>
          this.send({ lift }),
        ),
      ),
    ];
  }

  panel() {
    const { piece, pieces } = this.board;
    return [
      el("p.rw-guide", "Drag any piece to where it really stands. Select one to change its stands and markers."),
      piece ? el("section.rw-card.rw-form", heading(piece, pieces), this.pieceForm(piece)) : null,
      el("div.rw-form", this.groundForm()),
    ];
  }
}
