// Shows the screen that the address names: #/game/ID, #/game/ID/replay, #/editor/GAME, or the lobby.
import { busy } from "./api.js";
import { showEditor } from "./editor/screen.js";
import { showLobby } from "./lobby/screen.js";
import { showGame } from "./play/screen.js";
import { clearMessages, showMessage } from "./ui.js";

let leave = null;
let visits = 0;

async function route() {
  const [, place, key, extra] = location.hash.split("/");
  const visit = ++visits;
  const screen = document.getElementById("screen");
  // A screen calls this once it has what it needs. It gets nothing if the player has gone elsewhere.
  const enter = (node, title, onLeaving) => {
    if (visit !== visits) return false;
    screen.replaceChildren(node);
    document.title = title ? `${title} · Petrograd` : "Petrograd";
    leave = onLeaving;
    return true;
  };
  leave?.();
  leave = null;
  document.querySelectorAll("dialog").forEach((box) => box.remove());
  if (place) clearMessages();
  try {
    if (place === "game") await showGame(enter, encodeURIComponent(key), extra === "replay");
    else if (place === "editor") await showEditor(enter, key);
    else await showLobby(enter);
  } catch (error) {
    if (!error.forPlayer) throw error;
    showMessage(error.message, "refusal");
    if (place) location.replace("#/");
  }
}

// A refusal that nothing was waiting for, such as that of a board's question, is still told.
addEventListener("unhandledrejection", (event) => {
  if (!event.reason?.forPlayer) return;
  event.preventDefault();
  showMessage(event.reason.message, "refusal");
});
history.replaceState(null, "", location.pathname + location.hash); // a cookie now holds the token
addEventListener("hashchange", () => busy(route));
busy(route);
