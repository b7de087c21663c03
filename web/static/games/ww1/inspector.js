// All about one place, in words.

import { el } from "../../kit.js";
import { statusOf } from "./chart.js";
import { flag, force } from "./symbols.js";
import { POWERS, added, counted, inWords } from "./words.js";

export function describePlace(fixed, view, name) {
  const place = fixed.places[name];
  const forces = Object.entries(view.units[name] ?? {});
  const row = (power, units, remark) =>
    el("li", flag(power), el("span", POWERS[power], remark && el("i", ` ${remark}`)), force(units));
  return [
    el("div.ww-head", el("b", name), place.value > 0 && el("span", counted(place.value, "IPC"))),
    el("p.small.muted", (place.sea ? aboutZone : aboutTerritory)(fixed, view, name).filter(Boolean).join(" ")),
    el(
      "ul.ww-garrison",
      forces.map(([power, units]) => row(power, units)),
      view.arriving[name] && row(view.power, view.arriving[name], "landing"),
    ),
    shipRemarks(view, name).map((remark) => el("p.small", remark)),
  ];
}

function aboutTerritory(fixed, view, name) {
  const { owner, aligned } = fixed.places[name];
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
  }[statusOf(fixed, view, name)];
  const zones = fixed.bases.filter(([land]) => land === name).map(([, zone]) => zone);
  const isCapital = fixed.powers[owner]?.capital === name;
  return [
    status,
    isCapital
      ? `The capital of ${POWERS[owner]}.`
      : owner && owner !== holder && `Original territory of ${POWERS[owner]}.`,
    zones.length > 0 && `Naval base on ${zones.join(" and ")}.`,
    fixed.canal.territory === name && "Commands the Suez Canal.",
  ];
}

function aboutZone(fixed, view, name) {
  const ports = fixed.bases.filter(([, zone]) => zone === name).map(([land]) => land);
  return [
    ports.length > 0 ? `Naval base of ${ports.join(" and ")}.` : "Open sea.",
    view.mined.includes(name) && `Mined against ${POWERS[view.power]}.`,
    fixed.places[name].raided && `A shipping lane${view.submarine_warfare ? ", under submarine warfare" : ""}.`,
  ];
}

function shipRemarks(view, name) {
  const remarks = {};
  for (const { power, kind, damaged, submerged, sinking, cargo } of view.ships.filter(({ zone }) => zone === name)) {
    const load = {};
    for (const piece of cargo)
      added(
        (load[`${piece.power === power ? "" : ` of ${POWERS[piece.power]}`}${piece.to ? `, for ${piece.to}` : ""}`] ??=
          {}),
        { [piece.kind]: 1 },
      );
    const carried = Object.entries(load)
      .map(([remark, units]) => inWords(units) + remark)
      .join(" and ");
    const states = [
      damaged && "damaged",
      submerged && "submerged",
      sinking && "hit",
      carried && `with ${carried}`,
    ].filter(Boolean);
    if (states.length) added(remarks, { [`${kind} of ${POWERS[power]}, ${states.join(", ")}`]: 1 });
  }
  return Object.entries(remarks).map(([remark, count]) => `${count} × ${remark}`);
}
