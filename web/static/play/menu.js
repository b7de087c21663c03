// The game's menu, and the dialogs that it opens.
import { fetchText, newId, request } from "../api.js";
import { automaticChoices, placeOfPlay, seating } from "../settings-controls.js";
import { askToConfirm, dialog, download, el, field, sentence, showingRefusals } from "../ui.js";
import { showHelp } from "./keys.js";
import { showRules } from "./rules.js";
import { SPEEDS } from "./session.js";

export async function openMenu(session) {
  const { current, gameInfo } = session;
  const items = [
    ["Players and table…", changePlayers],
    gameInfo.automatic_choices.length > 0 && ["Automatic choices…", changeAutomaticChoices],
    [session.warns ? "Stop warning me of bad turns" : "Warn me before a bad turn", () => session.set({ warns: !session.warns })],
    ["Speed of the computer…", changeSpeed],
    ["The rules", () => showRules(gameInfo)],
    ["Replay, or branch from an earlier turn", () => session.showStep(session.adjacentStep(-1, true))],
    ["Download this game", downloadGame],
    !current.over && ["Concede…", concede],
    ["Keys", showHelp],
    ["All games", () => (location.hash = "#/")],
  ].filter(Boolean);
  const actions = [...items.map(([label, value]) => ({ label, value })), { label: "Back to the game", kind: "primary" }];
  const chosen = await whilePaused(session, () => {
    const answer = dialog({ title: current.name, body: el("p.muted.small", "The game is saved after every order."), actions });
    document.querySelector("dialog:last-of-type").classList.add("menu");
    return answer;
  });
  if (chosen) await showingRefusals(() => whilePaused(session, () => chosen(session)));
}

export async function whilePaused(session, work) {
  const { paused } = session;
  session.set({ paused: true });
  try {
    return await work();
  } finally {
    session.set({ paused });
  }
}

/** Gives the name and settings that the player confirms, or null. */
async function askSettings(session, { title, name, label, note }) {
  const settings = structuredClone(session.current.settings);
  const input = el("input", { value: name, maxlength: 200 });
  const fields = [field("Name of the game", input), seating(session.gameInfo, settings), placeOfPlay(settings)];
  return (await askToConfirm(title, el("div.stack", note && el("p", note), fields), label)) && { name: input.value, settings };
}

export async function changePlayers(session) {
  const wanted = await askSettings(session, { title: "Players and table", name: session.current.name, label: "Save" });
  if (wanted) await session.change("settings", wanted);
}

async function changeAutomaticChoices(session) {
  const settings = structuredClone(session.current.settings);
  const body = el("div.stack", el("p", "These are made for you. Untick one to be asked each time."), automaticChoices(session.gameInfo, settings));
  if (await askToConfirm("Automatic choices", body, "Save")) await session.change("settings", { name: session.current.name, settings });
}

async function changeSpeed(session) {
  const actions = Object.keys(SPEEDS).map((value) => ({ label: sentence(value), value, kind: value === session.speed ? "primary" : undefined }));
  const speed = await dialog({ title: "Speed of the computer", actions });
  if (speed) session.set({ speed });
}

export async function branch(session, at, prompt) {
  session.set({ replaying: false });
  const wanted = await askSettings(session, {
    title: "Branch from here",
    name: `${session.current.name.slice(0, 180)} (branch)`,
    label: "Begin the branch",
    note: `A new game begins at “${prompt}”, with dice of its own. This game is kept as it is.`,
  });
  const key = wanted && await showingRefusals(() => request(`${session.path}/branch`, { id: newId(), at, ...wanted }));
  if (key) location.hash = `#/game/${key}`;
}

export async function downloadGame(session) {
  download(session.current.name, ".petrograd.json", await fetchText(`${session.path}/file`));
}

async function concede(session) {
  const { seats, sides } = session.gameInfo;
  const peoples = new Set(seats.filter(({ id }) => !session.current.settings.seats[id].agent).map(({ side }) => side));
  const side = await dialog({
    title: "Concede the game?",
    body: el("p", "The other side wins. You can still replay the game, or branch from any turn."),
    actions: [
      { label: "Play on" },
      ...[...(peoples.size ? peoples : Object.keys(sides))].map((value) => ({ label: `Concede for ${sides[value]}`, value, kind: "danger" })),
    ],
  });
  if (side) await session.change("concede", { side });
}
