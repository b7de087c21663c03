// The scenario editor. It holds no rules: the engine reads each draft, and says what is wrong with it.
import { askToConfirm, button, el, onRefusal, patch, sentence } from "../../ui.js";
import { Table } from "./board/surface.js";
import { carrierOf, Draft, positionOf } from "./editor/draft.js";
import { battleForm, discard, thingForm, titleOf } from "./editor/forms.js";
import { History } from "./editor/history.js";
import { openScenario } from "./editor/open.js";
import { contents, guide, palette } from "./editor/palette.js";
import { outline, Placing, shift } from "./editor/placing.js";
import { downloadScenario, saveScenario } from "./editor/save.js";
import { ARROWS, isTyping, leaveField } from "./input.js";
import { action } from "./panels/fields.js";
import { SIDES, useNamesOf } from "./wording.js";

const FROM_HOME = { north: 180, east: 270, south: 0, west: 90 };

class Editor {
  constructor(host, vocabulary, history) {
    Object.assign(this, { host, vocabulary, selected: null, tool: {}, side: "red", problem: null });
    this.draft = new Draft(history, () => this.changed());
    this.placing = new Placing(this);
    this.table = new Table("The table. The arrow keys move the selected thing, and Delete removes it.", this.placing);
    this.table.element.classList.add("rw-gridded");
    this.build();
    this.listening = new AbortController();
    this.listen(this.listening);
    this.changed();
  }

  build() {
    const command = (label, act, attributes) =>
      button(label, () => this.host.showingRefusals(() => this.afterPendingEdits(act)), attributes);
    this.undo = command("Undo", () => this.draft.step(-1), { title: "Undo (Ctrl+Z)" });
    this.redo = command("Redo", () => this.draft.step(1), { title: "Redo (Ctrl+Y)" });
    this.readout = el("span.rw-readout");
    this.palette = el("div.rw-palette", { role: "group", "aria-label": "Things to lay" });
    this.verdict = el("div.rw-verdict", { role: "status" });
    this.totals = el("span.rw-totals", { title: "What each army is worth. An attacker needs more than a defender." });
    const files = [
      command("Open…", openScenario),
      this.undo,
      this.redo,
      this.readout,
      command("Download", downloadScenario),
      command("Save…", saveScenario),
      command("Play it", () => this.play(), { kind: "primary" }),
    ];
    const main = el(
      "div.rw-stage",
      el("div.rw-bar.rw-top", files),
      this.table.element,
      el("div.rw-bar", this.verdict, this.totals, this.table.controls),
    );
    this.host.stage.append(el("div.rw-editor", this.palette, main));
    this.panel = this.host.panel.appendChild(el("div.rw-form.rw-inspector"));
  }

  listen({ signal }) {
    document.addEventListener("keydown", (event) => this.onKey(event), { signal });
    document.addEventListener("pointerdown", (event) => leaveField(event.target), { signal, capture: true });
    addEventListener("pagehide", () => this.afterPendingEdits(), { signal });
    addEventListener("storage", () => this.draft.history.restoreDraft(), { signal });
  }

  /** Whatever is half entered, a field or a line, goes into the draft before anything else is done. */
  afterPendingEdits(act) {
    leaveField();
    if (this.placing.points.length) this.placing.finish();
    return act?.(this);
  }

  choose(tool, side = this.side) {
    this.afterPendingEdits();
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
      const refused = onRefusal((problem) => ({ problem }));
      const { problem, plays, thing, points } = await this.host.tool("check", { scenario: this.draft.document }).catch(refused);
      Object.assign(this, { problem, plays, atFault: thing, points });
    }
    const { problem, atFault, points } = this;
    this.totals.textContent = points ? `Points: Red ${points.red}, White ${points.white}` : "";
    this.verdict.classList.toggle("rw-problem", Boolean(problem));
    const judgement = this.plays ? "Not ready" : "Not yet playable";
    patch(
      this.verdict,
      el("span", problem ? `${judgement}. ${sentence(problem)}.` : "✓ The scenario is playable."),
      this.draft.item(atFault) && action("Show me", () => this.select(atFault)),
    );
    if (!this.table.drag) this.draw(this.draft.scenario);
  }

  async play() {
    await this.checking;
    const verdict = this.verdict.firstChild.textContent;
    if (!this.plays) return this.host.showMessage(verdict, "refusal");
    const ask = () => askToConfirm("Play it as it is?", el("p", verdict), "Play it anyway", { cancel: "Keep editing" });
    return (!this.problem || (await ask())) && this.host.play(this.draft.document);
  }

  counters(scenario) {
    return SIDES.flatMap((side) =>
      Object.entries(scenario[side]).map(([name, piece]) => {
        const host = carrierOf(scenario, side, piece);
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
          base: scenario.tables?.vehicles?.[piece.model ?? piece.type]?.points ?? this.vocabulary.types[piece.type],
          stands: piece.stands,
          facing: piece.facing ?? FROM_HOME[scenario.home[side]],
          status: [...(piece.status ?? []), ...postures],
          attached: [...(piece.attached ?? []), ...(piece.barges ? ["barge"] : [])],
          names: host && !selected ? [] : [piece.arrives ? `${name}, turn ${piece.arrives}` : name],
          classes: [(piece.arrives || piece.place) && "rw-due", selected && "rw-selected"],
        };
      }),
    );
  }

  draw(scenario) {
    const { table, selected } = this;
    const ground = JSON.stringify([scenario.table, scenario.home, scenario.terrain]);
    if (ground !== this.ground) table.setGround(scenario);
    this.ground = ground;
    const objectives = Object.entries(scenario.objectives).map(([name, { at, value = this.vocabulary.defaults.objective.value, held_by: holder }]) => ({
      name,
      at,
      value,
      holder,
    }));
    table.setGoals(objectives, scenario.exits, this.vocabulary.holding);
    table.setPieces(this.counters(scenario));
    const fault = !this.table.drag && this.atFault;
    table.draw(
      "odds",
      this.draft.item(fault) && outline(scenario, fault, "rw-fault"),
      selected && !SIDES.includes(selected.section) && outline(scenario, selected, "rw-outline", true),
    );
  }

  render() {
    this.undo.disabled = !this.draft.history.has(-1) && !this.placing.points.length;
    this.redo.disabled = !this.draft.history.has(1);
    this.table.element.classList.toggle("rw-placing", Boolean(this.tool.section));
    this.draw(this.draft.scenario);
    this.drawForms();
  }

  drawForms() {
    const { selected, draft } = this;
    const back = action("‹ The battle", () => this.select(null), { "data-key": "battle" });
    const form = selected
      ? [el("div.spread", el("h2", titleOf(selected, draft.item(selected))), back), thingForm(this)]
      : [el("h2", "The battle"), battleForm(this)];
    patch(this.palette, palette(this));
    patch(this.panel, guide(this), form, contents(this));
  }

  onKey(event) {
    const { key, shiftKey, altKey } = event;
    const { draft, placing, selected } = this;
    const letter = (event.ctrlKey || event.metaKey) && key.toLowerCase();
    if (isTyping(event)) return;
    if (letter === "z" && !shiftKey) this.afterPendingEdits(() => draft.step(-1));
    else if (letter === "z" || letter === "y") this.afterPendingEdits(() => draft.step(1));
    else if (key === "Escape" && placing.points.length) placing.abandon();
    else if (key === "Escape" && !this.table.drag) this.tool.section ? this.choose({}) : this.select(null);
    else if (key === "Enter" && placing.points.length) placing.finish();
    else if ((key === "Delete" || key === "Backspace") && selected) discard(this);
    else if (ARROWS[key] && selected && !shiftKey) {
      draft.change((scenario) => shift(scenario, selected, ARROWS[key].map((way) => way * (altKey ? 0.25 : 1))));
    } else return;
    event.preventDefault();
  }

  destroy() {
    this.afterPendingEdits();
    this.listening.abort();
    this.table.destroy();
  }
}

export async function mount(host) {
  const [vocabulary, blank] = await Promise.all([host.tool("vocabulary"), host.tool("draft")]);
  useNamesOf(vocabulary);
  const editor = new Editor(host, vocabulary, new History(blank));
  return { destroy: () => editor.destroy() };
}
