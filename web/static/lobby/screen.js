// The first screen: the games on offer, a new game's set-up, and the games in progress.
import { catalogue, request } from "../api.js";
import { recall, remember } from "../storage.js";
import { button, el, fill, showingRefusals } from "../ui.js";
import { newGameForm } from "./new-game.js";
import { savedGames } from "./saved-games.js";

let ownScenario = null; // a scenario from a file or an editor

export function openInLobby(game, scenario, title, more = {}) {
  ownScenario = { ...more, game, scenario, title: String(title ?? scenario.title ?? "Your scenario") };
  remember("game", game);
  if (location.hash.split("/")[1]) location.hash = "#/";
  else dispatchEvent(new HashChangeEvent("hashchange"));
}

export async function showLobby(enter) {
  const [gameInfos, saved] = await Promise.all([catalogue(), request("games")]);
  const [covers, form] = [el("div.covers"), el("div")];

  async function choose(gameInfo) {
    remember("game", gameInfo.name);
    const savedScenarios = await request(`catalogue/${gameInfo.name}/scenarios`);
    if (recall("game") !== gameInfo.name) return; // another was chosen meanwhile
    fill(covers, [...gameInfos.values()].map((each) => cover(each, each === gameInfo, () => showingRefusals(() => choose(each)))));
    const open = ({ scenario, seats }) => openInLobby(gameInfo.name, scenario, null, { seats, about: scenario.about });
    fill(form, newGameForm(gameInfo, savedScenarios, ownScenario?.game === gameInfo.name ? ownScenario : null, open));
    // Compiling begins once the player shows interest, or the other game would have to wait for it.
    form.firstChild.addEventListener("focusin", () => request(`catalogue/${gameInfo.name}/preload`, {}), { once: true });
  }

  await choose(gameInfos.get(recall("game")) ?? [...gameInfos.values()][0]);
  enter(el(
    "div.lobby",
    el(
      "header.masthead",
      el("img", { src: "emblem.svg", alt: "" }),
      el("h1", "Petrograd"),
      el("p", "Wargames of the Great War and the Revolution, on the screen or at your own table"),
    ),
    el("main.sheet", el("h2.ruled", "A new game"), covers, form),
    el("aside.sheet", savedGames(saved, gameInfos, openInLobby)),
  ));
}

function cover(gameInfo, chosen, onclick) {
  const picture = gameInfo.files.includes("cover.svg") && `${gameInfo.folder}/cover.svg`;
  return button(
    [
      picture && el("img", { src: picture, alt: "" }),
      el("span.cover-words", el("strong", gameInfo.title), el("span.small", gameInfo.about)),
    ],
    onclick,
    { class: "cover", "aria-pressed": chosen, "data-key": gameInfo.name },
  );
}
