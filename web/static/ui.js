// What the screens and the games' boards are built from.
export * from "./ui/controls.js";
export * from "./ui/dom.js";
export * from "./ui/messages.js";
export * from "./ui/panzoom.js";
export * from "./ui/patch.js";
export * from "./ui/rule-links.js";
export * from "./ui/wording.js";
