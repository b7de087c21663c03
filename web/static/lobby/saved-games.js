// The games in the data folder, and loading one from a file.
import { newId, request, upload } from "../api.js";
import { askToConfirm, button, dateAndTime, dialog, el, fill, showingRefusals } from "../ui.js";

export function savedGames(games, gameInfos, onScenario) {
  const list = el("ul.saved");
  const show = () => fill(list, games.length ? games.map(row) : el(
    "li.empty.muted",
    "None yet. Every game is saved after each order, and waits for you here.",
  ));

  function row(game) {
    return el(
      "li",
      el(
        "a",
        { href: `#/game/${game.id}` },
        el("strong", game.name),
        el("span", game.status),
        el("span.muted.small", [gameInfos.get(game.game)?.title, dateAndTime(game.saved * 1000)].filter(Boolean).join(" · ")),
      ),
      button("×", () => showingRefusals(() => remove(game)), { kind: "quiet", "aria-label": `Delete ${game.name}` }),
    );
  }

  async function remove(game) {
    const body = el("p", el("strong", game.name), " will be gone for good.");
    if (!(await askToConfirm("Delete this game?", body, "Delete", { kind: "danger", cancel: "Keep it" }))) return;
    await request(`games/${game.id}`, undefined, "DELETE");
    games = games.filter((each) => each !== game);
    show();
  }

  async function load() {
    const [file] = picker.files;
    if (!file) return;
    const found = await upload(`files/${newId()}`, file).finally(() => (picker.value = ""));
    if (found.id) location.hash = `#/game/${found.id}`;
    else onScenario(found.game, found.scenario, file.name);
    if (found.cautions?.length) await dialog({ title: file.name, body: found.cautions.map((text) => el("p", text)) });
  }

  const picker = el("input", { type: "file", accept: ".json,.toml", hidden: true, onchange: () => showingRefusals(load) });
  show();
  return [
    el("h2.ruled", "Your games"),
    list,
    button("Load a game or a scenario…", () => picker.click(), { class: "wide" }),
    picker,
  ];
}
