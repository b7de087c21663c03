// What the shell and the boards are built from.
export { el, svg, download } from "./kit/dom.js";
export { button, dialog, die, field, select, stepper } from "./kit/controls.js";
export { panZoom } from "./kit/panzoom.js";
