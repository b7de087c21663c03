// The form that begins a game. Everything has a default, so one click is enough.
import { newId, request } from "../api.js";
import { agentChoices, pills, placeOfPlay, seating } from "../settings-controls.js";
import { button, el, field, fill, select, sentence, showingRefusals, stepper } from "../ui.js";

export function newGameForm(gameInfo, savedScenarios, ownScenario, openScenario) {
  const id = newId();
  const scenarios = [
    ...(ownScenario ? [{ title: ownScenario.title, scenario: ownScenario.scenario, about: ownScenario.about }] : []),
    ...gameInfo.scenarios.map(({ name, ...listing }) => ({ ...listing, scenario: name })),
    ...savedScenarios.map(({ name, scenario, problem }) => ({
      title: problem ? `${name} (not yet playable)` : name,
      about: problem ? `Finish it in the scenario editor. ${sentence(problem)}.` : "One of your own.",
      scenario,
      unfinished: Boolean(problem),
    })),
  ];
  const options = {};
  const automatic = gameInfo.automatic_choices.filter((choice) => choice.default).map(({ id }) => id);
  const settings = { seats: {}, automatic, table: false, real_dice: "none" };
  let [chosen, preset, agent] = [scenarios[0], presetFor(gameInfo, ownScenario?.seats), gameInfo.default_agent];

  const [presetNote, agentNote, scenarioNote] = [0, 1, 2].map(() => el("span.muted.small.note"));
  const [seats, opponent, rules] = [el("div", { onchange: showSeating }), el("div.row"), el("div.options")];
  const name = el("input", { maxlength: 200 });

  function choose(scenario) {
    chosen = scenario;
    const keys = chosen.keys ?? chosen.scenario;
    const valueOf = (option) => option.key.split(".").reduce((table, key) => table?.[key], keys) ?? option.default;
    fill(rules, gameInfo.options.map((option) => optionField(option, valueOf(option), options)));
    scenarioNote.textContent = chosen.about ?? "";
    start.disabled = Boolean(chosen.unfinished);
    name.placeholder = chosen.title.slice(0, 190);
  }

  function seat(wanted) {
    preset = wanted;
    for (const { id: key } of gameInfo.seats) {
      settings.seats[key] = key in preset.people ? { agent: null, name: preset.people[key] } : { agent, name: "" };
    }
    showPlayers();
  }

  function setOpponent(wanted) {
    agent = wanted;
    for (const player of Object.values(settings.seats)) player.agent &&= agent;
    showPlayers();
  }

  /** A seating that has been changed by hand is highlighted only if it is one of those listed. */
  function showSeating() {
    const people = Object.keys(settings.seats).filter((key) => !settings.seats[key].agent);
    preset = [preset, ...gameInfo.presets].find((each) => each && seatsPeople(each, people));
    presets.querySelectorAll("input").forEach((input, index) => (input.checked = gameInfo.presets[index] === preset));
    presetNote.textContent = preset?.about ?? "Your own seating.";
  }

  function showPlayers() {
    showSeating();
    agentNote.textContent = gameInfo.agents[agent];
    fill(seats, seating(gameInfo, settings));
    const others = agentChoices(gameInfo).filter(([key]) => !gameInfo.levels.includes(key));
    const blank = gameInfo.levels.length ? [["", "Another…"]] : [];
    fill(
      opponent,
      gameInfo.levels.length > 0 && pills("Computer", agentChoices(gameInfo).filter(([key]) => gameInfo.levels.includes(key)), agent, setOpponent),
      select([...blank, ...others], gameInfo.levels.includes(agent) ? "" : agent,
        (key) => setOpponent(key || gameInfo.default_agent), { "aria-label": "Another agent" }),
    );
  }

  async function begin() {
    start.disabled = true;
    const title = name.value.trim() || name.placeholder;
    const form = { id, game: gameInfo.name, name: title, scenario: chosen.scenario, options, settings };
    const key = await showingRefusals(() => request("games", form));
    if (key) location.hash = `#/game/${key}`;
    start.disabled = false;
  }

  async function quickBattle(event) {
    event.preventDefault();
    const battle = await (await import(`../${gameInfo.folder}/quick-battle.js`)).ask(gameInfo);
    if (battle) openScenario(battle);
  }

  const start = button("Begin the game", begin, { kind: "primary", class: "begin" });
  const numbered = (list) => list.map((each, index) => [String(index), each.title]);
  const line = (label, ...controls) => el("div.line", el("span.caps", label), el("div", controls));
  const presets = pills("Players", numbered(gameInfo.presets), "0", (index) => seat(gameInfo.presets[index]));
  choose(chosen);
  seat(preset);
  return el(
    "div.setup",
    gameInfo.first_game && line("New to it?", button("Learn by playing", () => showingRefusals(() => beginGuided(gameInfo, automatic))),
      el("span.muted.small.note", gameInfo.first_game.about)),
    line("Scenario", select(numbered(scenarios), "0", (index) => choose(scenarios[index]), { "aria-label": "Scenario" }),
      gameInfo.files.includes("editor.js") && el("a.aside", { href: `#/editor/${gameInfo.name}` }, "Scenario editor"),
      gameInfo.files.includes("quick-battle.js") && el("a.aside", { href: "#/", onclick: quickBattle }, "Quick battle"), scenarioNote),
    line("Players", presets, presetNote),
    line("Computer", opponent, agentNote),
    line("Where", placeOfPlay(settings)),
    el("details", el("summary", "Who plays what"), seats),
    gameInfo.options.length > 0 && el("details", el("summary", "Rule options"), rules),
    el("div.launch", el("label.row", el("span.caps", "Name"), name), start),
  );
}

const seatsPeople = (preset, people) => String(Object.keys(preset.people).sort()) === String(people.toSorted());
const presetFor = ({ presets }, people = null) => presets.find((preset) => people && seatsPeople(preset, people)) ?? presets[0];

async function beginGuided({ name: game, seats, first_game: { scenario, seats: own } }, automatic) {
  const players = Object.fromEntries(seats.map(({ id }) => [id, { agent: own.includes(id) ? null : "easy" }]));
  const settings = { seats: players, automatic, guided: true };
  location.hash = `#/game/${await request("games", { id: newId(), game, name: "A first game", scenario, settings })}`;
}

/** An option that the player leaves alone is left to the scenario. One that is set stays set. */
function optionField({ key, title, kind, default: usual, choices, low, high, about }, scenarios, options) {
  const value = options[key] ?? scenarios;
  const set = (wanted) => (options[key] = wanted);
  if (kind === "number" && usual === null) {
    const onchange = ({ target }) => {
      if (target.value === "") return delete options[key];
      target.value = set(Math.max(low, Math.min(high, Math.round(target.value))));
    };
    return field(title, el("input", { type: "number", min: low, max: high, value: options[key], placeholder: scenarios ?? "Not set", onchange }), about);
  }
  if (kind === "number") {
    const control = stepper({ label: title, value, min: low, max: high, onchange: set });
    return el("div.field", el("span.caps", title), control, about && el("span.muted.small", about));
  }
  if (kind === "flag") {
    const answers = [["", "No"], ["yes", "Yes"]];
    return field(title, select(answers, value ? "yes" : "", (answer) => set(Boolean(answer))), about);
  }
  return field(title, select(choices, value, set), about);
}
