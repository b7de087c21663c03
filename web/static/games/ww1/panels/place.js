// All about one place, in words.
import { counted, el } from "../../../ui.js";
import { flag, force } from "../board/icons.js";
import { addUnits, inWords, POWERS } from "../wording.js";

export function describePlace(setup, view, name) {
  const place = setup.places[name];
  const forces = Object.entries(view.units[name] ?? {});
  const row = (power, units, detail) =>
    el("li", flag(power), el("span", POWERS[power], detail && el("i", ` ${detail}`)), force(units));
  return [
    el("div.ww-head", el("b", name), place.value > 0 && el("span", counted(place.value, "IPC"))),
    el("p.small.muted", (place.sea ? aboutZone : aboutTerritory)(setup, view, name).filter(Boolean).join(" ")),
    el(
      "ul.ww-garrison",
      forces.map(([power, units]) => row(power, units)),
      view.arriving[name] && row(view.power, view.arriving[name], "landing"),
    ),
    shipDetails(view, name).map((detail) => el("p.small", detail)),
  ];
}

function aboutTerritory(setup, view, name) {
  const { owner, aligned } = setup.places[name];
  const holder = view.control[name];
  const status = {
    impassable: "Impassable.",
    shared: "Shared under the armistice.",
    closed: "Russian, and closed under the armistice.",
    contested: "Contested.",
    held: `Controlled by ${POWERS[holder]}.`,
    aligned: `A minor power aligned with ${POWERS[aligned]}, not yet mobilized.`,
    neutral: "A neutral minor power, not yet mobilized.",
    unclaimed: "Unclaimed.",
  }[view.status[name]];
  const zones = setup.bases.filter(([land]) => land === name).map(([, zone]) => zone);
  const isCapital = setup.powers[owner]?.capital === name;
  return [
    status,
    isCapital
      ? `The capital of ${POWERS[owner]}.`
      : owner && owner !== holder && `Original territory of ${POWERS[owner]}.`,
    ...Object.entries(setup.powers).map(([power, { build_sites: sites }]) => {
      if (!(name in sites) || (isCapital && sites[name] === null)) return false;
      return `${POWERS[power]} places ${sites[name] === null ? "new units" : `up to ${counted(sites[name], "new unit")} a turn`} here.`;
    }),
    zones.length > 0 && `Naval base on ${zones.join(" and ")}.`,
    setup.canal.territory === name && "Commands the Suez Canal.",
  ];
}

function aboutZone(setup, view, name) {
  const ports = setup.bases.filter(([, zone]) => zone === name).map(([land]) => land);
  return [
    ports.length > 0 ? `Naval base of ${ports.join(" and ")}.` : "Open sea.",
    view.mined.includes(name) && `Mined against ${POWERS[view.power]}.`,
    setup.places[name].raided && `A shipping lane${view.submarine_warfare ? ", under submarine warfare" : ""}.`,
  ];
}

function shipDetails(view, name) {
  const details = {};
  for (const { power, kind, damaged, submerged, sinking, cargo } of view.ships.filter(({ zone }) => zone === name)) {
    const load = {};
    for (const piece of cargo)
      addUnits(
        (load[`${piece.power === power ? "" : ` of ${POWERS[piece.power]}`}${piece.to ? `, for ${piece.to}` : ""}`] ??=
          {}),
        { [piece.kind]: 1 },
      );
    const carried = Object.entries(load)
      .map(([detail, units]) => inWords(units) + detail)
      .join(" and ");
    const states = [
      damaged && "damaged",
      submerged && "submerged",
      sinking && "hit",
      carried && `with ${carried}`,
    ].filter(Boolean);
    if (states.length) addUnits(details, { [`${kind} of ${POWERS[power]}, ${states.join(", ")}`]: 1 });
  }
  return Object.entries(details).map(([detail, count]) => `${count} × ${detail}`);
}
