// What the shell and the boards are built from.
export { button, dialog, die, field, select, stepper } from "./kit/controls.js";
export { download, el, fill, sentence, svg } from "./kit/dom.js";
export { clamp, panZoom } from "./kit/panzoom.js";
export { say } from "./notices.js";
export { allTabs, thisTab } from "./preferences.js";
export { newId } from "./server.js";
