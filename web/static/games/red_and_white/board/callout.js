// The note by the pointer that describes an order before it is given.
import { clamp, counted, el, withRuleLinks } from "../../../ui.js";
import { along } from "./geometry.js";

export class Callout {
  constructor(table) {
    this.table = table;
    this.element = el("div.rw-callout", { hidden: true, role: "status" });
    table.element.append(this.element);
    table.onview = () => this.place();
  }

  hide() {
    this.element.hidden = true;
    this.at = null;
  }

  /** Show `children` beside `at`, for an order that starts at `from`. Only a firm callout takes clicks. */
  show(at, from, firm, ...children) {
    Object.assign(this, { at, from });
    this.element.classList.toggle("rw-firm", firm);
    this.element.replaceChildren(...children.flat().filter(Boolean));
    this.element.hidden = false;
    this.place();
  }

  place() {
    if (!this.at) return;
    const [[x, y], [fromX, fromY]] = [this.at, this.from].map((at) => this.table.pixelsOf(at));
    const { offsetWidth: width, offsetHeight: height, style } = this.element;
    const { clientWidth: across, clientHeight: down } = this.table.element;
    const gap = Math.max(26, 1.7 * this.table.scale);
    // Wherever it hides least of the counters and of the order's line; in a tie, to one side of that.
    const upright = [[x - width / 2, y - gap - height], [x - width / 2, y + gap]];
    const sideways = [[x + gap, y - height / 2], [x - gap - width, y - height / 2]];
    if (y > fromY) upright.reverse();
    if (x < fromX) sideways.reverse();
    const vertical = upright.filter(([, top]) => top >= 4 && top + height <= down - 4);
    const horizontal = sideways.filter(([left]) => left >= 4 && left + width <= across - 4);
    const fitting =
      Math.abs(x - fromX) >= Math.abs(y - fromY) ? [...vertical, ...horizontal] : [...horizontal, ...vertical];
    const counters = [...this.table.counters.map(({ at }) => at), ...along([this.from, this.at], 1.5)].map((at) =>
      this.table.pixelsOf(at),
    );
    const hidden = ([left, top]) =>
      counters.filter(([cx, cy]) => cx > left && cx < left + width && cy > top && cy < top + height).length;
    const [left, top] = fitting.sort((a, b) => hidden(a) - hidden(b))[0] ?? upright[0];
    style.left = `${clamp(left, 4, across - width - 4)}px`;
    style.top = `${clamp(top, 4, down - height - 4)}px`;
  }
}

export function describeOffer(offer) {
  const seen = offer.sees?.length;
  const sight = offer.sees
    ? [seen ? `In sight of ${counted(seen, "enemy unit")} there.` : "Out of the enemy's sight there."]
    : [];
  return [
    el(
      "strong",
      offer.refusal ? `Not allowed: ${offer.title.charAt(0).toLowerCase()}${offer.title.slice(1)}` : offer.title,
    ),
    el(offer.refusal ? "p.rw-why" : "p.rw-summary", withRuleLinks(offer.refusal ?? offer.summary ?? "")),
    ...[...offer.facts, ...sight].map((fact) => el("p.rw-fact", fact)),
  ];
}
