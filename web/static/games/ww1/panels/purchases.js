// Spending: the bid, the purchase, and placing what was bought.
import { button, counted, el, sentence, stepper, sum, withRuleLinks } from "../../../ui.js";
import { flag, force, icon } from "../board/icons.js";
import { inWords, POWERS, size, unitCount } from "../wording.js";

export function bidding(context) {
  const { left, places } = context.choices;
  let [place, offers] = [null, []];
  async function click(name) {
    if (!places.includes(name)) return false;
    [place, offers] = [name, await context.busy(context.host.query("bids", { place: name }))];
    context.memory.bidding = name;
    return true;
  }
  const offer = ({ power, kind, orders }) =>
    button(
      [flag(power), icon(kind), `Add 1 ${kind}`, el("span.ww-price", counted(context.setup.powers[power].costs[kind], "IPC"))],
      () => context.order(orders),
      { "data-key": orders[0], title: POWERS[power] },
    );
  return {
    ready: () => click(context.memory.bidding),
    click: async (name) => (await click(name)) && context.redraw(),
    selected: () => place,
    picks: () => places.map((name) => [name, "way"]),
    title: () => `The bid: ${counted(left, "IPC")} left`,
    body: () => [
      el(
        "p.muted",
        place
          ? offers.length
            ? `In ${place}:`
            : `The rest of the bid buys nothing in ${place}.`
          : "Pick a place where your side has units, and add to them.",
      ),
      el("div.choices", offers.map(offer)),
    ],
    actions: () => [context.primary("Spend the rest on infantry in the capitals", ["done"])],
  };
}

export function purchase(context) {
  const { view, setup, choices, memory } = context;
  const money = view.powers[view.power].treasury;
  const kinds = Object.keys(setup.kinds);
  const { costs } = setup.powers[view.power];
  let basket = {};
  const price = (units) => sum(Object.entries(units).map(([kind, count]) => count * costs[kind]));
  const room = (kind) => (choices.barred[kind] ? 0 : Math.floor((money - price(basket)) / costs[kind]));
  const fill = (units) => () => ((basket = units), context.redraw());

  const buying = (units) => (size(units) ? `Buy ${counted(size(units), "unit")}` : "Buy nothing");

  /** While a number is being typed, drawing the panel again would take the box away. */
  function showBasket(units) {
    basket = units;
    context.host.panel.querySelector("[data-key=primary]").textContent = buying(units);
    context.host.panel.querySelector(".ww-purse b").textContent = money - price(units);
  }

  function row(kind) {
    const { attack, defence, move, abilities } = setup.kinds[kind];
    const value = basket[kind] ?? 0;
    const onchange = (count) => fill({ ...basket, [kind]: count })();
    const oninput = (count) => showBasket({ ...basket, [kind]: count });
    const barred = choices.barred[kind];
    return el(
      "div.ww-row",
      { title: barred ?? [`Attack ${attack}, defence ${defence}, move ${move}`, ...abilities].join("; ") },
      icon(kind),
      el("span", sentence(kind), el("span.ww-price", counted(costs[kind], "IPC"))),
      barred
        ? el("small.muted.ww-barred", withRuleLinks(barred))
        : stepper({ label: kind, value, min: 0, max: value + room(kind), onchange, oninput }),
    );
  }

  const last = memory[`bought by ${view.power}`];
  const again = last && price(last) <= money && Object.keys(last).every((kind) => !choices.barred[kind]);
  function buy() {
    const wanted = Object.fromEntries(kinds.filter((kind) => basket[kind]).map((kind) => [kind, basket[kind]]));
    if (size(wanted)) memory[`bought by ${view.power}`] = wanted;
    return size(wanted) ? [`buy ${inWords(wanted)}`, "done"] : ["done"];
  }
  return {
    title: () => ["Buy units", el("span.ww-purse", el("b", String(money - price(basket))), ` of ${money} IPCs left`)],
    body: () => [
      el("div.ww-shop", kinds.map(row)),
      size(view.bought) > 0 && el("p", "Already bought: ", force(view.bought)),
      choices.submarine_warfare &&
        button("Declare unrestricted submarine warfare", () => context.order(["declare submarine warfare"]), {
          class: "ww-decree",
          title: "It brings the United States into the war, and cannot be revoked.",
        }),
    ],
    actions: () => [
      button("Rest in infantry", fill({ ...basket, infantry: (basket.infantry ?? 0) + room("infantry") }), {
        disabled: !room("infantry"),
        "data-key": "rest",
      }),
      again && button("As before", fill({ ...last }), { title: inWords(last), "data-key": "again" }),
      context.primary(buying(basket), buy),
    ],
  };
}

export function placement(context) {
  const { view, choices } = context;
  const chosen = { ...view.bought };
  const sites = [...new Set(Object.values(choices.sites).flat())];
  /** Those chosen that may go there, as far as the site has room. */
  function unitsFor(site) {
    const units = {};
    for (const [kind, count] of Object.entries(chosen)) {
      const fitting = Math.min(count, (choices.room[site] ?? Infinity) - size(units));
      if (fitting && choices.sites[kind].includes(site)) units[kind] = fitting;
    }
    return units;
  }
  const hasChoice = Object.values(choices.sites).some((places) => places.length > 1);
  function click(site) {
    if (!size(unitsFor(site))) return false;
    return context.order([`place ${inWords(unitsFor(site))} in ${site}`]);
  }
  function row([kind, max]) {
    const onchange = (count) => ((chosen[kind] = count), context.redraw());
    const [usual] = choices.sites[kind];
    return el(
      "div.ww-row",
      icon(kind),
      el("span", unitCount(max, kind), el("small.muted", usual ? ` to ${usual}` : " to be refunded")),
      choices.sites[kind].length > 1 && stepper({ label: kind, value: chosen[kind], min: 0, max, onchange }),
    );
  }
  const way = (site) =>
    button([`Place in ${site}`, force(unitsFor(site))], () => click(site), { "data-about": site, "data-key": site });
  const open = () => sites.filter((site) => size(unitsFor(site)));
  return {
    click,
    picks: () => open().map((site) => [site, "way"]),
    tags: () => open().map((site) => [site, { text: `place ${size(unitsFor(site))}`, kind: "way" }]),
    title: () => (sites.length ? "Place your new units" : "The turn is done"),
    body: () => [Object.entries(view.bought).map(row), hasChoice && el("div.choices", open().map(way))],
    actions: () => [context.primary(sites.length ? "Place and end turn" : "End turn", choices.closing)],
  };
}
