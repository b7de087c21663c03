// The scenario editor. It holds no rules: the engine reads each draft, and says what is wrong with it.

import { button, dialog, el, sentence } from "../../kit.js";
import { culprit, Draft, hostOf, positionOf, SIDES } from "./draft.js";
import { action } from "./fields.js";
import { keep, saveFile } from "./filing.js";
import { History } from "./history.js";
import { ARROWS, isTyping, leaveField } from "./input.js";
import { battleForm, discard, inspector, titleOf } from "./inspector.js";
import { Laying, outline, shift } from "./laying.js";
import { open } from "./opening.js";
import { contents, guide, palette } from "./palette.js";
import { patch } from "./patching.js";
import { Table } from "./table.js";

const FROM_HOME = { north: 180, east: 270, south: 0, west: 90 };

class Editor {
  constructor(host, words, history) {
    Object.assign(this, { host, words, selected: null, tool: {}, side: "red", objection: null });
    this.draft = new Draft(history, () => this.changed());
    this.laying = new Laying(this);
    this.table = new Table("The table. The arrow keys move the selected thing, and Delete removes it.", this.laying);
    this.table.element.classList.add("rw-gridded");
    this.build();
    this.listening = new AbortController();
    this.listen(this.listening);
    this.changed();
  }

  build() {
    const command = (label, act, attributes) =>
      button(label, () => this.host.attempt(() => this.settled(act)), attributes);
    this.undo = command("Undo", () => this.draft.step(-1), { title: "Undo (Ctrl+Z)" });
    this.redo = command("Redo", () => this.draft.step(1), { title: "Redo (Ctrl+Y)" });
    this.readout = el("span.rw-readout");
    this.palette = el("div.rw-palette", { role: "group", "aria-label": "Things to lay" });
    this.verdict = el("div.rw-verdict", { role: "status" });
    const files = [
      command("Open…", open),
      this.undo,
      this.redo,
      this.readout,
      command("Download", saveFile),
      command("Save…", keep),
      command("Play it", () => this.play(), { kind: "primary" }),
    ];
    const main = el(
      "div.rw-stage",
      el("div.rw-bar.rw-top", files),
      this.table.element,
      el("div.rw-bar", this.verdict, this.table.controls),
    );
    this.host.stage.append(el("div.rw-editor", this.palette, main));
    this.panel = this.host.panel.appendChild(el("div.rw-form.rw-inspector"));
  }

  listen({ signal }) {
    document.addEventListener("keydown", (event) => this.onKey(event), { signal });
    document.addEventListener("pointerdown", (event) => leaveField(event.target), { signal, capture: true });
    addEventListener("pagehide", () => this.settled(), { signal });
    addEventListener("storage", () => this.draft.history.reassert(), { signal });
  }

  /** Whatever is half entered, a field or a line, goes into the draft before anything else is done. */
  settled(act) {
    leaveField();
    if (this.laying.points.length) this.laying.finish();
    return act?.(this);
  }

  choose(tool, side = this.side) {
    this.settled();
    Object.assign(this, { tool, side });
    this.render();
  }

  select(place) {
    this.selected = place;
    this.render();
  }

  add(section, key, item) {
    this.selected = { section, key };
    this.draft.change((scenario) => {
      scenario[section][key] = item;
    });
  }

  changed() {
    if (!this.draft.item(this.selected)) this.selected = null;
    this.render();
    this.checking ??= this.check().finally(() => {
      this.checking = null;
    });
  }

  /** Ask the engine about the draft, and again for as long as it keeps changing. */
  async check() {
    for (let scenario = null; scenario !== this.draft.scenario;) {
      scenario = this.draft.scenario;
      const { objection, plays } = await this.host.tool("check", { scenario: this.draft.document }).catch((error) => {
        if (!error.forPlayer) throw error;
        return { objection: error.message };
      });
      Object.assign(this, { objection, plays });
    }
    const place = culprit(this.draft.scenario, this.objection);
    const words = this.objection?.replace(/^(red|white|objectives)\./, "").replace(/^(terrain|exits)\./, "$1 ");
    this.verdict.classList.toggle("rw-objection", Boolean(words));
    const judgement = this.plays ? "Not ready" : "Not yet playable";
    patch(
      this.verdict,
      el("span", words ? `${judgement}. ${sentence(words)}.` : "✓ The scenario is playable."),
      this.draft.item(place) && action("Show me", () => this.select(place)),
    );
    if (!this.table.drag) this.draw(this.draft.scenario);
  }

  async play() {
    await this.checking;
    const verdict = this.verdict.firstChild.textContent;
    if (!this.plays) return this.host.say(verdict, "refusal");
    const actions = [{ label: "Keep editing" }, { label: "Play it anyway", value: true, kind: "primary" }];
    const sure = !this.objection || (await dialog({ title: "Play it as it is?", body: el("p", verdict), actions }));
    return sure && this.host.play(this.draft.document);
  }

  counters(scenario) {
    return SIDES.flatMap((side) =>
      Object.entries(scenario[side]).map(([name, piece]) => {
        const host = hostOf(scenario, side, piece);
        const selected = this.selected?.section === side && this.selected.key === name;
        const postures = ["dismounted", "limbered", "unlimbering", "packed"].filter((key) => piece[key]);
        return {
          id: `${side}.${name}`,
          name,
          side,
          selected,
          type: piece.type,
          quality: piece.quality,
          at: positionOf(scenario, side, piece),
          carrier: host && `${side}.${host}`,
          base: this.words.types[piece.type],
          stands: piece.stands,
          facing: piece.facing ?? FROM_HOME[scenario.home[side]],
          status: [...(piece.status ?? []), ...postures],
          attached: [...(piece.attached ?? []), ...(piece.barges ? ["barge"] : [])],
          names: host && !selected ? [] : [piece.arrives ? `${name}, turn ${piece.arrives}` : name],
          looks: [(piece.arrives || piece.place) && "rw-due", selected && "rw-selected"],
        };
      }),
    );
  }

  draw(scenario) {
    const { table, selected } = this;
    const ground = JSON.stringify([scenario.table, scenario.home, scenario.terrain]);
    if (ground !== this.ground) table.setGround(scenario);
    this.ground = ground;
    const objectives = Object.entries(scenario.objectives).map(([name, { at, value = 1, held_by: holder }]) => ({
      name,
      at,
      value,
      holder,
    }));
    table.setGoals(objectives, scenario.exits, this.words.holding);
    table.setPieces(this.counters(scenario));
    const fault = !this.table.drag && culprit(scenario, this.objection);
    table.draw(
      "odds",
      this.draft.item(fault) && outline(scenario, fault, "rw-fault"),
      selected && !SIDES.includes(selected.section) && outline(scenario, selected, "rw-outline", true),
    );
  }

  render() {
    this.undo.disabled = !this.draft.history.has(-1) && !this.laying.points.length;
    this.redo.disabled = !this.draft.history.has(1);
    this.table.element.classList.toggle("rw-laying", Boolean(this.tool.section));
    this.draw(this.draft.scenario);
    this.drawForms();
  }

  drawForms() {
    const { selected, draft } = this;
    const back = action("‹ The battle", () => this.select(null), { "data-key": "battle" });
    const form = selected
      ? [el("div.spread", el("h2", titleOf(selected, draft.item(selected))), back), inspector(this)]
      : [el("h2", "The battle"), battleForm(this)];
    patch(this.palette, palette(this));
    patch(this.panel, guide(this), form, contents(this));
  }

  onKey(event) {
    const { key, shiftKey, altKey } = event;
    const { draft, laying, selected } = this;
    const letter = (event.ctrlKey || event.metaKey) && key.toLowerCase();
    if (isTyping(event)) return;
    if (letter === "z" && !shiftKey) this.settled(() => draft.step(-1));
    else if (letter === "z" || letter === "y") this.settled(() => draft.step(1));
    else if (key === "Escape" && laying.points.length) laying.abandon();
    else if (key === "Escape" && !this.table.drag) this.tool.section ? this.choose({}) : this.select(null);
    else if (key === "Enter" && laying.points.length) laying.finish();
    else if ((key === "Delete" || key === "Backspace") && selected) discard(this);
    else if (ARROWS[key] && selected && !shiftKey) {
      draft.change((scenario) =>
        shift(
          scenario,
          selected,
          ARROWS[key].map((way) => way * (altKey ? 0.25 : 1)),
        ),
      );
    } else return;
    event.preventDefault();
  }

  destroy() {
    this.settled();
    this.listening.abort();
    this.table.destroy();
  }
}

export async function mount(host) {
  const [words, blank] = await Promise.all([host.tool("vocabulary"), host.tool("draft")]);
  const editor = new Editor(host, words, new History(blank));
  return { destroy: () => editor.destroy() };
}
