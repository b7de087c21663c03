// The editor's form for a unit or a leader.

import { el } from "../../kit.js";
import { hostOf, positionOf, sameName, typeName } from "./draft.js";
import * as fields from "./fields.js";
import { alsoKept, nameField, titled, toggled } from "./form-parts.js";
import { STANDS } from "./tokens.js";

const SWITCHES = {
  allied: "Allied",
  grenades: "Grenades",
  dismounted: "Dismounted",
  limbered: "Limbered",
  packed: "Packed",
};

/** The changes that make a piece another type, without the keys which that type cannot have. */
function retyped({ only_for: onlyFor, joins }, side, piece, type, at) {
  const barred = Object.keys(onlyFor).filter((key) => !onlyFor[key].includes(type));
  const attached = piece.attached?.filter((stand) => joins[side][type].includes(stand));
  const grounded = barred.some((key) => ["aboard", "attached_to"].includes(key) && piece[key]);
  return {
    type,
    attached,
    stands: undefined,
    ...Object.fromEntries(barred.map((key) => [key, undefined])),
    ...(grounded && { at }),
  };
}

export function pieceForm(editor, piece, set, place) {
  const {
    words,
    draft: { scenario },
  } = editor;
  const side = place.section;
  const leader = piece.type === "leader";
  const may = (key) => words.only_for[key]?.includes(piece.type) ?? !leader;
  const friends = Object.keys(scenario[side]).filter(
    (name) => name !== place.key && scenario[side][name].type !== "leader",
  );
  const hosts = friends.filter((name) => leader || words.carriers.includes(scenario[side][name].type));
  const at = positionOf(scenario, side, piece);
  const rides = leader ? "attached_to" : "aboard";
  const ride = (name) =>
    set(
      name
        ? { [rides]: name, at: undefined, arrives: undefined, arrives_on: undefined }
        : { [rides]: undefined, at: [at[0], Math.abs(at[1] - 2)] },
    );
  const stand = (name) =>
    fields.flag(STANDS[name][1], piece.attached?.includes(name), (on) =>
      set({ attached: toggled(piece.attached, name, on) }),
    );
  const stands = words.joins[side][piece.type];
  return [
    fields.row(
      nameField(editor, place),
      fields.choice("Type", piece.type, titled(Object.keys(words.types), typeName), (type) =>
        set(retyped(words, side, piece, type, at)),
      ),
    ),
    fields.row(
      piece.at ? fields.point(piece.at, (moved) => set({ at: moved })) : [],
      may(rides) &&
        hosts.length > 0 &&
        fields.choice(
          leader ? "With" : "Aboard",
          hostOf(scenario, side, piece) ?? null,
          [[null, "Nothing"], ...titled(hosts, String)],
          ride,
        ),
    ),
    !leader &&
      fields.row(
        fields.choice("Quality", piece.quality ?? "regular", titled(words.qualities), (quality) => set({ quality })),
        fields.facing(piece.facing ?? null, (facing) => set({ facing }), [[null, "From home"]]),
        may("guns") &&
          fields.choice("Guns", piece.guns ?? null, [[null, "Usual"], ...titled(words.guns)], (guns) => set({ guns })),
        may("barges") && fields.number("Barges", piece.barges ?? 0, (barges) => set({ barges }), { max: 3 }),
      ),
    fields.flags(
      stands.map(stand),
      Object.entries(SWITCHES)
        .filter(([key]) => may(key))
        .map(([key, label]) => fields.flag(label, piece[key], (on) => set({ [key]: on }))),
    ),
    el(
      "details",
      { "data-key": "special" },
      el("summary", "Arrival and special rules"),
      el(
        "div.rw-form",
        arrival(piece, set, words.limits),
        leader ? null : specialRules(editor, piece, set, friends, at),
      ),
    ),
    alsoKept(piece),
  ];
}

function arrival({ at, arrives, arrives_on: faces }, set, limits) {
  const face = (label, n) =>
    fields.number(label, faces?.[n], (value) => set({ arrives_on: value && (faces ?? [1, 6]).with(n, value) }), {
      min: 1,
      max: 6,
      optional: true,
    });
  const turn = (value) => set({ arrives: value, arrives_on: value && faces });
  return (
    at &&
    fields.row(
      fields.number("Arrives in turn", arrives, turn, { min: 1, max: limits.turns, optional: true }),
      arrives ? [face("On a D6 from", 0), face("Up to", 1)] : [],
    )
  );
}

function specialRules({ words }, piece, set, friends, at) {
  const { repair, errand } = piece;
  const { turns, stands, score, loads } = words.limits;
  const optional = (label, key, limits) =>
    fields.number(label, piece[key], (value) => set({ [key]: value }), { optional: true, ...limits });
  const part = (key, label, field, usual, limits) =>
    fields.number(
      label,
      piece[key][field] ?? usual,
      (value) => set({ [key]: { ...piece[key], [field]: value } }),
      limits,
    );
  const repairer = friends.find((name) => sameName(repair?.by, name)) ?? null;
  return [
    fields.row(
      optional("Moves from turn", "moves_from", { min: 1, max: turns }),
      optional("Still from turn", "immobile_from", { min: 1, max: turns }),
    ),
    fields.row(
      optional("Stands left", "stands", { min: 1, max: stands }),
      optional("Exit points", "exit_points", { max: score }),
      words.carriers.includes(piece.type) && optional("Loads a turn", "loads_per_turn", { max: loads }),
    ),
    fields.flags(
      fields.flag("A prize", piece.prize, (prize) => set({ prize })),
      fields.flag("Wins by exit", piece.wins_by_exit, (on) => set({ wins_by_exit: on })),
      fields.flag("Broken down", piece.status?.includes("immobile"), (on) =>
        set({ status: toggled(piece.status, "immobile", on) }),
      ),
      fields.flag("Has an errand", errand, (on) => set({ errand: on && { at, points: 1 } })),
    ),
    (repair || piece.status?.includes("immobile")) &&
      fields.row(
        fields.choice("Repaired by", repairer, [[null, "Nobody"], ...titled(friends, String)], (by) =>
          set({ repair: by && { ...repair, by } }),
        ),
        repair
          ? [
              part("repair", "From", "within", 4, fields.INCHES),
              part("repair", "On a d10 of", "roll", 6, { min: 1, max: 10 }),
            ]
          : [],
      ),
    errand &&
      fields.row(
        fields.point(errand.at, (moved) => set({ errand: { ...errand, at: moved } }), ["Errand east", "Errand north"]),
        part("errand", "Within", "within", 4, fields.INCHES),
        part("errand", "Worth", "points", 1, { min: 1, max: score }),
      ),
  ];
}
