// Each side's dice against expectation.
import { el, sentence, sum, svg } from "../ui.js";
import { serverTab } from "./server-tab.js";

export function luck(session) {
  return serverTab(session, "luck", (sides) => {
    const rolled = Object.entries(sides).filter(([, dice]) => dice.dice || Object.keys(dice.faces).length);
    if (rolled.length) return rolled.map(([side, dice]) => ofSide(session.gameInfo.sides[side], dice));
    return el("p.muted", session.steps.slice(1).some((step) => step.dice.length && !step.throws.length)
      ? "This game was recorded elsewhere. Its dice are in the log, but not their odds."
      : "Once dice have been rolled, each side's luck is weighed here.");
  });
}

function verdict(deviations) {
  if (deviations === null) return "";
  const size = Math.abs(deviations);
  if (size < 1) return "about as expected";
  return `${size < 2 ? "somewhat" : "very"} ${deviations > 0 ? "lucky" : "unlucky"}`;
}

function ofSide(title, { deviations, kinds, faces }) {
  const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number).toFixed(1)}`;
  const row = ([noun, { dice, score, expected }]) => el(
    "tr",
    el("td", sentence(noun)),
    [dice, score, expected.toFixed(1), signed(score - expected)].map((figure) => el("td.num", figure)),
  );
  const spread = deviations === null ? null : `${signed(deviations)} standard deviations`;
  return el(
    "section",
    el("div.spread", el("h3", title), el("em", { title: spread }, verdict(deviations))),
    deviations !== null && el(
      "table.ledger",
      el("tr", el("td"), ["Dice", "Got", "Expected", "Luck"].map((heading) => el("th.num", heading))),
      Object.entries(kinds).map(row),
    ),
    el("div.row", Object.values(faces).map(histogram)),
  );
}

/** How often each face came up. The dashed line is an equal share. */
function histogram(counts) {
  const [most, width] = [Math.max(...counts), counts.length * 18];
  const height = (count) => (22 * count) / most;
  const fair = 33 - height(sum(counts) / counts.length);
  const label = counts.map((count, index) => `${count} of ${index + 1}`).join(", ");
  return svg(
    "svg.histogram",
    { viewBox: `0 0 ${width} 45`, width, role: "img", "aria-label": `Faces rolled: ${label}` },
    counts.map((count, index) => [
      svg("rect", { x: index * 18 + 2, y: 33 - height(count), width: 14, height: height(count) }),
      svg("text.count", { x: index * 18 + 9, y: 31 - height(count) }, count),
      svg("text", { x: index * 18 + 9, y: 43 }, index + 1),
    ]),
    svg("path", { d: `M0 ${fair}H${width}` }),
  );
}
