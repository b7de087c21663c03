// Opening and saving scenarios.

import { button, dialog, download, el } from "../../kit.js";

/** Gives the arguments of the tool `draft`, or null. */
async function chooseSource({ host, words }) {
  let chosen = null;
  const choose = (source) => {
    chosen = source;
    body.closest("dialog").querySelector(".dialog-actions button").click();
  };
  const list = (title, sources) =>
    sources.length
      ? [
          el("h3", title),
          el(
            "div.rw-sources",
            sources.map(([label, source]) => button(label, () => choose(source))),
          ),
        ]
      : null;
  const number = el("input", {
    type: "number",
    min: 0,
    max: 1e15,
    value: 1 + Math.floor(Math.random() * 999),
    "aria-label": "Number of the generated table",
  });
  const file = el("input", {
    type: "file",
    accept: ".toml,.json",
    "aria-label": "A scenario file",
    onchange: () => choose({ file: file.files[0] }),
  });
  const body = el(
    "div.rw-form",
    el("p.rw-fact", "This replaces the draft. Undo brings it back."),
    list("Start afresh", [["An empty table", {}]]),
    list(
      "Yours",
      (await host.kept()).map(({ name, scenario }) => [name, { scenario }]),
    ),
    list(
      "Shipped",
      Object.entries(words.scenarios).map(([name, title]) => [title, { name }]),
    ),
    el("h3", "Generated"),
    el(
      "div.rw-actions",
      number,
      button("Generate this table", () => number.reportValidity() && choose({ generated: Number(number.value) })),
    ),
    el("h3", "From a file"),
    file,
  );
  await dialog({ title: "Open a scenario", body, actions: [{ label: "Cancel", value: null }] });
  return chosen?.file ? { scenario: await host.read(chosen.file) } : chosen;
}

export async function open(editor) {
  const source = await chooseSource(editor);
  if (!source) return;
  const scenario = await editor.host.tool("draft", source);
  editor.selected = null;
  editor.draft.change(() => scenario);
}

export async function saveFile({ host, draft: { scenario } }) {
  download(scenario.title?.toLowerCase() ?? "", ".toml", await host.tool("toml", { scenario }));
}

export async function keep({ host, draft: { scenario } }) {
  const name = el("input", { value: scenario.title?.slice(0, 60) ?? "", maxlength: 60 });
  const body = el(
    "div.rw-form",
    el("label.rw-field", el("span", "Name"), name),
    el("p.rw-fact", "It will be among the scenarios when you begin a game."),
  );
  const ask = (title, words, label) =>
    dialog({
      title,
      body: words,
      actions: [
        { label: "Cancel", value: null },
        { label, value: true, kind: "primary" },
      ],
    });
  if (!(await ask("Save the scenario", body, "Save"))) return;
  try {
    await host.keep(name.value, scenario);
  } catch (error) {
    if (!error.taken) throw error;
    if (!(await ask("Replace it?", el("p", error.message), "Replace"))) return;
    await host.keep(name.value, scenario, { replace: true });
  }
  host.say(`Saved as ${name.value}.`, "info");
}
