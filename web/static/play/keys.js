// The shell's keys. A board has the rest.
import { dialog, el } from "../ui.js";
import { showRules } from "./rules.js";

const KEYS = [
  ["u", "Undo, until dice are rolled", (session) => session.undo()],
  ["h", "Ask for a hint", (session) => session.askHint()],
  ["p", "Pause the computer, or a replay", (session) =>
    (session.earlier ? session.toggleReplay() : session.set({ paused: !session.paused }))],
  ["b", "The rules", (session) => showRules(session.gameInfo)],
  ["/", "Type an order", (session, shell) => shell.typeOrder()],
  ["[", "Replay: a move back", (session) => session.showStep(session.adjacentStep(-1))],
  ["]", "Replay: a move on, and at the end back to the game", (session) =>
    session.earlier && session.showStep(session.earlier.at < session.current.at ? session.adjacentStep(1) : null)],
  ["?", "This help", showHelp],
];
const OTHERS = [
  ["Tab", "Go from control to control; Enter or Space uses one"],
  ["+ − 0", "Zoom in, zoom out, show everything"],
  ["Shift + arrows", "Move the view"],
];

export function onKey(event, session, shell) {
  const typing = event.target.closest?.("input:not([type=checkbox], [type=range]), select, textarea");
  if (typing || event.defaultPrevented) return;
  const command = (event.ctrlKey && !event.altKey) || event.metaKey;
  const key = command ? event.key === "z" && "u" : event.key;
  const act = KEYS.find(([known]) => known === key)?.[2];
  if (!act || (event.repeat && key === "u")) return;
  event.preventDefault();
  act(session, shell);
}

export function showHelp() {
  return dialog({
    title: "Keys",
    body: el("table.keys", [...KEYS, ...OTHERS].map(([key, what]) => el("tr", el("th", el("kbd", key)), el("td", what)))),
  });
}
