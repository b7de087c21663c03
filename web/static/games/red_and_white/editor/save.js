// Saving a draft, as a file or among the saved scenarios.
import { askToConfirm, download, el } from "../../../ui.js";
import { withoutOrigins } from "./history.js";

const LONGEST = 60; // letters of a saved scenario's name

/** Gives the name, or null. */
export async function askName(title, proposed, label, note) {
  const name = el("input", { value: proposed, maxlength: LONGEST });
  const body = el("div.rw-form", el("label.rw-field", el("span", "Name"), name), note && el("p.rw-fact", note));
  return (await askToConfirm(title, body, label)) && name.value.trim();
}

const asToml = (host, { scenario, origin }) => host.tool("toml", { ...withoutOrigins(scenario), toml: origin.toml });

export async function downloadScenario({ host, draft }) {
  const { origin, scenario } = draft.history.now;
  const title = origin.name ?? origin.file ?? scenario.title?.toLowerCase() ?? "";
  download(title, ".toml", await asToml(host, draft.history.now));
}

/** A name that no saved scenario has. */
async function freeName(host, wanted) {
  const taken = (await host.savedScenarios()).map(({ name }) => name.toLowerCase());
  const stem = [...wanted.trim()].slice(0, LONGEST).join("");
  let name = stem;
  for (let n = 2; taken.includes(name.toLowerCase()); n += 1) name = `${stem} ${n}`;
  return name;
}

export async function saveScenario({ host, draft }) {
  const { history, document } = draft;
  const { id, origin } = history.now;
  const toml = await asToml(host, history.now); // refuses what could not be opened again
  const scenario = origin.toml ? toml : document;
  const proposed = origin.name ?? (await freeName(host, origin.file ?? document.title ?? ""));
  const note = "It will be under Open, and among the scenarios when you begin a game.";
  const name = await askName("Save the scenario", proposed, "Save", note);
  if (name === null) return;
  if (!(await host.save(name, scenario))) {
    if (!(await askToConfirm("Replace it?", el("p", `There is already a scenario named ${name}.`), "Replace"))) return;
    await host.save(name, scenario, true);
  }
  Object.assign(origin, { name, saved: id });
  history.store();
  host.showMessage(`Saved as ${name}.`, "info");
}
