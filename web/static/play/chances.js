// The champion's estimate of the first side's chances, turn by turn.
import { el, svg } from "../ui.js";
import { percent } from "./coach.js";
import { serverTab } from "./server-tab.js";

const [WIDTH, HEIGHT, LEFT] = [330, 150, 34];

export function chancesTab(session) {
  return serverTab(session, "chances", ({ points, more }) => {
    const [first, second] = Object.values(session.gameInfo.sides);
    const here = Math.max(0, points.findLastIndex(({ at }) => at <= session.shown.at));
    const { chance } = points[here];
    return [
      el("p.spread", more || session.shown.over
        ? el("strong", more ? "Working it out…" : session.shown.prompt)
        : [el("strong", `${first} ${percent(chance)}`), el("strong", `${second} ${percent(1 - chance)}`)]),
      plot(points, here, [first, second], (at) => session.showStep(at)),
      el("p.muted.small", "The champion's estimate of the result, by round. Click a point to replay from there."),
    ];
  });
}

export function plot(points, here, [first, second], onPick) {
  const gap = (WIDTH - LEFT - 6) / Math.max(8, points.length - 1);
  const x = (index) => LEFT + index * gap;
  const y = (chance) => 6 + (HEIGHT - 24) * (1 - chance);
  const line = points.map(({ chance }, index) => `${x(index)},${y(chance)}`).join(" ");
  const every = Math.ceil((points.at(-1).round - points[0].round + 1) / 12);
  const beginsRound = ({ round }, index) => round !== points[index - 1]?.round && round % every === 0;
  return svg(
    "svg.plot",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `The chances of ${first} over the game` },
    svg("polygon", { points: `${x(0)},${y(0.5)} ${line} ${x(points.length - 1)},${y(0.5)}` }),
    [0, 0.5, 1].map((chance) => [
      svg("path.rule", { d: `M${LEFT} ${y(chance)}H${WIDTH}` }),
      svg("text.end", { x: LEFT - 4, y: y(chance) + 3 }, `${100 * chance}%`),
    ]),
    svg("text.side", { x: LEFT + 4, y: y(1) + 12 }, `${first} ahead`),
    svg("text.side", { x: LEFT + 4, y: y(0) - 5 }, `${second} ahead`),
    points.map((point, index) => beginsRound(point, index) && svg("text.middle", { x: x(index), y: HEIGHT - 4 }, point.round)),
    svg("polyline", { points: line }),
    svg("circle", { cx: x(here), cy: y(points[here].chance), r: 3.5 }),
    points.map(({ at, title, chance }, index) => svg(
      "rect",
      { x: x(index - 0.5), y: 0, width: gap, height: HEIGHT, onclick: () => onPick(at) },
      svg("title", `${title}: ${first} ${percent(chance)}`),
    )),
  );
}
