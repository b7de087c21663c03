// Declaring battles, and the questions that the rules put during and after them.
import { button, checkbox, counted, el, select, sentence } from "../../../ui.js";
import { flag, icon } from "../board/icons.js";
import { unitCount } from "../wording.js";
import { battleCard, oddsTable, oddsTag } from "./cards.js";
import { armisticeTerms } from "./revolution.js";

function onTheMap(battles, isOn) {
  return {
    focusPlace: battles.length === 1 ? battles[0].place : null,
    picks: () => battles.map((battle) => [battle.place, isOn(battle) ? "attack" : "way"]),
    tags: () => battles.map((battle) => [battle.place, oddsTag(battle, isOn(battle) ? "battle" : "way")]),
    tip: (name) => battles.filter(({ place }) => place === name).map(oddsTable),
  };
}

export function declarations(context) {
  const { battles, bombardments } = context.choices;
  const wanted = new Set();
  const isOn = (battle) => !battle.order || wanted.has(battle);
  function toggle(battle) {
    if (!wanted.delete(battle)) wanted.add(battle);
    context.redraw();
    refreshOdds();
  }
  /** A landing's odds depend on which ships bombard it. */
  async function refreshOdds() {
    if (!bombardments.length) return;
    const asked = JSON.stringify(declared());
    const now = await context.host.query("battles", { orders: declared() });
    if (asked !== JSON.stringify(declared())) return;
    for (const { place, odds, barrage } of now) Object.assign(battles.find((each) => each.place === place) ?? {}, { odds, barrage });
    context.redraw();
  }
  const control = (battle) =>
    battle.order
      ? el(
          "label.ww-toggle",
          checkbox(isOn(battle), () => toggle(battle), { "aria-label": `Attack ${battle.place}` }),
          battle.whom ? `Attack ${battle.whom}` : "Attack",
        )
      : el("i", "must be fought");

  // A fleet that is sent into battle has its guns busy, so its aim is not asked for.
  const guns = () => bombardments.filter(({ zone }) => ![...wanted].some(({ place }) => place === zone));
  function aiming(gun) {
    const aims = [...gun.targets.map((target) => [target, `bombards ${target}`]), ["", "holds fire"]];
    const retarget = (target) => {
      gun.aim = target;
      refreshOdds();
    };
    const aim = select(aims, gun.aim ?? "", retarget, { "aria-label": `${sentence(gun.kind)} in ${gun.zone}` });
    return el("label.ww-row", icon(gun.kind), el("span", gun.zone), aim);
  }
  function declared() {
    const firing = guns().flatMap(({ zone, kind, aim }) => (aim ? `bombard ${aim} with 1 ${kind} from ${zone}` : []));
    const silent = new Set(guns().flatMap(({ zone, aim }) => (aim ? [] : `hold fire in ${zone}`)));
    return [...[...wanted].map(({ order }) => order), ...firing, ...silent];
  }
  const count = () => battles.filter(isOn).length;
  return {
    ...onTheMap(battles, isOn),
    click(name) {
      const battle = battles.find(({ place, order }) => place === name && order);
      return battle ? toggle(battle) : false;
    },
    title: () => "Choose your battles",
    body: () => [
      battles.toSorted((a, b) => !a.order - !b.order).map((battle) => battleCard(battle, control(battle))),
      guns().map(aiming),
    ],
    actions: () => [context.primary(count() ? `Fight ${counted(count(), "battle")}` : "Attack nowhere", () => [...declared(), "done"])],
  };
}

export function nextBattle(context) {
  const { battles } = context.choices;
  const fight = ({ place, refusal }) => (refusal ? context.host.showMessage(refusal, "refusal") : context.order([`fight ${place}`]));
  const control = (battle) =>
    battle.refusal
      ? el("i", { title: battle.refusal }, "later")
      : button("Fight", () => fight(battle), { "aria-label": `Fight ${battle.place}` });
  return {
    ...onTheMap(battles, ({ refusal }) => !refusal),
    click(name) {
      const battle = battles.find(({ place }) => place === name);
      return battle ? fight(battle) : false;
    },
    title: () => "Which battle next?",
    body: () => battles.map((battle) => battleCard(battle, control(battle))),
    actions: () => [context.primary(`Fight for ${context.view.place}`, ["done"])],
  };
}

const QUESTIONS = {
  casualties: (place) => [`Casualties in ${place}`],
  ship_hits: (place) => [`Hits in ${place}`],
  submerge: (place) => [
    `Submarines in ${place}`,
    "A submarine that submerges gives up its shot, and is safe for the rest of the battle.",
  ],
  press_on: (place) => [`The battle in ${place}`, "Another round, or break off?"],
  minor_owner: (place) => [`${place} is invaded`, "Which of your powers commands its army?"],
  taker: (place) => [`${place} falls to your side`, "Which power takes it?"],
  exchange: (place) => [`No infantry in ${place}`, "One of the units there must become an infantry."],
  armistice: () => ["Revolution in Russia", "Russia asks for an armistice. The offer is made only once."],
};

export function question(context) {
  const { view, host } = context;
  const { answers, pieces = [], battles = [], hits, cause } = context.choices;
  const [title, words = `${cause} leaves ${counted(hits, "hit")} to take.`] = QUESTIONS[view.question](view.place);
  let terms = null;
  const give = ({ orders, refusal }) => (refusal ? host.showMessage(refusal, "refusal") : context.order(orders));
  const piece = (offer) =>
    el(
      "div.ww-row",
      icon(offer.kind),
      el("span", flag(offer.power), ` ${unitCount(offer.count, offer.kind)} `, el("small.muted", offer.detail)),
      button(offer.label, () => give(offer), {
        "aria-disabled": offer.refusal ? "true" : null,
        title: offer.refusal,
        "aria-label": `${offer.label} ${offer.kind}`,
      }),
    );
  const answer = (offer, index) =>
    button([offer.power && flag(offer.power), offer.label], () => give(offer), { kind: index ? undefined : "primary" });
  return {
    ready: async () => view.question === "armistice" && (terms = await host.query("armistice", {})),
    selected: () => view.place,
    picks: () => [...(terms?.closed ?? []), ...(terms?.shared ?? [])].map((name) => [name, "way"]),
    tags: () =>
      ["closed", "shared"].flatMap((text) => (terms?.[text] ?? []).map((name) => [name, { text, kind: "way" }])),
    title: () => title,
    body: () => [
      el("p", words),
      pieces.map(piece),
      terms && el("div.ww-terms", armisticeTerms(terms)),
      el("div.choices", answers.map(answer)),
      battles.map((battle) => battleCard(battle)),
    ],
  };
}
