// The first screen: the games on offer, a new game's set-up, and the games in progress.
import { button } from "../kit/controls.js";
import { el, fill } from "../kit/dom.js";
import { attempt } from "../notices.js";
import { recall, remember } from "../preferences.js";
import { catalogue, request } from "../server.js";
import { savedGames } from "./saved.js";
import { setUp } from "./setup.js";

let brought = null; // a scenario from a file or an editor

export function bringToLobby(game, scenario, title) {
  brought = { game, scenario, title: String(title ?? scenario.title ?? "Your scenario") };
  remember("game", game);
  if (location.hash.split("/")[1]) location.hash = "#/";
  else dispatchEvent(new HashChangeEvent("hashchange"));
}

export async function showLobby(enter) {
  const [cards, saved] = await Promise.all([catalogue(), request("games")]);
  const [covers, form] = [el("div.covers"), el("div")];

  async function choose(card) {
    remember("game", card.name);
    const kept = await request(`catalogue/${card.name}/scenarios`);
    if (recall("game") !== card.name) return; // another was chosen meanwhile
    fill(covers, [...cards.values()].map((each) => cover(each, each === card, () => attempt(() => choose(each)))));
    fill(form, setUp(card, kept, brought?.game === card.name ? brought : null));
    // Compiling begins once the player shows interest, or the other game would have to wait for it.
    form.firstChild.addEventListener("focusin", () => request(`catalogue/${card.name}/warm`, {}), { once: true });
  }

  await choose(cards.get(recall("game")) ?? [...cards.values()][0]);
  enter(el(
    "div.lobby",
    el(
      "header.masthead",
      el("img", { src: "emblem.svg", alt: "" }),
      el("h1", "Petrograd"),
      el("p", "Wargames of the Great War and the Revolution, on the screen or at your own table"),
    ),
    el("main.sheet", el("h2.ruled", "A new game"), covers, form),
    el("aside.sheet", savedGames(saved, cards, bringToLobby)),
  ));
}

function cover(card, chosen, onclick) {
  const picture = card.files.includes("cover.svg") && `${card.folder}/cover.svg`;
  return button(
    [
      picture && el("img", { src: picture, alt: "" }),
      el("span.cover-words", el("strong", card.title), el("span.small", card.about)),
    ],
    onclick,
    { class: "cover", "aria-pressed": chosen, "data-key": card.name },
  );
}
