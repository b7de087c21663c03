// The games in the data folder, and loading one from a file.
import { button, dialog } from "../kit/controls.js";
import { el, fill } from "../kit/dom.js";
import { attempt } from "../notices.js";
import { newId, request, upload } from "../server.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function savedGames(games, cards, onScenario) {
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
        el("span", game.standing),
        el("span.muted.small", [cards.get(game.game)?.title, WHEN.format(game.saved * 1000)].filter(Boolean).join(" · ")),
      ),
      button("×", () => attempt(() => remove(game)), { kind: "quiet", "aria-label": `Delete ${game.name}` }),
    );
  }

  async function remove(game) {
    const sure = await dialog({
      title: "Delete this game?",
      body: el("p", el("strong", game.name), " will be gone for good."),
      actions: [{ label: "Keep it" }, { label: "Delete", value: true, kind: "danger" }],
    });
    if (!sure) return;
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

  const picker = el("input", { type: "file", accept: ".json,.toml", hidden: true, onchange: () => attempt(load) });
  show();
  return [
    el("h2.ruled", "Your games"),
    list,
    button("Load a game or a scenario…", () => picker.click(), { class: "wide" }),
    picker,
  ];
}
