// At a real table: making a place, or the treasuries, match the board.
import { button, checkbox, el, select, sentence, stepper } from "../../../ui.js";
import { flag, icon } from "../board/icons.js";
import { ARMY, KINDS, NAVY, POWERS } from "../wording.js";

const MOST = 9999;

export function correction(context) {
  const { view, setup, host, memory } = context;
  let draft = null;

  function open(place) {
    memory.correcting = place;
    const control = view.control[place] === "contested" ? null : view.control[place];
    const ships = view.ships
      .filter(({ zone }) => zone === place)
      .map(({ number, power, kind, damaged, cargo }) => ({
        number,
        power,
        kind,
        damaged,
        cargo: cargo.map(({ power, kind }) => ({ power, kind })),
      }));
    if (!place) draft = null;
    else if (setup.places[place].sea) draft = { place, ships };
    else
      draft = {
        place,
        control,
        units: structuredClone(view.units[place] ?? {}),
        mobilized: view.mobilized.includes(place),
      };
  }
  const showPlace = (place) => {
    open(place);
    context.redraw();
  };
  /** An edit takes effect at once. One that the rules refuse is taken back. */
  async function apply(change) {
    if (!(await host.correct(change))) showPlace(memory.correcting);
  }
  const edit = (change) => (value) => {
    change(value);
    apply(structuredClone(draft));
  };

  const menu = (label, entries, chosen, change) =>
    select(entries, chosen ?? "", edit(change), { "aria-label": label, "data-key": label });
  const tick = (label, checked, change) => el("label.ww-toggle", checkbox(checked, edit(change), { "data-key": label }), label);
  const each = (kinds) =>
    Object.keys(POWERS).flatMap((power) => kinds.map((kind) => [`${power} ${kind}`, `${POWERS[power]}: ${kind}`]));
  const piece = (value) => ({ power: value.split(" ")[0], kind: value.slice(value.indexOf(" ") + 1) });

  function territory() {
    const army = ([power, units]) => [
      el("h3", flag(power), ` ${POWERS[power]}`),
      ARMY.map((kind) => {
        const control = stepper({
          label: `${kind} of ${POWERS[power]}`,
          value: units[kind] ?? 0,
          min: 0,
          max: MOST,
          onchange: edit((count) => (units[kind] = count)),
        });
        return el("div.ww-row", icon(kind), el("span", sentence(kind)), control);
      }),
    ];
    const absent = Object.entries(POWERS).filter(([power]) => !draft.units[power]);
    return [
      el(
        "label.ww-row",
        el("span", "Controlled by"),
        menu(
          "Controlled by",
          [["", "whom the units imply"], ...Object.entries(POWERS)],
          draft.control,
          (power) => (draft.control = power || null),
        ),
      ),
      setup.places[draft.place].minor && tick("It has mobilized", draft.mobilized, (on) => (draft.mobilized = on)),
      Object.entries(draft.units).map(army),
      menu(
        "Add a power",
        [["", "Add units of…"], ...absent],
        "",
        (power) => power && (draft.units[power] = { [ARMY.find((kind) => KINDS[kind].holds_ground)]: 1 }),
      ),
    ];
  }

  function zone() {
    const berth = (ship, index) => (_, slot) => {
      const aboard = ship.cargo[slot];
      const stow = (value) => (value ? ship.cargo.splice(slot, 1, piece(value)) : ship.cargo.splice(slot, 1));
      return menu(
        `Berth ${slot + 1} of ship ${index + 1}`,
        [["", "empty berth"], ...each(ARMY)],
        aboard ? `${aboard.power} ${aboard.kind}` : "",
        stow,
      );
    };
    const row = (ship, index) => [
      el(
        "div.ww-row",
        icon(ship.kind),
        el("span", flag(ship.power), ` ${sentence(ship.kind)}`),
        KINDS[ship.kind].takes_damage && tick("Damaged", ship.damaged, (on) => (ship.damaged = on)),
        button(
          "Remove",
          edit(() => draft.ships.splice(index, 1)),
          { "aria-label": `Remove ${ship.kind} of ${POWERS[ship.power]}` },
        ),
      ),
      KINDS[ship.kind].berths > 0 && el("div.ww-berths", Array.from({ length: KINDS[ship.kind].berths }, berth(ship, index))),
    ];
    const launch = (value) => value && draft.ships.push({ ...piece(value), damaged: false, cargo: [] });
    return [draft.ships.map(row), menu("Add a ship", [["", "Add a ship…"], ...each(NAVY)], "", launch)];
  }

  function treasuries() {
    const row = ([power, name]) =>
      el(
        "div.ww-row",
        flag(power),
        el("span", name),
        stepper({
          label: `IPCs of ${name}`,
          value: view.powers[power].treasury,
          min: 0,
          max: Math.max(MOST, view.powers[power].treasury),
          onchange: (money) => apply({ treasury: { [power]: money } }),
        }),
      );
    return [
      el("p.muted", "Pick a place on the map to change what is in it, or set the treasuries here."),
      Object.entries(POWERS).map(row),
    ];
  }

  open(memory.correcting);
  return {
    click: showPlace,
    escape: () => showPlace(null),
    selected: () => draft?.place,
    title: () => `Correct ${draft?.place ?? "the position"}`,
    body: () => (draft ? (draft.ships ? zone() : territory()) : treasuries()),
    actions: () => draft && [button("Treasuries", () => showPlace(null))],
  };
}
