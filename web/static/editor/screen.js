// The frame of a game's scenario editor.
import { catalogue, request, upload } from "../api.js";
import { gameModule } from "../game-loader.js";
import { openInLobby } from "../lobby/screen.js";
import { el, homeLink, showingRefusals, showMessage } from "../ui.js";

export async function showEditor(enter, game) {
  const gameInfo = (await catalogue()).get(game);
  if (!gameInfo?.files.includes("editor.js")) return location.replace("#/");
  const module = await gameModule(gameInfo, "editor.js");
  const [stage, panel] = [el("div.stage"), el("div.panel.whole")];
  const node = el(
    "div.play",
    el("header.bar", homeLink(), el("h1.prompt", `${gameInfo.title}: scenario editor`)),
    el("main.board", stage),
    el("aside.column", panel),
  );
  let mounting = null; // the player may leave before it is done
  const leave = () => {
    mounting?.then((editor) => editor.destroy?.(), () => {});
    module.unload();
  };
  if (!enter(node, "Scenario editor", leave)) return leave();
  const base = `catalogue/${gameInfo.name}`;
  mounting = module.mount({
    stage,
    panel,
    showMessage,
    showingRefusals,
    tool: (name, args = {}) => request(`${base}/tools/${name}`, { arguments: args }),
    read: (file) => upload("files", file),
    play: (scenario) => openInLobby(gameInfo.name, scenario),
    savedScenarios: () => request(`${base}/scenarios`),
    /** `scenario` may be the text of a TOML file. Gives false if the name is taken. */
    save: async (name, scenario, replace = false) =>
      !(await request(`${base}/scenarios`, { name, scenario, replace })).taken,
    rename: (name, to) => request(`${base}/scenarios/rename`, { name, to }),
    remove: (name) => request(`${base}/scenarios/delete`, { name }),
  });
  await mounting;
}
