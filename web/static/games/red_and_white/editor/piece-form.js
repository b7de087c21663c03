// The editor's form for a unit or a leader.
import { el, sentence } from "../../../ui.js";
import * as fields from "../panels/fields.js";
import { STANDS, typeName } from "../wording.js";
import { carrierOf, positionOf, sameName } from "./draft.js";
import { alsoKept, nameField, titled, toggled } from "./form-parts.js";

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
    model: undefined,
    weapons: undefined,
    ...Object.fromEntries(barred.map((key) => [key, undefined])),
    ...(grounded && { at }),
  };
}

export function pieceForm(editor, piece, set, place) {
  const {
    vocabulary,
    draft: { scenario },
  } = editor;
  const side = place.section;
  const leader = piece.type === "leader";
  const may = (key) => vocabulary.only_for[key]?.includes(piece.type) ?? !leader;
  const friends = Object.keys(scenario[side]).filter(
    (name) => name !== place.key && scenario[side][name].type !== "leader",
  );
  const carriers = friends.filter((name) => leader || vocabulary.carriers.includes(scenario[side][name].type));
  const at = positionOf(scenario, side, piece);
  const rides = leader ? "attached_to" : "aboard";
  const ride = (name) =>
    set(
      name
        ? { [rides]: name, at: undefined, arrives: undefined, arrives_on: undefined }
        : { [rides]: undefined, at: [at[0], Math.abs(at[1] - 2)] },
    );
  const stand = (name) =>
    fields.flag(STANDS[name], piece.attached?.includes(name), (on) =>
      set({ attached: toggled(piece.attached, name, on) }),
    );
  const stands = vocabulary.joins[side][piece.type];
  const newRows = (table, like) => Object.keys(table ?? {}).filter((name) => table[name].like && (!like || table[name].like === like));
  const models = newRows(scenario.tables?.vehicles, piece.type);
  const weapon = (name) =>
    fields.flag(sentence(name), piece.weapons?.includes(name), (on) => set({ weapons: toggled(piece.weapons, name, on) }));
  return [
    fields.row(
      nameField(editor, place),
      fields.choice("Type", piece.type, titled(Object.keys(vocabulary.types), typeName), (type) =>
        set(retyped(vocabulary, side, piece, type, at)),
      ),
    ),
    fields.row(
      piece.at ? fields.point(piece.at, (moved) => set({ at: moved })) : [],
      may(rides) &&
        carriers.length > 0 &&
        fields.choice(
          leader ? "With" : "Aboard",
          carrierOf(scenario, side, piece) ?? null,
          [[null, "Nothing"], ...titled(carriers, String)],
          ride,
        ),
    ),
    !leader &&
      fields.row(
        fields.choice("Quality", piece.quality ?? vocabulary.defaults.piece.quality, titled(vocabulary.qualities), (quality) => set({ quality })),
        fields.facing(piece.facing ?? null, (facing) => set({ facing }), [[null, "From home"]]),
        may("guns") &&
          fields.choice("Guns", piece.guns ?? null, [[null, "Usual"], ...titled(vocabulary.guns)], (guns) => set({ guns })),
        may("barges") && fields.number("Barges", piece.barges ?? 0, (barges) => set({ barges }), { max: vocabulary.limits.barges }),
      ),
    models.length > 0 &&
      fields.choice("Model", piece.model ?? null, [[null, "Usual"], ...titled(models)], (model) => set({ model })),
    fields.flags(
      stands.map(stand),
      may("weapons") ? newRows(scenario.tables?.fire).map(weapon) : [],
      Object.entries(SWITCHES)
        .filter(([key]) => may(key))
        .map(([key, label]) => fields.flag(label, piece[key], (on) => set({ [key]: on }))),
    ),
    el(
      "details",
      { "data-key": "special" },
      el("summary", "Arrival and special rules"),
      el("div.rw-form", arrival(piece, set, vocabulary), leader ? null : specialRules(editor, piece, set, friends, at)),
    ),
    alsoKept(piece),
  ];
}

function arrival({ at, arrives, arrives_on: faces }, set, { limits, dice }) {
  const face = (label, n) =>
    fields.number(label, faces?.[n], (value) => set({ arrives_on: value && (faces ?? [1, dice.arrival]).with(n, value) }), {
      min: 1,
      max: dice.arrival,
      optional: true,
    });
  const turn = (value) => set({ arrives: value, arrives_on: value && faces });
  return (
    at &&
    fields.row(
      fields.number("Arrives in turn", arrives, turn, { min: 1, max: limits.turns, optional: true }),
      arrives ? [face(`On a D${dice.arrival} from`, 0), face("Up to", 1)] : [],
    )
  );
}

function specialRules({ vocabulary }, piece, set, friends, at) {
  const { repair, errand } = piece;
  const { turns, stands, score, loads } = vocabulary.limits;
  const optional = (label, key, limits) =>
    fields.number(label, piece[key], (value) => set({ [key]: value }), { optional: true, ...limits });
  const part = (key, label, field, limits) =>
    fields.number(
      label,
      piece[key][field] ?? vocabulary.defaults[key][field],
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
      vocabulary.carriers.includes(piece.type) && optional("Loads a turn", "loads_per_turn", { max: loads }),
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
              part("repair", "From", "within", fields.INCHES),
              part("repair", `On a d${vocabulary.dice.repair} of`, "roll", { min: 1, max: vocabulary.dice.repair }),
            ]
          : [],
      ),
    errand &&
      fields.row(
        fields.point(errand.at, (moved) => set({ errand: { ...errand, at: moved } }), ["Errand east", "Errand north"]),
        part("errand", "Within", "within", fields.INCHES),
        part("errand", "Worth", "points", { min: 1, max: score }),
      ),
  ];
}
