// The panels that fold out over the map: the revolution, the war aims, the key and the views.
import { button, counted, el, fill } from "../../../ui.js";
import { flag, placeChip } from "../board/icons.js";
import { SIDES } from "../wording.js";
import { mapKey } from "./key.js";
import { armisticeTerms, revolutionPanel, revolutionSummary } from "./revolution.js";

export function drawFoldOuts(host, show) {
  const foldOut = (title) => el("details.ww-fold", { name: "ww-fold" }, el("summary", title), el("div.ww-leaf"));
  const [revolution, aims, key, views] = ["Revolution", "War aims", "Key", "View"].map(foldOut);
  const terms = el("div.ww-terms");
  let [view, asked] = [null, 0];
  fill(key.lastChild, mapKey(host.setup));
  const following = el("input", { type: "checkbox", checked: true });
  const showPlace = (name) => button(name, () => (show(name), (views.open = false)));
  fill(
    views.lastChild,
    el("div.row", [...Object.keys(host.setup.map.views), "World"].map(showPlace)),
    el("label.check", following, "Follow the action"),
  );

  async function askTerms() {
    const ticket = ++asked;
    const wanted = revolution.open && view.revolution.state === "possible";
    const answer = wanted && (await host.query("armistice", {}));
    if (ticket === asked) fill(terms, answer && [el("h3", "If it were signed now"), armisticeTerms(answer)]);
  }
  revolution.addEventListener("toggle", askTerms);

  function update(next) {
    view = next;
    const { off, met } = view.revolution;
    revolution.hidden = off;
    revolution.classList.toggle("ww-urgent", met);
    fill(revolution.firstChild, revolutionSummary(view.revolution));
    fill(revolution.lastChild, revolutionPanel(view), terms);
    fill(aims.lastChild, warAims(host.setup, view));
    askTerms();
  }

  return { root: el("div.ww-folds", revolution, aims, key, views), update, follows: () => following.checked };
}

function warAims(setup, view) {
  const aim = ([side, { by_goals, goals, key, needed, income, by_revolution, by_holding_out }]) => {
    const ways = [
      by_revolution && [`Bring on the revolution. Taking ${view.revolution.capital} prevents it.`],
      by_holding_out && [`Hold out to the end of round ${setup.last_round}.`],
      by_goals && [
        `Control ${needed} of these${key.length < goals.length ? `, with ${key.join(" or ")} among them` : ""}: `,
        Object.entries(view.goals[side]).map(([goal, picked]) => placeChip(goal, picked)),
      ],
      income && [`Control land worth ${income} IPCs. It has ${view.incomes[side]}.`],
    ].filter(Boolean);
    return [el("h3", SIDES[side]), ...ways.map(([words, ...rest], n) => el("p", n ? `Or ${words[0].toLowerCase()}${words.slice(1)}` : words, rest))];
  };
  const objective = ({ power, income, territories }, index) =>
    el(
      "p",
      flag(power),
      ` ${counted(income, "IPC")} a turn for `,
      territories.map((name) => placeChip(name, view.objectives[index])),
    );
  return [
    ...Object.entries(setup.aims).flatMap(aim),
    setup.objectives.length > 0 && el("h3", "National objectives"),
    ...setup.objectives.map(objective),
    setup.last_round && el("p.muted", `Round ${setup.last_round} is the last.`),
  ];
}
