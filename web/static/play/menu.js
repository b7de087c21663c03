// The game's menu, and the dialogs that it opens.
import { dialog, field } from "../kit/controls.js";
import { download, el } from "../kit/dom.js";
import { attempt } from "../notices.js";
import { fetchText, newId, request } from "../server.js";
import { placeOfPlay, routines, seating } from "../settings.js";
import { showHelp } from "./keys.js";

export async function openMenu(match) {
  const { now, card } = match;
  const items = [
    ["Players and table…", changePlayers],
    card.routines.length > 0 && ["Automatic choices…", changeRoutines],
    ["Replay, or branch from an earlier turn", () => match.look(match.neighbour(-1, true))],
    ["Download this game", downloadGame],
    !now.over && ["Concede…", concede],
    ["Keys", showHelp],
    ["All games", () => (location.hash = "#/")],
  ].filter(Boolean);
  const actions = [...items.map(([label, value]) => ({ label, value })), { label: "Back to the game", kind: "primary" }];
  const chosen = await whilePaused(match, () => {
    const answer = dialog({ title: now.name, body: el("p.muted.small", "The game is saved after every order."), actions });
    document.querySelector("dialog:last-of-type").classList.add("menu");
    return answer;
  });
  if (chosen) await attempt(() => whilePaused(match, () => chosen(match)));
}

async function whilePaused(match, work) {
  const { paused } = match;
  match.set({ paused: true });
  try {
    return await work();
  } finally {
    match.set({ paused });
  }
}

/** Gives the name and settings that the player confirms, or null. */
async function askSettings(match, { title, name, label, note }) {
  const settings = structuredClone(match.now.settings);
  const input = el("input", { value: name, maxlength: 200 });
  const sure = await dialog({
    title,
    body: el("div.stack", note && el("p", note), field("Name of the game", input), seating(match.card, settings), placeOfPlay(settings)),
    actions: [{ label: "Cancel" }, { label, value: true, kind: "primary" }],
  });
  return sure && { name: input.value, settings };
}

export async function changePlayers(match) {
  const wanted = await askSettings(match, { title: "Players and table", name: match.now.name, label: "Save" });
  if (wanted) await match.change("settings", wanted);
}

async function changeRoutines(match) {
  const settings = structuredClone(match.now.settings);
  const sure = await dialog({
    title: "Automatic choices",
    body: el("div.stack", el("p", "These are made for you. Untick one to be asked each time."), routines(match.card, settings)),
    actions: [{ label: "Cancel" }, { label: "Save", value: true, kind: "primary" }],
  });
  if (sure) await match.change("settings", { name: match.now.name, settings });
}

export async function branch(match) {
  const { at, prompt } = match.shown;
  match.set({ replaying: false });
  const wanted = await askSettings(match, {
    title: "Branch from here",
    name: `${match.now.name.slice(0, 180)} (branch)`,
    label: "Begin the branch",
    note: `A new game begins at “${prompt}”, with dice of its own. This game is kept as it is.`,
  });
  const key = wanted && await attempt(() => request(`${match.path}/branch`, { id: newId(), at, ...wanted }));
  if (key) location.hash = `#/game/${key}`;
}

export async function downloadGame(match) {
  download(match.now.name, ".petrograd.json", await fetchText(`${match.path}/file`));
}

async function concede(match) {
  const { seats, sides } = match.card;
  const peoples = new Set(seats.filter(({ id }) => !match.now.settings.seats[id].agent).map(({ side }) => side));
  const side = await dialog({
    title: "Concede the game?",
    body: el("p", "The other side wins. You can still replay the game, or branch from any turn."),
    actions: [
      { label: "Play on" },
      ...[...(peoples.size ? peoples : Object.keys(sides))].map((value) => ({ label: `Concede for ${sides[value]}`, value, kind: "danger" })),
    ],
  });
  if (side) await match.change("concede", { side });
}
