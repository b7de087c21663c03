// Drawing the board's position, its pieces, and what goes with the selected one.
import * as overlays from "./overlays.js";

const SHOWN = ["on table", "aboard", "waiting", "absent"];

export function drawPosition(board) {
  const { table, setup, view, state } = board;
  board.steps = [...state.news, ...state.turn].filter(Array.isArray);
  table.setGoals(setup.objectives.map((aim, n) => ({ ...aim, holder: view.holders[n] })), setup.exits, setup.holding);
  table.draw("wire", overlays.cutWire(view.cut_wire));
  table.draw("areas", overlays.areas(view.areas));
  table.draw("marks", overlays.marks(board.steps, board.pieces));
  const latest = state.mode === "watch" && state.last?.marks?.at(-1);
  if (latest && state.pace) table.reveal(latest.at);
}

export function drawPieces(board) {
  const { state, deciding, table } = board;
  const counter = (piece) => {
    const due = piece.place === "waiting" || piece.place === "absent";
    const selected = piece.id === board.selected;
    const names = due ? [`${piece.name}, turn ${piece.arrives}`, `Turn ${piece.arrives}`] : [piece.name, piece.tag];
    const idle =
      deciding &&
      piece.side === state.side &&
      !piece.ready &&
      (piece.type === "leader") === (board.view.step === "leaders");
    const classes = [
      due && "rw-due",
      selected && "rw-selected",
      deciding && piece.ready && "rw-ready",
      idle && "rw-idle",
    ];
    return { ...piece, selected, classes, names: piece.carrier === null || selected ? names : [] };
  };
  table.setPieces(
    board.pieces.filter(({ place, missed }) => SHOWN.includes(place) && !missed).map(counter),
    Math.min(state.pace ?? 0, 600),
  );
}

export function drawSelection(board) {
  const { table, piece, info, pieces, shown, deciding, view, setup, state: { hint } } = board;
  const here = piece?.place === "on table";
  const moving = deciding && Boolean(info?.reach || info?.landings);
  const unseen = deciding && view.step === "bombardment" && !piece ? board.bombardment.unseen : here && info?.unseen;
  const rings = () =>
    piece.type === "leader"
      ? overlays.commandRing(piece.at, setup.command)
      : overlays.weaponRings(piece.at, info?.weapons ?? [], moving);
  const ranges = here && shown.ranges ? rings() : [];
  table.rings = [
    ...overlays.areaNames(view.areas),
    ...(board.state.table ? overlays.landmarks(setup.landmarks) : []),
    ...ranges,
  ];
  table.relabel();
  table.element.classList.toggle("rw-moving", moving);
  table.draw("sight", shown.sight && unseen && overlays.sight(unseen));
  table.draw("reach", moving && overlays.reach(info), overlays.rings(ranges));
  table.draw(
    "odds",
    overlays.melees(pieces),
    overlays.losses(board.steps, pieces),
    deciding && overlays.odds(info?.offers ?? [], pieces),
    hint.map((order) => overlays.hint(order, pieces[order.piece].at)),
  );
}
