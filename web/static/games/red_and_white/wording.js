// Names as the page writes them.
import { sentence } from "../../ui.js";

// They come from the server's glossary. One screen is on show at a time.
export let TERRAIN, STATUSES, STANDS;

export function useNamesOf({ glossary }) {
  ({ terrain: TERRAIN, statuses: STATUSES, stands: STANDS } = glossary);
}

export const SIDES = ["red", "white"];
export const typeName = (type) => sentence(type.replace("mg", "MG"));
