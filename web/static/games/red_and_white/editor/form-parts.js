// What the editor's forms share.
import { el, sentence } from "../../../ui.js";
import * as fields from "../panels/fields.js";
import { rename, sameName } from "./draft.js";

const UNDER_WAY = [
  "turn",
  "phase",
  "step",
  "bombardments",
  "cut_wire",
  "command_lost",
  "unlimbering",
  "silenced",
  "place",
  "charge",
];

export const titled = (values, title = sentence) => values.map((value) => [value, title(value)]);
export const toggled = (list = [], item, on) => (on ? [...list, item] : list.filter((other) => other !== item));

export function alsoKept(item) {
  const keys = [...UNDER_WAY, "tables"].filter((key) => key in item);
  if (item.status?.some((status) => status !== "immobile")) keys.push("status");
  return keys.length ? el("p.rw-fact", `Also kept as in the file: ${keys.join(", ")}.`) : null;
}

export function nameField(editor, place) {
  const change = (text) => {
    const name = text.trim().replace(/\s+/g, " ");
    const taken = editor.draft.isTaken(name) && !sameName(name, place.key);
    if (taken || !/\p{L}/u.test(name)) {
      editor.host.showMessage(taken ? `The name ${name} is in use.` : "A name needs a letter.", "refusal");
      return false;
    }
    editor.selected = { ...place, key: name };
    return editor.draft.change((copy) => rename(copy, place, name));
  };
  return fields.text("Name", place.key, change, { maxlength: editor.vocabulary.limits.name });
}
