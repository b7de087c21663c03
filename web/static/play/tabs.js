// The game's records, one tab at a time, and the box for typed orders.
import { button, el } from "../ui.js";
import { chancesTab } from "./chances.js";
import { checklist } from "./checklist.js";
import { log } from "./log.js";
import { luck } from "./luck.js";
import { reviewTab } from "./review.js";

export function tabPanel(session) {
  const pages = { Checklist: checklist(session), Log: log(session), Dice: luck(session), Chances: chancesTab(session), Review: reviewTab(session) };
  const titles = Object.keys(pages);
  let [open, atTable, tall, unfolded] = ["Log", false, false, false];

  function choose(title) {
    // On a phone the pages are folded away, and a tab's button opens and shuts its own.
    unfolded = title !== open || !unfolded;
    open = title;
    update();
  }

  function onkeydown(event) {
    const shown = titles.filter((title) => !tabs[title].hidden);
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!direction || event.shiftKey) return;
    event.stopPropagation();
    choose(shown.at((shown.indexOf(open) + direction) % shown.length));
    tabs[open].focus();
  }

  const tabs = Object.fromEntries(titles.map((title) => [title, button(title, () => choose(title), { role: "tab" })]));
  const resize = button("", () => {
    tall = !tall;
    update();
  }, { kind: "quiet", class: "resize" });
  const typed = typedOrders(session);
  const node = el(
    "section.tab-panel",
    el("div.tabs", el("div", { role: "tablist", onkeydown }, Object.values(tabs)), resize),
    titles.map((title) => el("div.page", { role: "tabpanel", "aria-label": title }, pages[title].node)),
    typed,
  );

  function update() {
    if (atTable !== session.current.settings.table) {
      atTable = !atTable;
      open = atTable ? "Checklist" : "Log";
      unfolded = atTable;
    }
    tabs.Checklist.hidden = !atTable;
    for (const title of titles) {
      tabs[title].ariaSelected = title === open;
      tabs[title].tabIndex = title === open ? 0 : -1;
      pages[title].node.parentElement.hidden = title !== open;
    }
    node.classList.toggle("tall", tall);
    node.classList.toggle("unfolded", unfolded);
    node.classList.toggle("roomy", open !== "Log" && (open !== "Checklist" || session.current.checklist.length > 0) && session.current.waiting !== "dice");
    resize.textContent = tall ? "▾" : "▴";
    resize.ariaLabel = resize.title = tall ? "Make this smaller" : "Make this taller";
    typed.hidden = open !== "Log";
    typed.firstChild.readOnly = session.mode !== "play";
    pages[open].update();
  }

  function show(title) {
    [open, unfolded] = [title, true];
    update();
  }
  return { node, update, show, typeOrder: () => (show("Log"), typed.firstChild.focus()) };
}

function typedOrders(session) {
  async function onkeydown(event) {
    if (event.key === "Escape") input.blur();
    if (event.key !== "Enter" || input.readOnly || !input.value.trim()) return;
    if (await session.order([input.value])) input.value = "";
  }
  const input = el("input", {
    placeholder: "Or type an order…", "aria-label": "Type an order", maxlength: 1000,
    autocomplete: "off", autocapitalize: "off", spellcheck: "false", onkeydown,
  });
  return el("div.typed", input);
}
