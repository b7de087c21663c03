// The frame of a game's scenario editor.
import { el } from "./kit/dom.js";
import { bringToLobby } from "./lobby/lobby.js";
import { gameModule, homeLink } from "./modules.js";
import { attempt, say } from "./notices.js";
import { catalogue, request, upload } from "./server.js";

export async function showEditor(enter, game) {
  const card = (await catalogue()).get(game);
  if (!card?.files.includes("editor.js")) return location.replace("#/");
  const module = await gameModule(card, "editor.js");
  const [stage, panel] = [el("div.stage"), el("div.panel.whole")];
  const node = el(
    "div.play",
    el("header.bar", homeLink(), el("h1.prompt", `${card.title}: scenario editor`)),
    el("main.board", stage),
    el("aside.column", panel),
  );
  let mounting = null; // the player may leave before it is done
  const leave = () => {
    mounting?.then((editor) => editor.destroy?.(), () => {});
    module.unload();
  };
  if (!enter(node, "Scenario editor", leave)) return leave();
  const base = `catalogue/${card.name}`;
  mounting = module.mount({
    stage,
    panel,
    say,
    attempt,
    tool: (name, args = {}) => request(`${base}/tools/${name}`, { arguments: args }),
    read: (file) => upload("files", file),
    play: (scenario) => bringToLobby(card.name, scenario),
    kept: () => request(`${base}/scenarios`),
    /** `scenario` may be the text of a TOML file. Gives false if the name is taken. */
    keep: async (name, scenario, replace = false) =>
      !(await request(`${base}/scenarios`, { name, scenario, replace })).taken,
    rename: (name, to) => request(`${base}/scenarios/rename`, { name, to }),
    remove: (name) => request(`${base}/scenarios/delete`, { name }),
  });
  await mounting;
}
