// The Open dialog: where a draft can begin, and the player's own scenarios to rename or delete.
import { askToConfirm, button, dateAndTime, dialog, el, fill, onRefusal, sentence } from "../../../ui.js";
import { discardDraft, drafts, firstVersion } from "./history.js";
import { askName } from "./save.js";

const list = (title, rows) => rows.length > 0 && [el("h3", title), el("div.rw-sources", rows)];

/** Unlike `file.text()`, a reader heeds a byte-order mark. */
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result), onerror: reject });
    reader.readAsText(file);
  });

class OpenDialog {
  constructor({ host, vocabulary, draft }) {
    Object.assign(this, { host, vocabulary, history: draft.history, own: el("div.rw-form"), chosen: null });
  }

  /** `load` gives the version to edit. */
  choose(load) {
    this.chosen = load;
    this.own.closest("dialog").querySelector(".dialog-actions button").click();
  }

  async read(source, origin) {
    return firstVersion(await this.host.tool("draft", source), origin);
  }

  source(label, source, origin) {
    return button(label, () => this.choose(() => this.read(source, origin)));
  }

  async readFile(file) {
    const [scenario, text] = [await this.host.read(file), await textOf(file)];
    const toml = text.trimStart().startsWith("{") ? undefined : text;
    return this.read({ scenario }, { file: file.name.replace(/\.\w+$/, ""), toml });
  }

  /** A refusal is told in the dialog, which would cover a passing message. */
  rowButton(label, name, work) {
    const refusal = onRefusal((why) => el("p.rw-why", { role: "alert" }, `${sentence(why)}.`));
    const onclick = async () => this.showOwn(await work().catch(refusal));
    return button(label, onclick, { kind: "quiet", "aria-label": `${label} ${name}` });
  }

  /** Drafts that came from a saved scenario follow it. */
  follow(name, changes) {
    for (const { origin } of this.history.versions) if (origin.name === name) Object.assign(origin, changes);
    this.history.store();
  }

  savedRow({ name, scenario, toml }) {
    const rename = async () => {
      const to = await askName("Rename the scenario", name, "Rename");
      if (to === null) return;
      await this.host.rename(name, to);
      this.follow(name, { name: to });
    };
    const remove = async () => {
      if (!(await askToConfirm("Delete this scenario?", el("p", `${name} will be gone for good.`), "Delete", { kind: "danger" }))) return;
      await this.host.remove(name);
      this.follow(name, { name: undefined, saved: null });
    };
    const buttons = [this.rowButton("Rename", name, rename), this.rowButton("Delete", name, remove)];
    return el("div.rw-source", this.source(name, { scenario }, { name, toml }), buttons);
  }

  draftRow(version) {
    const name = version.origin.name ?? (version.scenario.title || "Untitled");
    const remove = async () => {
      const body = el("p", `The draft of ${name} will be gone for good.`);
      if (await askToConfirm("Discard this draft?", body, "Discard", { kind: "danger" })) discardDraft(version);
    };
    const label = [name, " ", el("span.muted.small", dateAndTime(version.time))];
    const choose = () => this.choose(() => version);
    return el("div.rw-source", button(label, choose), this.rowButton("Discard", name, remove));
  }

  async showOwn(refusal) {
    const unsaved = drafts().filter(({ id, origin }) => id !== this.history.now.id && id !== origin.saved);
    const saved = (await this.host.savedScenarios()).map((entry) => this.savedRow(entry));
    fill(this.own, refusal, list("Yours", saved), list("Unsaved drafts", unsaved.map(this.draftRow, this)));
  }

  async show() {
    const number = el("input", {
      type: "number",
      min: 0,
      max: 1e15,
      value: 1 + Math.floor(Math.random() * 999),
      "aria-label": "Number of the generated table",
    });
    const generate = () => number.reportValidity() && this.choose(() => this.read({ generated: Number(number.value) }));
    const file = el("input", {
      type: "file",
      accept: ".toml,.json",
      "aria-label": "A scenario file",
      onchange: () => this.choose(() => this.readFile(file.files[0])),
    });
    const shipped = Object.entries(this.vocabulary.scenarios).map(([name, title]) => this.source(title, { name }));
    await this.showOwn();
    const body = el(
      "div.rw-form",
      el("p.rw-fact", "Undo brings the present draft back. If it is unsaved, it will also be listed here."),
      list("Start afresh", [this.source("An empty table", {})]),
      this.own,
      list("Shipped", shipped),
      el("h3", "Generated"),
      el("div.rw-actions", number, button("Generate this table", generate)),
      el("h3", "From a file"),
      file,
    );
    await dialog({ title: "Open a scenario", body, actions: [{ label: "Cancel" }] });
    return this.chosen?.();
  }
}

export async function openScenario(editor) {
  const version = await new OpenDialog(editor).show();
  if (!version) return;
  editor.selected = null;
  editor.draft.open(version);
}
