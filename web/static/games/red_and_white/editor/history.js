// A draft's versions, and how the browser keeps them.
//
// A version is {id, origin, scenario, time}, and `edited` if it was made from the one before it.
// Its origin, {id, name, file, toml, saved}, is what was opened: the name under which it is kept,
// its file's name and text, and the version that was last saved.
// A tab keeps its own history. For later visits, it also leaves the version on show where all tabs
// see it, under that version's id, so that no tab writes over another's.
import { newId } from "../../../api.js";
import { allTabs, thisTab } from "../../../storage.js";
import { showMessage } from "../../../ui.js";

const HISTORY = "red-and-white.history";
const DRAFTS = "red-and-white.drafts.";
const SOLE_DRAFT = "red-and-white.draft"; // as the first release kept it
const UNDOS = 200;
const SECTIONS = ["terrain", "objectives", "exits", "red", "white"];

function read(store, key) {
  try {
    return JSON.parse(store.recall(key));
  } catch {
    return null;
  }
}

const isScenario = (scenario) => ["table", "home", ...SECTIONS].every((key) => scenario?.[key]);
const shareDraft = (version) => allTabs.remember(DRAFTS + version.id, JSON.stringify(version));

/** The first version of what was opened. Each thing notes in `was` where it stood, for its comments to follow it. */
export function firstVersion(scenario, origin = {}) {
  const id = newId();
  for (const things of SECTIONS.map((section) => scenario[section])) {
    for (const [key, thing] of Object.entries(things)) thing.was = Array.isArray(things) ? Number(key) : key;
  }
  return { id, origin: { id, saved: id, ...origin }, scenario, time: Date.now() };
}

/** A draft as a file would hold it, and apart from it each thing's `was`. */
export function withoutOrigins(draft) {
  const [scenario, was] = [structuredClone(draft), {}];
  for (const section of SECTIONS) {
    was[section] = Object.values(scenario[section]).map((thing) => thing.was ?? null);
    for (const thing of Object.values(scenario[section])) delete thing.was;
  }
  return { scenario, was };
}

/** The drafts that any tab has left, the latest first. */
export function drafts() {
  const sole = read(allTabs, SOLE_DRAFT);
  if (isScenario(sole) && shareDraft({ ...firstVersion(sole, { saved: null }), id: "sole" })) allTabs.forget(SOLE_DRAFT);
  const versions = allTabs.keys(DRAFTS).map((key) => read(allTabs, key));
  return versions.filter((version) => isScenario(version?.scenario)).sort((a, b) => b.time - a.time);
}

export const discardDraft = ({ id }) => allTabs.forget(DRAFTS + id);

export class History {
  /** This tab's history, or else one that begins with the latest draft, or else with `blank`. */
  constructor(blank) {
    const { versions, origins, at = 0 } = read(thisTab, HISTORY) ?? {};
    this.versions = versions?.map((version) => ({ ...version, origin: origins[version.origin] })) ?? [
      drafts()[0] ?? firstVersion(blank),
    ];
    this.at = at;
    this.store();
  }

  get now() {
    return this.versions[this.at];
  }

  has(way) {
    return this.at + way in this.versions;
  }

  /** Undo is -1, and redo 1. */
  step(way) {
    const before = this.now;
    this.at += way;
    this.store(before, (way > 0 ? this.now : before).edited);
  }

  edit(scenario) {
    this.add({ ...this.now, id: newId(), scenario, time: Date.now() }, true);
  }

  add(version, edited = false) {
    const before = this.now;
    const origin = this.versions.find((other) => other.origin.id === version.origin.id)?.origin ?? version.origin;
    this.versions = [...this.versions.slice(0, this.at + 1).slice(-UNDOS), { ...version, origin, edited }];
    this.at = this.versions.length - 1;
    this.store(before, edited);
  }

  /** Unsaved work stays among the drafts until another version of it takes its place. */
  store(before = null, superseded = false) {
    const left = shareDraft({ ...this.now, time: Date.now() });
    const spare = before && before.id !== this.now.id && (superseded || before.origin.saved === before.id);
    if (left && spare) discardDraft(before);
    if (!left) showMessage("This browser will not keep the draft. Save it before you leave.", "refusal");
    thisTab.forget(HISTORY); // an older one must not outlast a refusal
    let depth = UNDOS;
    while (!thisTab.remember(HISTORY, this.packed(depth)) && depth) depth >>= 1;
  }

  /** With so many undos and redos, and each origin once. */
  packed(depth) {
    const near = this.versions.slice(Math.max(0, this.at - depth), this.at + depth + 1);
    return JSON.stringify({
      versions: near.map((version) => ({ ...version, origin: version.origin.id })),
      origins: Object.fromEntries(near.map(({ origin }) => [origin.id, origin])),
      at: Math.min(this.at, depth),
    });
  }

  /** Another tab that began from this version may have moved on, and taken it from the drafts. */
  restoreDraft() {
    if (!allTabs.recall(DRAFTS + this.now.id)) shareDraft(this.now);
  }
}
