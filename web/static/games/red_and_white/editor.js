// The scenario editor. It holds no rules: the engine reads each draft, and says what is wrong with it.

import { button, el, sentence } from "../../kit.js";
import { culprit, Draft, hostOf, lastDraft, positionOf, SIDES } from "./draft.js";
import { keep, open, saveFile } from "./filing.js";
import { ARROWS, isTyping, redraw } from "./input.js";
import { battleForm, discard, inspector, titleOf } from "./inspector.js";
import { Laying, outline, shift } from "./laying.js";
import { contents, guide, palette } from "./palette.js";
import { Table } from "./table.js";

const FROM_HOME = { north: 180, east: 270, south: 0, west: 90 };

class Editor {
  constructor(host, words, scenario) {
    Object.assign(this, { host, words, selected: null, tool: {}, side: "red", objection: null });
    this.draft = new Draft(scenario, () => this.changed());
    this.laying = new Laying(this);
    this.table = new Table("The table. The arrow keys move the selected thing, and Delete removes it.", this.laying);
    this.table.element.classList.add("rw-gridded");
    this.build();
    this.listening = new AbortController();
    this.listen(this.listening);
    this.changed();
  }

  build() {
    const attempt = (act) => () => act(this).catch((error) => this.host.say(sentence(error.message), "refusal"));
    this.undo = button("Undo", () => this.draft.undo(), { title: "Undo (Ctrl+Z)" });
    this.redo = button("Redo", () => this.draft.redo(), { title: "Redo (Ctrl+Y)" });
    this.readout = el("span.rw-readout");
    this.palette = el("div.rw-palette", { role: "group", "aria-label": "Things to lay" });
    this.verdict = el("div.rw-verdict", { role: "status" });
    const files = [
      button("Open…", attempt(open)),
      this.undo,
      this.redo,
      this.readout,
      button("Download", attempt(saveFile)),
      button(
        "Save…",
        attempt(async () => (await this.isPlayable()) && keep(this)),
      ),
      button(
        "Play it",
        attempt(async () => (await this.isPlayable()) && this.host.play(this.draft.scenario)),
        { kind: "primary" },
      ),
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
    // Leaving a field changes the draft. Redrawing then would swallow the click that left it.
    document.addEventListener(
      "pointerdown",
      () => {
        this.pressed = true;
      },
      { signal, capture: true },
    );
    for (const name of ["pointerup", "pointercancel"]) {
      document.addEventListener(
        name,
        () =>
          setTimeout(() => {
            this.pressed = false;
            if (this.stale) this.drawForms();
          }),
        { signal, capture: true },
      );
    }
  }

  choose(tool, side = this.side) {
    Object.assign(this, { tool, side });
    this.laying.abandon();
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
      this.objection = await this.host.tool("check", { scenario }).then(
        ({ objection }) => objection,
        ({ message }) => message,
      );
    }
    const place = culprit(this.draft.scenario, this.objection);
    const words = this.objection?.replace(/^(red|white|objectives)\./, "").replace(/^(terrain|exits)\./, "$1 ");
    this.verdict.classList.toggle("rw-objection", Boolean(words));
    this.verdict.replaceChildren(
      el("span", words ? `Not yet playable. ${sentence(words)}.` : "✓ The scenario is playable."),
    );
    if (this.draft.item(place)) this.verdict.append(button("Show me", () => this.select(place)));
    if (!this.table.drag) this.draw(this.draft.scenario);
  }

  async isPlayable() {
    await this.checking;
    if (this.objection) this.host.say(this.verdict.firstChild.textContent, "refusal");
    return !this.objection;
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
    this.undo.disabled = !this.draft.past.length;
    this.redo.disabled = !this.draft.future.length;
    this.table.element.classList.toggle("rw-laying", Boolean(this.tool.section));
    this.draw(this.draft.scenario);
    this.stale = true;
    // After the event, so that Tab has already moved on to the field that is to keep the focus.
    setTimeout(() => this.stale && !this.pressed && this.drawForms());
  }

  drawForms() {
    const { selected, draft } = this;
    this.stale = false;
    const back = button("‹ The battle", () => this.select(null), { "data-key": "battle" });
    const form = selected
      ? [el("div.spread", el("h2", titleOf(selected, draft.item(selected))), back), inspector(this)]
      : [el("h2", "The battle"), battleForm(this)];
    redraw(this.palette, palette(this));
    redraw(this.panel, guide(this), form, contents(this));
    if (document.activeElement.matches(".rw-inspector input:not([type=checkbox])")) document.activeElement.select();
  }

  onKey(event) {
    const { key, shiftKey, altKey } = event;
    const { draft, laying, selected } = this;
    const letter = (event.ctrlKey || event.metaKey) && key.toLowerCase();
    if (isTyping(event)) return;
    if (letter === "z" && !shiftKey) draft.undo();
    else if (letter === "z" || letter === "y") draft.redo();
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
    this.listening.abort();
    this.table.destroy();
  }
}

export async function mount(host) {
  const [words, scenario] = await Promise.all([host.tool("vocabulary"), lastDraft() ?? host.tool("draft")]);
  const editor = new Editor(host, words, scenario);
  return { destroy: () => editor.destroy() };
}
