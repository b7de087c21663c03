// The board's pointer and keys.
import { sentence, svg } from "../../../ui.js";
import { ARROWS, isTyping } from "../input.js";
import { distance, inches } from "./geometry.js";
import { featureAt } from "./ground.js";

function readout(board, at) {
  const { table, setup, piece } = board;
  if (!at || distance(at, table.within(at)) > 0) return "";
  const ground = sentence(featureAt(setup.terrain, at)?.kind ?? "clear");
  const apart = piece ? ` · ${inches(distance(piece.at, table.pieceAt(at)?.at ?? at))} from ${piece.name}` : "";
  return `${at[0].toFixed(1)}, ${at[1].toFixed(1)} · ${ground}${apart}`;
}

function correctingDrag(board, id) {
  const ghost = ([x, y]) => svg("circle.rw-ghost.rw-planned", { cx: x, cy: -y, r: 1 });
  return {
    move: (at) => board.table.draw("preview", ghost(at)),
    drop: (at) => {
      board.select(id);
      board.corrections.put(id, at);
    },
    cancel: () => board.aiming.clear(),
  };
}

function orderingDrag(board, id) {
  const { aiming, table, pieces, host } = board;
  return {
    move(at) {
      if (board.selected !== id) board.select(id);
      board.readout.textContent = readout(board, at);
      aiming.point(aiming.aimAt(at, true));
    },
    drop(at) {
      const aim = aiming.aimAt(at, true);
      if (aim) return aiming.commit(aim);
      if (board.step.orders === "fire" && table.pieceAt(at)?.id !== id) {
        host.showMessage(`This step is for fire. Drag ${pieces[id].name} onto an enemy, or end the step.`, "info");
      }
      return aiming.clear();
    },
    cancel: () => aiming.clear(),
  };
}

export function pointer(board) {
  return {
    hover(at) {
      board.readout.textContent = readout(board, at);
      board.aiming.hover(at);
    },
    click(at) {
      const taken = board.state.mode === "correct" ? board.corrections.click(at) : board.aiming.click(at);
      if (!taken) board.select(board.table.pieceAt(at)?.id ?? null);
    },
    grab(at) {
      const under = board.table.pieceAt(at);
      if (under && board.state.mode === "correct") return correctingDrag(board, under.id);
      const own = under?.side === board.state.side && board.deciding && board.view.step !== "bombardment";
      return own ? orderingDrag(board, under.id) : null;
    },
  };
}

/** What a key does now, if anything. */
function commandFor(board, event) {
  const { aiming, deciding, toggles } = board;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (ARROWS[key]) {
    const step = ARROWS[key].map((way) => way * (event.altKey ? 0.25 : 1));
    if (!deciding) return event.altKey && (() => {}); // Alt+Left would leave the page
    return (
      !event.shiftKey &&
      (() => {
        board.table.svg.focus({ preventScroll: true });
        aiming.nudge(step);
      })
    );
  }
  if (event.repeat || event.altKey) return null;
  if (key === "n") return () => board.cycle(event.shiftKey ? -1 : 1);
  if (key === "Escape") return () => (aiming.aim ? aiming.clear() : board.select(null));
  if (toggles[key]) return () => toggles[key].click();
  const orders = {
    t: () => {
      board.table.svg.focus({ preventScroll: true });
      aiming.nextTarget();
    },
    x: () => board.hold(),
    e: () => board.endStep(),
    Enter: aiming.firm && !event.target.closest("button, summary, a") && (() => aiming.commit()),
  };
  return deciding && orders[key];
}

export function onKey(board, event) {
  const command = board.state && !isTyping(event) && !event.ctrlKey && !event.metaKey && commandFor(board, event);
  if (!command) return;
  if (event.key !== "Escape") event.preventDefault();
  command();
}
