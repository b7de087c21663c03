// The key to the map.
import { el } from "../../../ui.js";
import { flag, force, icon } from "../board/icons.js";
import { ARMY, NAVY } from "../wording.js";

export function mapKey({ kinds }) {
  const unit = (kind) => {
    const { cost, attack, defence, move, abilities } = kinds[kind];
    return el(
      "tr",
      el("td", icon(kind)),
      el("td", kind, el("small.muted.ww-abilities", abilities.join(", "))),
      [cost, attack || "–", defence || "–", move].map((value) => el("td.num", String(value))),
    );
  };
  const swatch = (kind, words) => el("li", el(`span.ww-swatch.ww-swatch-${kind}`), words);
  return [
    el(
      "table.ww-units",
      el("tr.ww-legend", el("td"), el("td"), ["cost", "attack", "defence", "move"].map((name) => el("td.num", name))),
      [...ARMY, ...NAVY].map(unit),
    ),
    el(
      "ul.ww-key",
      el("li", flag("germany"), flag("france"), "A power's initial: square if Central, round if Allied"),
      swatch("contested", "Contested"),
      swatch("closed", "Closed by the armistice"),
      swatch("shared", "Shared under the armistice"),
      swatch("afloat", "Aboard ship, or about to land"),
      swatch("aligned", "A minor power's patron, before it mobilizes"),
      el("li", el("b", "+"), "A border that the scenario adds", el("b", "×"), "One that it closes"),
      el("li", icon("star"), "Capital", icon("anchor"), "Naval base, with mines"),
      el("li", force({ battleship: "1*" }), "Damaged", icon("swords"), "Chance to take it"),
    ),
    el("p.muted", "On the map, the arrow keys go from place to place, Enter picks one and Escape lets go."),
  ];
}
