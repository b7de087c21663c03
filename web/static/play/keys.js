// The shell's keys. A board has the rest.
import { dialog } from "../kit/controls.js";
import { el } from "../kit/dom.js";

const KEYS = [
  ["u", "Undo, until dice are rolled", (match) => match.undo()],
  ["h", "Ask for a hint", (match) => match.askHint()],
  ["p", "Pause the computer, or a replay", (match) =>
    match.set(match.earlier ? { replaying: !match.replaying } : { paused: !match.paused })],
  ["/", "Type an order", (match, shell) => shell.typeOrder()],
  ["[", "Replay: a move back", (match) => match.look(match.neighbour(-1))],
  ["]", "Replay: a move on, and at the end back to the game", (match) =>
    match.earlier && match.look(match.earlier.at < match.now.at ? match.neighbour(1) : null)],
  ["?", "This help", showHelp],
];
const OTHERS = [
  ["Tab", "Go from control to control; Enter or Space uses one"],
  ["+ − 0", "Zoom in, zoom out, show everything"],
  ["Shift + arrows", "Move the view"],
];

export function onKey(event, match, shell) {
  const typing = event.target.closest?.("input:not([type=checkbox], [type=range]), select, textarea");
  if (typing || event.defaultPrevented) return;
  const command = (event.ctrlKey && !event.altKey) || event.metaKey;
  const key = command ? event.key === "z" && "u" : event.key;
  const act = KEYS.find(([known]) => known === key)?.[2];
  if (!act || (event.repeat && key === "u")) return;
  event.preventDefault();
  act(match, shell);
}

export function showHelp() {
  return dialog({
    title: "Keys",
    body: el("table.keys", [...KEYS, ...OTHERS].map(([key, what]) => el("tr", el("th", el("kbd", key)), el("td", what)))),
  });
}
